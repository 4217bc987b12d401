package org.wisard4j.explain;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.evaluate.ClassificationMetrics;
import org.wisard4j.evaluate.RegressionMetrics;
import org.wisard4j.explain.Explanation.Weight;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.pipeline.Batch;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.LabelledRows;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.text.Spellings;

/** Measures {@link Importance}. A pass answers every sampled row, with some of the columns shuffled. */
final class ColumnShuffler {
    /** More columns than this are shuffled in this many groups. More groups lose fewer columns, in more passes. */
    private static final int GROUPS = 100;

    /** The columns of one group in so many go on to the next round. A higher number is faster, and loses more. */
    private static final int NARROWING = 4;

    /** The limits of a pass. More rows, and more shuffles of a small file, give steadier figures and take longer. */
    private static final int MOST_ROWS = 5000;

    private static final int FEWEST_ROWS = 128;
    private static final int MOST_SHUFFLES = 10;

    /** What all passes may cost, in encoded bits. It stands in for a time limit, which would make results vary. */
    private static final long WORK = 6_000_000_000L;

    /** In that unit, roughly what it costs a row to be answered at all, to score a class, and to encode a series. */
    private static final int ROW_COST = 5000;

    private static final int CLASS_COST = 250;
    private static final int SERIES_COST = 1_000_000;

    private final Pipeline pipeline;
    private final Table inputs;
    private final int[] shuffledRows;
    private final ToDoubleFunction<BitMatrix> error;
    private final double unshuffledError;

    private record Group(List<Integer> columns, double addedError) {}

    private ColumnShuffler(Pipeline pipeline, Table rows, SeededRandom random) {
        int columns = pipeline.encoder().columns();
        this.pipeline = pipeline;
        this.inputs = rows.selectColumns(IntStream.range(0, columns).toArray());
        this.shuffledRows = IntStream.range(0, rows.rows()).toArray();
        random.shuffle(shuffledRows);
        Batch unshuffled = new Batch(pipeline.encoder().encode(inputs), rows, columns);
        this.error = errorAgainst(unshuffled, pipeline);
        this.unshuffledError = error.applyAsDouble(unshuffled.bits());
    }

    static Importance measure(Pipeline pipeline, TableSource source, Selection labels) throws IOException {
        SeededRandom random = new SeededRandom(SeededRandom.DEFAULT_SEED);
        int rowsInAPass = rowsInAPass(pipeline);
        Table sample = sample(source, pipeline.layout().inputsIn(source).and(labels), rowsInAPass, random);
        boolean labelled = labels.schema().size() > 0;
        Table usable = labelled ? LabelledRows.withLabel(sample) : sample;
        if (usable.rows() == 0) {
            return measure(pipeline, source, Selection.NONE);
        }
        int shuffles = Math.min(MOST_SHUFFLES, rowsInAPass / usable.rows());
        Table repeated = usable.selectRows(IntStream.range(0, shuffles * usable.rows())
                .map(row -> row % usable.rows())
                .toArray());
        ColumnShuffler shuffler = new ColumnShuffler(pipeline, repeated, random);
        return new Importance(labelled, usable.rows(), shuffler.unshuffledError, shuffler.weights());
    }

    private static int rowsInAPass(Pipeline pipeline) {
        Schema inputs = pipeline.layout().inputs();
        long passes = 1;
        int columns = inputs.size();
        for (; columns > GROUPS; columns /= NARROWING) {
            passes += GROUPS;
        }
        long classes = pipeline.task().answersWithNumbers()
                ? 0
                : pipeline.classifier().labels().size();
        long series = inputs.fields().stream()
                .filter(field -> field.type() == ColumnType.SERIES)
                .count();
        long cost = ROW_COST + pipeline.encoder().width() + CLASS_COST * classes + SERIES_COST * series;
        return (int) Math.max(FEWEST_ROWS, Math.min(MOST_ROWS, WORK / cost / (passes + columns)));
    }

    /** Counts the rows, and then takes each with the chance that leaves just enough, since files are often sorted. */
    private static Table sample(TableSource source, Selection columns, int most, SeededRandom random)
            throws IOException {
        long[] left = {0};
        BooleanSupplier count = () -> {
            left[0]++;
            return false;
        };
        source.read(columns, count, none -> {});
        if (left[0] == 0) {
            throw new WisardException(source.name() + ": there are no rows to shuffle");
        }
        int[] wanted = {most};
        BooleanSupplier take = () -> {
            boolean taken = random.nextDouble() * (double) left[0]-- < wanted[0];
            wanted[0] -= taken ? 1 : 0;
            return taken;
        };
        List<Table> batches = new ArrayList<>();
        source.read(columns, take, batches::add);
        return Table.concat(batches);
    }

    /** The truth is the batch's labels or, if it has none, the model's answers for it. */
    private static ToDoubleFunction<BitMatrix> errorAgainst(Batch batch, Pipeline pipeline) {
        boolean labelled = batch.values().schema().size() > batch.inputs();
        if (pipeline.task().answersWithNumbers()) {
            double[] truth = labelled ? batch.targets() : pipeline.regressor().predict(batch.bits());
            return bits -> {
                RegressionMetrics metrics = new RegressionMetrics();
                metrics.add(truth, pipeline.regressor().predict(bits));
                return metrics.rmse();
            };
        }
        List<String> truth = labelled
                ? new Spellings(pipeline.classifier().labels()).known(batch.labels())
                : pipeline.classifier().classify(batch.bits());
        return bits -> {
            ClassificationMetrics metrics = new ClassificationMetrics();
            metrics.add(truth, pipeline.classifier().classify(bits));
            return 1 - metrics.accuracy();
        };
    }

    private List<Weight> weights() {
        List<Integer> columns =
                IntStream.range(0, inputs.schema().size()).boxed().toList();
        while (columns.size() > GROUPS) {
            columns = shuffleInGroups(columns, GROUPS).stream()
                    .limit(GROUPS / NARROWING)
                    .flatMap(group -> group.columns.stream())
                    .toList();
        }
        return shuffleInGroups(columns, columns.size()).stream()
                .map(alone ->
                        new Weight(inputs.schema().field(alone.columns.get(0)).name(), alone.addedError))
                .toList();
    }

    /** Neighbours go to different groups, since they tend to matter alike. The most harmful group comes first. */
    private List<Group> shuffleInGroups(List<Integer> columns, int groups) {
        return IntStream.range(0, groups)
                .mapToObj(first -> IntStream.iterate(first, at -> at < columns.size(), at -> at + groups)
                        .mapToObj(columns::get)
                        .toList())
                .map(group -> new Group(group, errorWhenShuffled(group) - unshuffledError))
                .sorted(Comparator.comparingDouble(Group::addedError).reversed())
                .toList();
    }

    private double errorWhenShuffled(List<Integer> group) {
        List<Column> columns = new ArrayList<>();
        IntStream.range(0, inputs.schema().size()).forEach(position -> columns.add(inputs.column(position)));
        group.forEach(position -> columns.set(position, inputs.column(position).select(shuffledRows)));
        return error.applyAsDouble(pipeline.encoder().encode(new Table(inputs.schema(), columns)));
    }
}
