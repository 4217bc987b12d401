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
import org.wisard4j.table.Column;
import org.wisard4j.table.Field;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Table;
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

    /** The default for classifying a table. Regression comes here through {@code RegressionSearch}. */
    public static final ModelFamily FAMILY = new ModelFamily(
            "a read-out with back-off",
            Set.of(Option.BALANCED),
            (rows, options) -> rows.task == Task.CLASSIFY && suits(rows.examples),
            (rows, options) -> choose(rows.examples, options));

    private final Examples examples;
    private final @Nullable TargetGrid grid;
    private final Answers answers;
    private final ChainEncoding encoding;
    private final Effort effort;
    private final List<int[]> tuples = new ArrayList<>();
    private final List<double[]> weights = new ArrayList<>();
    private final Choice choice;

    /** With their terms, for a refit; none if it took several searches. */
    private List<Chain> chains = List.of();

    private ChainTraining(Examples examples, @Nullable TargetGrid grid, Options options) {
        this.examples = examples;
        this.grid = grid;
        this.answers = Answers.of(examples.answers().column(0), grid);
        this.encoding = encodingOf(options);
        Effort usual = answers instanceof Answers.Labels labels
                ? Effort.forLabels(labels.classes().size(), examples.rows(), examples.allRows())
                : Effort.forNumbers(examples.rows(), examples.allRows(), encoding.hasGrids());
        this.effort = options.has(Option.TUPLE_SIZE) ? usual.withTupleSize(options.get(Option.TUPLE_SIZE)) : usual;
        search(options);
        this.choice = assemble(encoding.wire(tuples.toArray(int[][]::new)), options);
    }

    private void search(Options options) {
        BitMatrix bits = Designs.requireBits(encoding.encoder).encode(examples.inputs(), options.threads());
        int rams = options.get(Option.RAMS, 0);
        int rounds = 1 + Math.max(0, rams - 1) / MOST_RAMS_AT_ONCE;
        for (int round = 0; round < rounds; round++) {
            List<Chain> found = new ChainSearch(
                            bits,
                            encoding.inputs,
                            answers.loss(),
                            rams == 0 ? effort : effort.withRams((rams - tuples.size()) / (rounds - round)),
                            (double) examples.allRows() * rounds / examples.rows(),
                            Hashes.combine(options.seed(), round),
                            options.threads())
                    .run(encoding.plainInputs);
            for (Chain chain : found) {
                IntStream.range(0, chain.rams()).mapToObj(chain::tuple).forEach(tuples::add);
                weights.add(Arrays.stream(chain.weights())
                        .map(weight -> weight / rounds)
                        .toArray());
            }
            chains = rounds == 1 ? found : List.of();
        }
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

    private ChainEncoding encodingOf(Options options) {
        EncoderSpec spec = options.get(
                        Option.ENCODER, Designs.defaultEncoder(examples.inputs(), MOST_THRESHOLDS, BITS_FOR_NUMBERS))
                .anonymous();
        Schema schema = examples.inputs().schema();
        return options.has(Option.ENCODER) || options.has(Option.TUPLE_SIZE) || schema.hasImagesOrSeries()
                ? ChainEncoding.of(schema, CanvasSearch.fit(spec, examples, options))
                : ChainEncoding.fit(examples.inputs(), answers, spec::fit, options.seed());
    }

    private Choice assemble(ChainEncoding.Wired wired, Options options) {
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
        answers.weigh(model, weights, examples.rows());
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

    /**
     * Teaches every row, and fits the weights again if the sample was only a part of them. That is by leave-one-out on the
     * model's own cells, which is true only if no other row gives a sampled one away.
     */
    private long teach(Pipeline pipeline, TrainingRows rows) throws IOException {
        boolean independent = !rows.hasRepeats && !rows.examples.splitter().hasRuns();
        if (chains.isEmpty() || !independent || rows.examples.allRows() == rows.examples.rows()) {
            return pipeline.train(rows.all);
        }
        int inputs = examples.inputs().schema().size();
        Table sample = sample();
        RareRows watched = new RareRows(rows.all, sample);
        long learned = pipeline.train(watched);
        if (learned > Weights.GROWTH_FOR_A_REFIT * examples.rows()) {
            Table judges = watched.addTo(sample);
            Answers theirs = Answers.of(judges.column(inputs), grid);
            BitMatrix bits = encoding.encoder.encode(
                    judges.selectColumns(IntStream.range(0, inputs).toArray()), rows.threads);
            Model model = pipeline.model();
            new Weights(theirs.loss(), effort).refit(chains, bits, first -> theirs.cellsOf(model, first));
            theirs.weigh(model, chains.stream().map(Chain::weights).toList(), learned);
        }
        return learned;
    }

    /** The sampled inputs, then their answers. */
    private Table sample() {
        List<Field> fields = new ArrayList<>(examples.inputs().schema().fields());
        List<Column> columns = new ArrayList<>(IntStream.range(0, fields.size())
                .mapToObj(examples.inputs()::column)
                .toList());
        fields.add(examples.answers().schema().field(0));
        columns.add(examples.answers().column(0));
        return new Table(new Schema(fields, false), columns);
    }
}
