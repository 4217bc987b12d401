package org.wisard4j.explain;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.encode.Concatenation;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.PixelEncoder;
import org.wisard4j.encode.PixelGrid;
import org.wisard4j.explain.Explanation.Pixels;
import org.wisard4j.explain.Explanation.Weight;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.Contributions;
import org.wisard4j.model.Explainable;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Shape;
import org.wisard4j.table.TableSource;

/**
 * Why a pipeline answers as it does: its RAMs' contributions, traced back through the encoder to columns and pixels.
 * For one thread, and valid until the model changes.
 *
 * <pre>{@code
 * Explanations why = Explanations.of(pipeline);
 * List<Explanation.Weight> inGeneral = why.overall().top(5);
 * List<Explanation.Weight> firstRow = why.explain(table).get(0).top(5);
 * }</pre>
 */
public final class Explanations {
    private final Pipeline pipeline;
    private final Explainable.Explainer explainer;
    private final Schema inputs;
    private final int[] columnOf;
    private final List<ImagePart> imageParts = new ArrayList<>();

    private record ImagePart(PixelEncoder encoder, int firstPosition) {}

    private Explanations(Pipeline pipeline, Explainable model) {
        this.pipeline = pipeline;
        this.explainer = model.explainer();
        this.inputs = pipeline.layout().inputs();
        Encoder whole = pipeline.encoder();
        this.columnOf = IntStream.range(0, whole.width()).map(whole::columnOf).toArray();
        int position = 0;
        for (Encoder part : whole instanceof Concatenation parts
                ? parts.parts().stream().map(Concatenation.Part::encoder).toList()
                : List.of(whole)) {
            Encoder plain = part instanceof PixelGrid grid ? grid.expanded() : part;
            if (plain instanceof PixelEncoder pixels && part.width() > 0) {
                imageParts.add(new ImagePart(pixels, position));
            }
            position += part.width();
        }
    }

    /**
     * Prepares to explain a pipeline, which may take a while, so keep the result for many rows.
     *
     * @throws WisardException if the model cannot explain its answers, or has learned nothing
     */
    public static Explanations of(Pipeline pipeline) {
        if (pipeline.model() instanceof Explainable model) {
            return new Explanations(pipeline, model);
        }
        throw new WisardException("a " + pipeline.model().kind() + " model cannot explain its answers");
    }

    /** The most that {@link Explanation#top} can name. */
    public int parts() {
        return inputs.size()
                + imageParts.stream()
                        .map(part -> part.encoder.shape())
                        .mapToInt(shape -> shape.height() * shape.width() - 1)
                        .sum();
    }

    /** What the model relies on in general, as shares of 1. All are 0 if no input makes a difference to it. */
    public Explanation overall() {
        double[] weights = explainer.overall().byPosition();
        double all = DoubleStream.of(weights).sum();
        return trace(
                DoubleStream.of(weights)
                        .map(weight -> all > 0 ? weight / all : 0)
                        .toArray(),
                null);
    }

    /**
     * One explanation for each row.
     *
     * @throws IOException if the source cannot be read
     * @throws WisardException if it lacks a column, or has a value that cannot be read
     */
    public List<Explanation> explain(TableSource source) throws IOException {
        List<Explanation> all = new ArrayList<>();
        pipeline.encode(source, Selection.NONE, batch -> {
            for (int row = 0; row < batch.bits().rows(); row++) {
                all.add(explain(batch.bits().row(row)));
            }
        });
        return all;
    }

    /** For a row that the pipeline's encoder has written. */
    public Explanation explain(byte[] row) {
        Contributions contributions = explainer.of(row);
        double[] weights = contributions.byPosition();
        if (!pipeline.classWeights().isNone()) {
            String own = ((Classifier) pipeline.model()).classify(row);
            String answer = pipeline.classifier().classify(row);
            if (!answer.equals(own)) {
                // The model compares only its two best classes. A third one owes the answer to its class weight alone.
                boolean compared = answer.equals(contributions.rival());
                return trace(
                        DoubleStream.of(weights)
                                .map(weight -> compared ? 0 - weight : 0)
                                .toArray(),
                        own);
            }
        }
        return trace(weights, contributions.rival());
    }

    private Explanation trace(double[] byPosition, @Nullable String rival) {
        double[] byColumn = new double[inputs.size()];
        for (int position = 0; position < byPosition.length; position++) {
            byColumn[columnOf[position]] += byPosition[position];
        }
        List<Weight> columns = IntStream.range(0, byColumn.length)
                .mapToObj(column -> new Weight(inputs.field(column).name(), byColumn[column]))
                .sorted(Explanation.HEAVIEST_FIRST)
                .toList();
        return new Explanation(
                rival,
                columns,
                imageParts.stream().map(part -> pixelsOf(byPosition, part)).toList());
    }

    /** A bit that compares two pixels gives half of its weight to each. */
    private Pixels pixelsOf(double[] byPosition, ImagePart part) {
        Shape shape = part.encoder.shape();
        double[] weights = new double[shape.height() * shape.width()];
        int position = part.firstPosition;
        for (PixelEncoder.Test test : part.encoder.tests()) {
            double half = byPosition[position++] / 2;
            weights[test.pixel() / shape.channels()] += half;
            weights[(test.other() == PixelEncoder.Test.NONE ? test.pixel() : test.other()) / shape.channels()] += half;
        }
        return new Pixels(inputs.field(columnOf[part.firstPosition]).name(), shape.height(), shape.width(), weights);
    }
}
