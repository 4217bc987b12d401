package org.wisard4j.train.chain;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Wisard;
import org.wisard4j.encode.EncoderSpec;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.model.Model;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.regress.RegressionWisard;
import org.wisard4j.regress.TargetGrid;
import org.wisard4j.table.Schema;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.data.TrainingRows;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;
import org.wisard4j.train.search.Choice;
import org.wisard4j.train.search.HeldOut;
import org.wisard4j.train.search.ModelFamily;
import org.wisard4j.train.series.CanvasSearch;
import org.wisard4j.train.wisard.Designs;

/**
 * From sampled rows to a model of chains. The search picks so much that its own score flatters it, so the estimate comes
 * from rows that a search has not seen.
 */
public final class ChainTraining {
    /** The work for each row grows with the classes, and votes are about as accurate where there are very many. */
    private static final int MOST_CLASSES = 100;

    /** Where numbers get thermometers: more thresholds give a finer fit, and wider rows. */
    private static final int MOST_THRESHOLDS = 128;

    private static final int BITS_FOR_NUMBERS = 16_384;

    /** The time to fit weights grows with the square of their number, so further RAMs go to a new search. */
    private static final int MOST_RAMS_AT_ONCE = 500;

    /** Weights are fitted again once the model has learned this many times the sample. Below, that changes little. */
    private static final double GROWTH_FOR_A_REFIT = 1.5;

    /** The default for classifying a table. Regression comes here through {@code RegressionSearch}. */
    public static final ModelFamily FAMILY = new ModelFamily(
            "a read-out with back-off",
            Set.of(Option.BALANCED),
            (rows, options) -> rows.task == Task.CLASSIFY && suits(rows.examples),
            (rows, options) -> choose(rows.examples, options));

    private final Answers answers;
    private final int sampled;
    private final List<int[]> tuples = new ArrayList<>();
    private final List<double[]> weights = new ArrayList<>();
    private final Choice choice;

    /** Null if it took several searches, whose rows are not kept. */
    private @Nullable ChainSearch search;

    private ChainTraining(Examples examples, @Nullable TargetGrid grid, Options options) {
        this.sampled = examples.rows();
        this.answers = grid != null
                ? new Answers.Numbers(
                        Arrays.stream(examples.targets()).map(grid::round).toArray())
                : Answers.Labels.of(examples.labels());
        ChainEncoding encoding = encodingOf(examples, options);
        BitMatrix bits = Designs.requireBits(encoding.encoder).encode(examples.inputs(), options.threads());
        Effort usual = answers instanceof Answers.Labels labels
                ? Effort.forLabels(labels.classes().size(), sampled, examples.allRows())
                : Effort.forNumbers(sampled, examples.allRows(), encoding.hasGrids());
        Effort effort = options.has(Option.TUPLE_SIZE) ? usual.withTupleSize(options.get(Option.TUPLE_SIZE)) : usual;
        int rams = options.get(Option.RAMS, 0);
        int rounds = 1 + Math.max(0, rams - 1) / MOST_RAMS_AT_ONCE;
        for (int round = 0; round < rounds; round++) {
            ChainSearch own = new ChainSearch(
                    bits,
                    encoding.inputs,
                    answers.loss(),
                    rams == 0 ? effort : effort.withRams((rams - tuples.size()) / (rounds - round)),
                    (double) examples.allRows() * rounds / sampled,
                    Hashes.combine(options.seed(), round),
                    options.threads());
            for (Chain chain : own.run(encoding.plainInputs)) {
                IntStream.range(0, chain.rams()).mapToObj(chain::tuple).forEach(tuples::add);
                weights.add(Arrays.stream(chain.weights())
                        .map(weight -> weight / rounds)
                        .toArray());
            }
            search = rounds == 1 ? own : null;
        }
        this.choice = assemble(encoding.wire(tuples.toArray(int[][]::new)), grid, options);
    }

    private static boolean suits(Examples examples) {
        Schema schema = examples.inputs().schema();
        return !schema.hasImagesOrSeries()
                && ChainEncoding.numbersIn(schema).length <= ChainEncoding.MOST_GRIDS
                && examples.labels().stream().distinct().count() <= MOST_CLASSES;
    }

    /** For labels or numbers. */
    public static Choice choose(Examples examples, Options options) {
        TargetGrid grid = examples.hasNumbers() ? TargetGrid.fit(examples.targets()) : null;
        ChainTraining found = new ChainTraining(examples.unreserved(), grid, options);
        Choice choice = found.choice;
        return new Choice(choice.encoder(), choice.model(), choice.summary(), (pipeline, rows) -> {
            long learned = found.teach(pipeline, rows);
            HeldOut answers = HeldOut.ofSearch(pipeline, rows, known -> new ChainTraining(known, grid, options).choice);
            return new Choice.Fitted(learned, answers, "");
        });
    }

    private ChainEncoding encodingOf(Examples examples, Options options) {
        EncoderSpec spec = options.get(
                        Option.ENCODER, Designs.defaultEncoder(examples.inputs(), MOST_THRESHOLDS, BITS_FOR_NUMBERS))
                .anonymous();
        Schema schema = examples.inputs().schema();
        return options.has(Option.ENCODER) || options.has(Option.TUPLE_SIZE) || schema.hasImagesOrSeries()
                ? ChainEncoding.of(schema, CanvasSearch.fit(spec, examples, options))
                : ChainEncoding.fit(examples.inputs(), answers, spec::fit, options.seed());
    }

    private Choice assemble(ChainEncoding.Wired wired, @Nullable TargetGrid grid, Options options) {
        Model model = grid != null
                ? RegressionWisard.builder()
                        .mapping(wired.mapping())
                        .base(wired.encoder().base())
                        .targetGrid(grid)
                        .seed(options.seed())
                        .build()
                : Wisard.builder()
                        .mapping(wired.mapping())
                        .balanced(options.has(Option.BALANCED))
                        .seed(options.seed())
                        .build();
        model.threads(options.threads());
        answers.weigh(model, weights, sampled);
        return new Choice(
                wired.encoder(),
                model,
                String.format(
                        Locale.ROOT,
                        "%s (%,d bits); %,d RAMs in %,d chains; tuple size %s%d; %s",
                        wired.encoder(),
                        wired.encoder().width(),
                        tuples.size(),
                        weights.size(),
                        options.has(Option.TUPLE_SIZE) ? "" : "up to ",
                        wired.mapping().tupleSize(),
                        grid != null ? "mean weighted" : "decide by backoff"));
    }

    /** Leave-one-out on the model's own cells is true only if no other row gives a sampled one away. */
    private long teach(Pipeline pipeline, TrainingRows rows) throws IOException {
        long learned = pipeline.train(rows.all);
        boolean independent = !rows.hasRepeats && !rows.examples.splitter().hasRuns();
        if (search != null && independent && learned > GROWTH_FOR_A_REFIT * sampled) {
            Model model = pipeline.model();
            answers.weigh(model, search.refit(answers.loss(), first -> answers.cellsOf(model, first)), learned);
        }
        search = null;
        return learned;
    }
}
