package org.wisard4j.train;

import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.classify.BloomWisard;
import org.wisard4j.classify.FreezingTrial;
import org.wisard4j.classify.Wisard;
import org.wisard4j.model.Calibration;
import org.wisard4j.model.Model;
import org.wisard4j.model.Ranking;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.Training.Estimate;

/**
 * Makes the smallest form of a one-pass classifier's pipeline: one bit a cell. The pipeline itself stays as it is.
 *
 * <pre>{@code
 * Freezer.freeze(pipeline, table).pipeline().save(Path.of("small.wisard"));
 * }</pre>
 */
public final class Freezer {
    private static final int MAX_ROWS = 5000;

    private Freezer() {}

    /**
     * A frozen pipeline, and what there is to tell about it.
     *
     * @param estimates the accuracy after freezing and then before, if there were rows to measure it on
     */
    public record Frozen(Pipeline pipeline, int level, List<Estimate> estimates) {}

    /** The level at which the model already gives all of its answers, if there is one. */
    public static OptionalInt ownLevel(Pipeline pipeline) {
        return pipeline.model() instanceof BloomWisard bloom
                ? OptionalInt.of(bloom.level())
                : exact(pipeline.model()).decision().fixedLevel();
    }

    /** Freezes at a level. At any but {@link #ownLevel}, the probabilities are no longer calibrated. */
    public static Frozen freeze(Pipeline pipeline, int level) {
        Model model = pipeline.model() instanceof BloomWisard bloom
                ? bloom.freeze(level)
                : exact(pipeline.model()).freeze(level);
        Pipeline frozen = new Pipeline(pipeline.layout(), pipeline.encoder(), model);
        if (ownLevel(pipeline).equals(OptionalInt.of(level))) {
            frozen.calibration(pipeline.calibration());
        }
        return new Frozen(frozen, level, List.of());
    }

    /** Freezes at the level that is best on labelled rows, and calibrates on them. They may be the training rows. */
    public static Frozen freeze(Pipeline pipeline, TableSource source) throws IOException {
        return freeze(pipeline, source, pipeline.layout().labelIn(source), null);
    }

    /** The same with the labels in another column and, unless it is null, at a given level. */
    public static Frozen freeze(Pipeline pipeline, TableSource source, Selection labels, @Nullable Integer level)
            throws IOException {
        if (pipeline.model() instanceof BloomWisard) {
            throw new IllegalArgumentException(
                    "a model with Bloom RAMs chose its level when it was trained; freeze it without rows");
        }
        Wisard model = exact(pipeline.model());
        Sample sample = Sample.draw(source, pipeline.layout(), labels, model.seed());
        int inputs = pipeline.encoder().columns();
        Examples examples = new Examples(
                        sample.rows().selectColumns(IntStream.range(0, inputs).toArray()),
                        sample.rows().selectColumns(inputs),
                        sample.rowsSeen())
                .atMost(MAX_ROWS);
        examples.requireAnswers();
        FreezingTrial trial = model.tryFreezing(pipeline.encoder().encode(examples.inputs()), examples.labels());
        int chosen = level != null ? level : trial.bestLevel();
        List<Ranking> rankings = trial.frozenAt(chosen);
        Pipeline frozen = freeze(pipeline, chosen).pipeline();
        frozen.calibration(Calibration.fit(rankings, examples.labels()));
        String method = trial.leavesOneOut() ? "leave-one-out on %,d rows" : "%,d rows";
        return new Frozen(
                frozen,
                chosen,
                List.of(
                        Estimates.accuracy(rankings, examples.labels(), method),
                        Estimates.accuracy(trial.before(), examples.labels(), method)));
    }

    private static Wisard exact(Model model) {
        if (model instanceof Wisard wisard) {
            return wisard;
        }
        throw new WisardException("a " + model.kind() + " model cannot be frozen; only a " + Wisard.KIND + " or a "
                + BloomWisard.KIND + " model can");
    }
}
