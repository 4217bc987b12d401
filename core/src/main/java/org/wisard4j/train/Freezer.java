package org.wisard4j.train;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.BloomWisard;
import org.wisard4j.classify.Decision;
import org.wisard4j.classify.Wisard;
import org.wisard4j.classify.score.FreezeEvaluator;
import org.wisard4j.evaluate.split.Folds;
import org.wisard4j.model.Calibration;
import org.wisard4j.model.Capability;
import org.wisard4j.model.Model;
import org.wisard4j.model.Ranking;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.Training.Estimate;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.data.ReservoirSample;
import org.wisard4j.train.freeze.ChainFreezing;
import org.wisard4j.train.freeze.FrozenPipelines;
import org.wisard4j.train.search.Estimates;

/**
 * Makes a copy of a one-pass classifier's pipeline with one bit a cell. A bit says that a count was above one level.
 * For a model that decides by back-off, unless a level is given, it says that the class had a large share of the cell.
 *
 * <pre>{@code
 * new Freezer(pipeline).maxSize(100_000).freeze(table).pipeline().save(Path.of("small.wisard"));
 * }</pre>
 */
public final class Freezer {
    /** More rows would choose the level more surely, but every level and size is tried on them. */
    private static final int MAX_ROWS = 5000;
    /** Where rows come in groups, one part in this many judges: a larger one would leave the counts too low. */
    private static final int PARTS = 5;

    private static final long NO_LIMIT = Long.MAX_VALUE;

    private final Pipeline pipeline;
    private OptionalInt level = OptionalInt.empty();
    private long maxSize = NO_LIMIT;

    /**
     * A frozen pipeline, and what there is to tell about it.
     *
     * @param level the count that every set cell was above
     * @param estimates the accuracy after freezing and then before, if there were rows to measure it on
     */
    public record Frozen(Pipeline pipeline, int level, List<Estimate> estimates) {}

    private record Candidate(Pipeline pipeline, int level, int rams, Estimate accuracy) {}

    /**
     * Leaves the pipeline as it is.
     *
     * @throws WisardException if its model cannot be frozen
     */
    public Freezer(Pipeline pipeline) {
        pipeline.model().require(Capability.FREEZE);
        this.pipeline = pipeline;
    }

    /**
     * Keeps the cells whose count is above this, where the level would else be chosen.
     *
     * @throws IllegalArgumentException if it is negative
     */
    public Freezer level(int value) {
        level = Decision.fixed(value).fixedLevel();
        return this;
    }

    /** Keeps the RAMs and cells that do best on the rows, of those with which the whole file fits in this many bytes. */
    public Freezer maxSize(long bytes) {
        maxSize = bytes;
        return this;
    }

    /**
     * Freezes at the given level, or at the model's own if it has just one. At any other, the calibration is lost.
     *
     * @throws IllegalArgumentException if rows are needed to choose the level or to fit the size
     */
    public Frozen freeze() {
        Model model = pipeline.model();
        OptionalInt own = model instanceof BloomWisard bloom
                ? OptionalInt.of(bloom.level())
                : ((Wisard) model).decision().fixedLevel();
        if (maxSize != NO_LIMIT) {
            requireExactRams();
        }
        if (maxSize != NO_LIMIT || (level.isEmpty() && own.isEmpty())) {
            throw new IllegalArgumentException("name labelled rows to choose the "
                    + (maxSize != NO_LIMIT ? "RAMs and level on" : "level on, or give a level")
                    + "; the training rows will do");
        }
        int chosen = level.orElseGet(own::getAsInt);
        Pipeline frozen = FrozenPipelines.around(
                pipeline, model instanceof BloomWisard bloom ? bloom.freeze(chosen) : ((Wisard) model).freeze(chosen));
        if (own.equals(OptionalInt.of(chosen))) {
            frozen.calibration(pipeline.calibration());
        }
        return new Frozen(frozen, chosen, List.of());
    }

    /**
     * Chooses the bits and calibrates on labelled rows, which may be the training rows.
     *
     * @throws IllegalArgumentException if the model has Bloom RAMs, or not even one RAM fits the size
     * @throws IOException if the source cannot be read
     * @throws WisardException if it lacks a column, or has a value that cannot be read
     */
    public Frozen freeze(TableSource source) throws IOException {
        return freeze(source, pipeline.layout().labelIn(source));
    }

    /**
     * The same with the labels in another column.
     *
     * @throws IOException if the source cannot be read
     * @throws WisardException if it lacks a column, or has a value that cannot be read
     */
    public Frozen freeze(TableSource source, Selection labelColumn) throws IOException {
        Wisard model = requireExactRams();
        Examples sample = sample(source, labelColumn, model.seed());
        if (ChainFreezing.suits(model)) {
            Examples distinct = sample.withoutRepeats(sample.allRows());
            return new ChainFreezing(pipeline, level, maxSize).freeze(distinct, distinct.rows() < sample.rows());
        }
        Examples examples = sample.atMost(MAX_ROWS);
        FreezeEvaluator whole = model.tryFreezing(bits(examples), examples.labels());
        Folds part = sample.folds(PARTS, sample.splitter().testableGroups() < sample.rows() ? 1 : 0);
        if (part.count() > 0 && whole.rowsLeftOut() == examples.rows()) {
            // Leaving one row out would leave its copies and neighbours in, so a copy of the model forgets whole
            // groups.
            Examples held = sample.select(part.held(0));
            Wisard blind = (Wisard) Pipeline.fromBytes(pipeline.toBytes()).model();
            if (forgets(blind, held)) {
                Examples some = held.atMost(MAX_ROWS);
                return search(whole, blind.tryFreezing(bits(some), some.labels()), some, "%,d held-out rows");
            }
        }
        String method = whole.rowsLeftOut() == examples.rows()
                ? "leave-one-out on %,d rows"
                : whole.rowsLeftOut() == 0
                        ? "%,d rows"
                        : "%,d rows, " + String.format(Locale.ROOT, "%,d", whole.rowsLeftOut()) + " by leave-one-out";
        return search(whole, whole, examples, method);
    }

    /** False if the rows only looked like training rows. */
    private boolean forgets(Wisard model, Examples rows) {
        try {
            model.untrain(bits(rows), rows.labels());
            return true;
        } catch (WisardException notLearned) {
            return false;
        }
    }

    private BitMatrix bits(Examples rows) {
        return pipeline.encoder().encode(rows.inputs());
    }

    private Wisard requireExactRams() {
        if (pipeline.model() instanceof Wisard model) {
            return model;
        }
        throw new IllegalArgumentException(
                "Bloom RAMs got their size and level in training; freeze them with no rows and no limit");
    }

    private Examples sample(TableSource source, Selection labelColumn, long seed) throws IOException {
        ReservoirSample sample = ReservoirSample.draw(source, pipeline.layout(), labelColumn, seed);
        return Examples.ofLabelled(source.name(), sample.rows(), sample.rowsSeen());
    }

    /** From the best level up, since a higher one lets more RAMs fit, for as long as that can help. The {@code trial} judges. */
    private Frozen search(FreezeEvaluator whole, FreezeEvaluator trial, Examples rows, String method) {
        Function<List<Ranking>, Estimate> accuracy = rankings ->
                Estimates.accuracy(rankings, rows.labels(), rows.splitter().groups(), method);
        Candidate best = null;
        int worse = 0;
        for (long at = level.orElseGet(trial::bestLevel);
                at <= Integer.MAX_VALUE && worse < 2;
                at = Math.max(1, 2 * at)) {
            Candidate next = largestThatFits(whole, trial, (int) at, rows.labels(), accuracy);
            if (next != null && (best == null || next.accuracy.value() > best.accuracy.value())) {
                best = next;
                worse = 0;
            } else if (next != null) {
                worse++;
            }
            if (level.isPresent() || (next != null && next.rams == trial.rams())) {
                break;
            }
        }
        if (best == null) {
            throw new IllegalArgumentException("not even one RAM fits in " + maxSize + " bytes beside the encoder");
        }
        return new Frozen(best.pipeline, best.level, List.of(best.accuracy, accuracy.apply(trial.rank())));
    }

    private @Nullable Candidate largestThatFits(
            FreezeEvaluator whole,
            FreezeEvaluator trial,
            int at,
            List<String> labels,
            Function<List<Ranking>, Estimate> accuracy) {
        int rams = whole.rams();
        if (maxSize != NO_LIMIT) {
            // RAMs are alike in size, so a few of them tell how many will fit.
            int few = Math.min(rams, 9);
            long one = size(whole, 1, at);
            long each = Math.max(1, (size(whole, few, at) - one) / Math.max(1, few - 1));
            rams = one > maxSize ? 0 : (int) Math.min(rams, 1 + 1.1 * (maxSize - one) / each);
        }
        while (rams > 0) {
            Pipeline frozen =
                    FrozenPipelines.around(pipeline, whole.firstRams(rams).freeze(at));
            List<Ranking> rankings = trial.firstRams(rams).rank(Decision.fixed(at));
            frozen.calibration(Calibration.fit(rankings, labels));
            long size = maxSize == NO_LIMIT ? 0 : frozen.toBytes().length;
            if (size <= maxSize) {
                return new Candidate(frozen, at, rams, accuracy.apply(rankings));
            }
            rams = Math.min(rams - 1, (int) Math.ceil((double) rams * maxSize / size));
        }
        return null;
    }

    private long size(FreezeEvaluator trial, int rams, int at) {
        return FrozenPipelines.around(pipeline, trial.firstRams(rams).freeze(at))
                .toBytes()
                .length;
    }
}
