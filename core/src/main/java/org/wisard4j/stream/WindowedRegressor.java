package org.wisard4j.stream;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.model.OnlineRegressor;
import org.wisard4j.model.Targets;
import org.wisard4j.regress.RegressionWisard;

/**
 * A Regression WiSARD with a sliding window: to rounding, the model that its latest rows alone would give.
 *
 * <pre>{@code
 * WindowedRegressor model = WindowedRegressor.of(RegressionWisard.builder().tupleSize(8).build(), 500);
 * model.train(row, target);
 * }</pre>
 */
public final class WindowedRegressor extends Window<RegressionWisard, Double> implements OnlineRegressor {
    /** Its name in a model file. */
    public static final String KIND = "windowed-regression";

    /** A target this many times the size of all others has rounded away more of their sums than is harmless. */
    private static final double OUTSIZE = 0x1p16;

    private WindowedRegressor(RegressionWisard model, int size) {
        super(model, size);
        if (model.steps() > 0) {
            throw new IllegalArgumentException("a model with steps cannot forget rows, so it cannot have a window");
        }
    }

    /**
     * An empty window of {@code size} rows, with the recipe of {@code like}.
     *
     * @throws IllegalArgumentException if the size is not from 1 to {@link #MAX_SIZE}, or {@code like} has steps
     */
    public static WindowedRegressor of(RegressionWisard like, int size) {
        return new WindowedRegressor(like.emptyCopy(), size);
    }

    /**
     * Reads what {@link #save} wrote.
     *
     * @throws IOException if the file cannot be read
     * @throws WisardException if it is damaged, or holds something else
     */
    public static WindowedRegressor load(Path file) throws IOException {
        return ModelFile.load(file, KIND, WindowedRegressor::read);
    }

    @Override
    public void train(byte[] row, double target) {
        add(row, target + 0.0);
    }

    @Override
    public void train(BitMatrix rows, double[] targets) {
        add(rows, boxed(targets));
    }

    /** Takes rows out of the window. One that is not in it is refused; those that have left do not come back. */
    @Override
    public void untrain(BitMatrix rows, double[] targets) {
        remove(rows, boxed(targets));
    }

    /** Adding 0 turns -0.0 into 0.0, which would otherwise not equal it. */
    private static List<Double> boxed(double[] targets) {
        return Arrays.stream(targets).mapToObj(target -> target + 0.0).toList();
    }

    @Override
    public double predict(byte[] row) {
        return model.predict(row);
    }

    @Override
    public double[] predict(BitMatrix rows) {
        return model.predict(rows);
    }

    @Override
    public double[] coverage(BitMatrix rows) {
        return model.coverage(rows);
    }

    @Override
    public WindowedRegressor emptyCopy() {
        return of(model, size());
    }

    @Override
    void learn(byte[] row, Double target) {
        model.train(row, target);
    }

    @Override
    Targets targets(List<Double> answers) {
        return new Targets.Numbers(
                answers.stream().mapToDouble(Double::doubleValue).toArray());
    }

    @Override
    void unlearn(byte[] row, Double target) {
        model.untrain(row, target);
    }

    @Override
    boolean needsRelearning(Double leaving, Collection<Held<Double>> staying) {
        return leaving != 0 && staying.stream().allMatch(one -> Math.abs(one.answer()) * OUTSIZE < Math.abs(leaving));
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        write(out, ModelOutput::writeDouble);
    }

    /** For the library itself: reads its part of a model file. */
    public static WindowedRegressor read(ModelInput in) {
        WindowedRegressor window = new WindowedRegressor(RegressionWisard.read(in), in.readInt(MAX_SIZE));
        window.readRows(in, ModelInput::readDouble);
        return window;
    }
}
