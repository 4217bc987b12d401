package org.wisard4j.train.freeze;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.wisard4j.classify.Wisard;
import org.wisard4j.classify.freeze.ShareCells;
import org.wisard4j.classify.freeze.ShareGrades;
import org.wisard4j.classify.freeze.ShareVote;
import org.wisard4j.classify.freeze.ShareVote.Grading;
import org.wisard4j.classify.freeze.VoteSelection;
import org.wisard4j.classify.score.FreezeEvaluator;
import org.wisard4j.encode.Encoder;
import org.wisard4j.evaluate.split.Folds;
import org.wisard4j.model.Calibration;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.Model;
import org.wisard4j.model.Ranking;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.train.Freezer;
import org.wisard4j.train.Training.Estimate;
import org.wisard4j.train.chain.ChainTraining;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;
import org.wisard4j.train.search.Choice;
import org.wisard4j.train.search.Estimates;

/**
 * Freezes a pipeline whose model decides by back-off. The rows that chose its chains flatter it, so it is judged as
 * training judged it: on the reserve, or else on folds for which the chains are chosen again.
 */
public final class ChainFreezing {
    /** More rows would pick and judge the votes a little better, but take longer. */
    private static final int MOST_ROWS = 8000;

    /** Bounds the rows times the classes, which the time and memory of picking grow with. */
    private static final int MOST_SCORES = 100_000;

    /** As many as training judges on, so that the figure before freezing is the one that it printed. */
    private static final int FOLDS = 4;

    private static final int MOST_JUDGED = 5000;

    /** At least what a fitted calibration adds to a file. */
    private static final int CALIBRATION_BYTES = 140;

    private final Pipeline pipeline;
    private final OptionalInt level;
    private final long maxSize;
    private final Options options;

    /** What the votes may take, and those that were picked. Both are set by {@link #freeze}. */
    private long room;

    private List<ShareVote> votes = List.of();

    /** A model with the encoder that its tuples were chosen for. */
    private record Source(Encoder encoder, Wisard model) {
        Source(Choice choice) {
            this(choice.encoder(), (Wisard) choice.model());
        }

        /** The same recipe with only these rows learned. */
        Source taught(Examples rows) {
            Wisard copy = model.emptyCopy();
            rows.teach(copy, encoder.encode(rows.inputs()));
            return new Source(encoder, copy);
        }

        FreezeEvaluator trial(Examples rows) {
            return model.tryFreezing(encoder.encode(rows.inputs()), rows.labels());
        }

        ShareCells cells(FreezeEvaluator trial) {
            return new ShareCells(trial, model.decision().backoff().orElseThrow());
        }
    }

    /** With a {@code level}, a bit is set by its count alone. {@code maxSize} is {@link Long#MAX_VALUE} for no limit. */
    public ChainFreezing(Pipeline pipeline, OptionalInt level, long maxSize) {
        this.pipeline = pipeline;
        this.level = level;
        this.maxSize = maxSize;
        this.options = Options.NONE.with(Option.SEED, ((Wisard) pipeline.model()).seed());
    }

    /** Whether this is the way to freeze a model. */
    public static boolean suits(Model model) {
        return model instanceof Wisard wisard
                && wisard.decision().backoff().isPresent()
                && wisard.labels().size() <= ShareCells.MOST_CLASSES;
    }

    /**
     * For a sample of labelled rows with one copy of each repeat, which may be the training rows.
     *
     * @throws IllegalArgumentException if not even one RAM fits the size
     */
    public Freezer.Frozen freeze(Examples sample, boolean hasRepeats) {
        Source whole = new Source(pipeline.encoder(), (Wisard) pipeline.model());
        Examples some = sample.atMost(MOST_JUDGED / FOLDS);
        FreezeEvaluator glance = whole.trial(some);
        boolean learned = glance.rowsLeftOut() == some.rows();
        boolean inRuns = learned && sample.splitter().hasRuns();
        ShareCells cells = whole.cells(glance);
        room = maxSize == Long.MAX_VALUE ? maxSize : maxSize - CALIBRATION_BYTES - bytesBesideVotes(cells);
        // A model that has learned a row's copies would still know the row when it is left out.
        Source judged = learned && hasRepeats ? whole.taught(sample) : whole;
        votes = pick(judged, cells, sample.unreserved(), inRuns);
        if (votes.isEmpty()) {
            throw new IllegalArgumentException("not even one RAM fits in " + maxSize + " bytes beside the encoder");
        }

        long modelRows =
                glance.members().stream().mapToLong(member -> member.rows).sum();
        Pipeline frozen = FrozenPipelines.around(pipeline, cells.freeze(votes));
        boolean choseTheChains = learned && (hasRepeats || modelRows < 2 * sample.allRows());
        Options again = options.with(Option.THREADS, glance.threads());
        List<Estimate> estimates = judge(
                frozen,
                sample,
                inRuns,
                known -> {
                    if (choseTheChains) {
                        return new Source(ChainTraining.choose(known, again)).taught(inRuns ? known : sample);
                    }
                    return inRuns ? judged.taught(known) : judged;
                },
                judged);
        return new Freezer.Frozen(frozen, level.orElse(0), estimates);
    }

    /** Calibrates the frozen pipeline, and returns the accuracy after freezing and before; none if the rows are too few. */
    private List<Estimate> judge(
            Pipeline frozen, Examples sample, boolean inRuns, Function<Examples, Source> forFold, Source forReserve) {
        boolean reserved = sample.reserve().count() > 0;
        Folds folds = reserved ? sample.reserve() : sample.folds(FOLDS, FOLDS);
        List<Ranking> after = new ArrayList<>();
        List<Ranking> before = new ArrayList<>();
        List<String> labels = new ArrayList<>();
        IntStream.Builder groups = IntStream.builder();
        for (int fold = 0; fold < folds.count(); fold++) {
            Examples known = sample.select(folds.training(fold));
            Examples held = sample.select(folds.held(fold)).atMost(MOST_JUDGED / folds.count());
            Source source = reserved ? forReserve : forFold.apply(known);
            FreezeEvaluator trial = inRuns ? source.trial(held).asNewRows() : source.trial(held);
            ShareCells cells = source.cells(trial);
            after.addAll(new ShareGrades(cells, trial, gradings())
                    .rank(reserved ? votes : pick(source, cells, known, inRuns)));
            before.addAll(trial.rank(source.model.decision()));
            labels.addAll(held.labels());
            IntStream.of(held.splitter().groups()).forEach(groups);
        }
        if (labels.isEmpty()) {
            return List.of();
        }
        frozen.calibration(Calibration.fit(after, labels));
        int[] groupOfRow = groups.build().toArray();
        return Stream.of(after, before)
                .map(rankings -> Estimates.accuracy(rankings, labels, groupOfRow, "on %,d held-out rows"))
                .toList();
    }

    /** A model of the same recipe, frozen with the same votes. */
    public Classifier again(Wisard model, Examples any) {
        Source source = new Source(pipeline.encoder(), model);
        return source.cells(source.trial(any)).freeze(votes);
    }

    /** A model of another recipe, which has learned these rows, frozen to the same size. */
    public Classifier anew(Choice choice, Examples rows) {
        Source source = new Source(choice);
        ShareCells cells = source.cells(source.trial(rows));
        return cells.freeze(pick(source, cells, rows, rows.splitter().hasRuns()));
    }

    /** Votes that fit when they are made of the {@code cells}. Rows in runs are shown to a model without those runs. */
    private List<ShareVote> pick(Source source, ShareCells cells, Examples rows, boolean inRuns) {
        List<ShareVote> every = IntStream.range(0, cells.rams())
                .mapToObj(ram -> new ShareVote(ram, gradings().get(0), 0))
                .toList();
        if (level.isPresent()
                && (room == Long.MAX_VALUE
                        || every.stream().mapToLong(cells::bytesOf).sum() <= room)) {
            return every;
        }
        Folds part = rows.folds(FOLDS - 1, inRuns ? 1 : 0);
        int most = Math.min(MOST_ROWS, MOST_SCORES / source.model.labels().size());
        FreezeEvaluator trial = part.count() == 0
                ? source.trial(rows.atMost(most))
                : source.taught(rows.select(part.training(0)))
                        .trial(rows.select(part.held(0)).atMost(most))
                        .asNewRows();
        List<ShareVote> picked = VoteSelection.of(
                new ShareGrades(source.cells(trial), trial, gradings()),
                trial.rank(source.model.decision()),
                level.isEmpty(),
                cells,
                room);
        // Another recipe's RAMs may all be a little too large, and one of them is then a fair stand-in.
        return picked.isEmpty() && !votes.isEmpty() ? every.subList(0, 1) : picked;
    }

    private List<Grading> gradings() {
        return level.isPresent() ? List.of(new Grading(false, level.getAsInt())) : VoteSelection.ALL_GRADINGS;
    }

    private long bytesBesideVotes(ShareCells cells) {
        ShareVote empty = new ShareVote(0, gradings().get(0), Integer.MAX_VALUE);
        return FrozenPipelines.around(pipeline, cells.freeze(List.of(empty))).toBytes().length;
    }
}
