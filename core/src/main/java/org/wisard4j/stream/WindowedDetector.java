package org.wisard4j.stream;

import java.util.Collections;
import java.util.List;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.OneClassWisard;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.model.Detector;
import org.wisard4j.model.Imaging;
import org.wisard4j.model.MentalImage;
import org.wisard4j.model.Targets;

/** A detector with a sliding window: normal is what its latest rows are like. */
public final class WindowedDetector extends Window<OneClassWisard, String> implements Detector, Imaging {
    /** Its name in a model file. */
    public static final String KIND = "windowed-one-class";

    private WindowedDetector(OneClassWisard model, int size) {
        super(model, size);
    }

    /**
     * An empty window of {@code size} rows, with the recipe of {@code like}.
     *
     * @throws IllegalArgumentException if the size is not from 1 to {@link #MAX_SIZE}
     */
    public static WindowedDetector of(OneClassWisard like, int size) {
        return new WindowedDetector(like.emptyCopy(), size);
    }

    /** Learns the rows as normal, whatever their targets. */
    @Override
    public void train(BitMatrix rows, Targets targets) {
        add(rows, Collections.nCopies(rows.rows(), NORMAL));
    }

    /** Takes rows out of the window. One that is not in it is refused; those that have left do not come back. */
    @Override
    public void untrain(BitMatrix rows, Targets targets) {
        remove(rows, Collections.nCopies(rows.rows(), NORMAL));
    }

    @Override
    public double[] anomalyScores(BitMatrix rows) {
        return model.anomalyScores(rows);
    }

    @Override
    public double threshold() {
        return model.threshold();
    }

    @Override
    public List<MentalImage> mentalImages() {
        return model.mentalImages();
    }

    @Override
    public WindowedDetector emptyCopy() {
        return of(model, size());
    }

    @Override
    void learn(byte[] row, String answer) {
        model.train(BitMatrix.of(new byte[][] {row}));
    }

    @Override
    void unlearn(byte[] row, String answer) {
        model.untrain(BitMatrix.of(new byte[][] {row}));
    }

    @Override
    Targets targets(List<String> answers) {
        return new Targets.None(answers.size());
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        write(out, ModelOutput::writeString);
    }

    /** For the library itself: reads its part of a model file. */
    public static WindowedDetector read(ModelInput in) {
        WindowedDetector window = new WindowedDetector(OneClassWisard.read(in), in.readInt(MAX_SIZE));
        window.readRows(in, ModelInput::readString);
        return window;
    }
}
