package org.wisard4j.stream;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Wisard;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.model.Imaging;
import org.wisard4j.model.MentalImage;
import org.wisard4j.model.OnlineClassifier;
import org.wisard4j.model.Ranking;
import org.wisard4j.model.Targets;

/**
 * A WiSARD with a sliding window: always exactly the model that its latest rows alone would give.
 *
 * <pre>{@code
 * WindowedClassifier model = WindowedClassifier.of(Wisard.builder().tupleSize(8).build(), 50);
 * model.train(row, label);
 * }</pre>
 */
public final class WindowedClassifier extends Window<Wisard, String> implements OnlineClassifier, Imaging {
    /** Its name in a model file. */
    public static final String KIND = "windowed-wisard";

    private WindowedClassifier(Wisard model, int size) {
        super(model, size);
    }

    /**
     * An empty window of {@code size} rows, with the recipe of {@code like}.
     *
     * @throws IllegalArgumentException if the size is not from 1 to {@link #MAX_SIZE}
     */
    public static WindowedClassifier of(Wisard like, int size) {
        return new WindowedClassifier(like.emptyCopy(), size);
    }

    /**
     * Reads what {@link #save} wrote.
     *
     * @throws IOException if the file cannot be read
     * @throws WisardException if it is damaged, or holds something else
     */
    public static WindowedClassifier load(Path file) throws IOException {
        return ModelFile.load(file, KIND, WindowedClassifier::read);
    }

    @Override
    public void train(byte[] row, String label) {
        add(row, label);
    }

    @Override
    public void train(BitMatrix rows, List<String> labels) {
        add(rows, labels);
    }

    /** Takes rows out of the window. One that is not in it is refused; those that have left do not come back. */
    @Override
    public void untrain(BitMatrix rows, List<String> labels) {
        remove(rows, labels);
    }

    @Override
    public List<String> labels() {
        return model.labels();
    }

    @Override
    public String classify(byte[] row) {
        return model.classify(row);
    }

    @Override
    public List<String> classify(BitMatrix rows) {
        return model.classify(rows);
    }

    @Override
    public Ranking rank(byte[] row) {
        return model.rank(row);
    }

    @Override
    public List<Ranking> rank(BitMatrix rows) {
        return model.rank(rows);
    }

    @Override
    public List<MentalImage> mentalImages() {
        return model.mentalImages();
    }

    @Override
    public WindowedClassifier emptyCopy() {
        return of(model, size());
    }

    @Override
    void learn(byte[] row, String label) {
        model.train(row, label);
    }

    @Override
    Targets targets(List<String> answers) {
        return new Targets.Labels(answers);
    }

    @Override
    void unlearn(byte[] row, String label) {
        model.untrain(row, label);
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
    public static WindowedClassifier read(ModelInput in) {
        WindowedClassifier window = new WindowedClassifier(Wisard.read(in), in.readInt(MAX_SIZE));
        window.readRows(in, ModelInput::readString);
        return window;
    }
}
