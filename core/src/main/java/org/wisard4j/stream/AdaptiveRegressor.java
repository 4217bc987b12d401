package org.wisard4j.stream;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.ToDoubleBiFunction;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Checks;
import org.wisard4j.model.OnlineRegressor;
import org.wisard4j.model.RowException;
import org.wisard4j.stream.adaptive.Ensemble;
import org.wisard4j.stream.adaptive.NumberReading;

/**
 * An {@link AdaptiveModel} for numbers.
 *
 * <pre>{@code
 * AdaptiveRegressor model = AdaptiveRegressor.builder().numbers(2).build();
 * model.train(new double[] {21.5, 1013}, 0.4);
 * double prediction = model.predict(new double[] {20, 1009});
 * }</pre>
 */
public final class AdaptiveRegressor extends AdaptiveModel implements OnlineRegressor {
    /** Its name in a model file. */
    public static final String KIND = "stream-regression";

    /** Sums of many targets must still have a square. */
    private static final double MAX_TARGET = 1e140;

    /** Only calls that change the model use it; those that read may be many at once, and make their own. */
    private final NumberReading forLearning;

    private AdaptiveRegressor(Ensemble ensemble) {
        super(ensemble);
        this.forLearning = new NumberReading(ensemble);
    }

    /** Starts a model, which needs to be told its columns. */
    public static Builder<AdaptiveRegressor> builder() {
        return new Builder<>(true, AdaptiveRegressor::new);
    }

    /**
     * Reads what {@link #save} wrote.
     *
     * @throws IOException if the file cannot be read
     * @throws WisardException if it is damaged, or holds something else
     */
    public static AdaptiveRegressor load(Path file) throws IOException {
        return ModelFile.load(file, KIND, AdaptiveRegressor::read);
    }

    /**
     * Learns one row of values.
     *
     * @throws WisardException if it does not fit the columns, or its target is missing or out of range
     */
    public void train(double[] values, double target) {
        learn(shape.wordsOf(values), checked(target, 0));
    }

    @Override
    public void train(byte[] row, double target) {
        learn(shape.wordsOf(row), checked(target, 0));
    }

    @Override
    public void train(BitMatrix rows, double[] targets) {
        predictThenTrain(rows, targets);
    }

    /**
     * Answers a row of values, and then learns it, in the time of learning. The answer is NaN if the model held no rows.
     *
     * @throws WisardException if the row does not fit the columns, or its target is missing or out of range
     */
    public double predictThenTrain(double[] values, double target) {
        return learn(shape.wordsOf(values), checked(target, 0));
    }

    @Override
    public double[] predictThenTrain(BitMatrix rows, double[] targets) {
        check(rows, targets);
        double[] predictions = new double[targets.length];
        shape.forEach(rows, (row, index) -> predictions[index] = learn(row, targets[index]));
        return predictions;
    }

    private static void check(BitMatrix rows, double[] targets) {
        Checks.oneEach(rows.rows(), targets.length, "targets");
        for (int row = 0; row < targets.length; row++) {
            checked(targets[row], row);
        }
    }

    private static double checked(double target, int row) {
        if (!isTarget(target)) {
            throw new RowException(
                    row, Double.isNaN(target) ? "the target is missing" : "the target is not within 1e140 of 0");
        }
        return target;
    }

    private static boolean isTarget(double target) {
        return Math.abs(target) <= MAX_TARGET;
    }

    /** Returns the prediction from before. */
    private double learn(long[] row, double target) {
        double prediction = forLearning.read(row);
        ensemble.learn(row, target, forLearning);
        return prediction;
    }

    /** Takes out rows that it still holds, and refuses others. What they did to its weights and tuples stays. */
    @Override
    public void untrain(BitMatrix rows, double[] targets) {
        check(rows, targets);
        ensemble.remove(rows, targets);
    }

    /**
     * The prediction for one row of values.
     *
     * @throws WisardException if the model holds no rows, or the row does not fit the columns
     */
    public double predict(double[] values) {
        return reading().read(shape.wordsOf(values));
    }

    @Override
    public double predict(byte[] row) {
        return reading().read(shape.wordsOf(row));
    }

    @Override
    public double[] predict(BitMatrix rows) {
        return forEach(rows, NumberReading::read);
    }

    @Override
    public double[] coverage(BitMatrix rows) {
        return forEach(rows, (reading, row) -> {
            reading.read(row);
            return reading.coverage();
        });
    }

    private double[] forEach(BitMatrix rows, ToDoubleBiFunction<NumberReading, long[]> figure) {
        NumberReading reading = reading();
        double[] figures = new double[rows.rows()];
        shape.forEach(rows, (row, index) -> figures[index] = figure.applyAsDouble(reading, row));
        return figures;
    }

    private NumberReading reading() {
        requireRows();
        return new NumberReading(ensemble);
    }

    @Override
    public Explainer explainer() {
        NumberReading reading = reading();
        return explainer(reading, row -> {
            reading.read(row);
            return reading.explain();
        });
    }

    @Override
    public AdaptiveRegressor emptyCopy() {
        return new AdaptiveRegressor(new Ensemble(ensemble.plan()));
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        ensemble.write(out);
    }

    /** For the library itself: reads its part of a model file. */
    public static AdaptiveRegressor read(ModelInput in) {
        return new AdaptiveRegressor(Ensemble.read(true, in, AdaptiveRegressor::isTarget));
    }
}
