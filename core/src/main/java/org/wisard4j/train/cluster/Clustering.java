package org.wisard4j.train.cluster;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.ClusWisard;
import org.wisard4j.classify.Wisard;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.EncoderSpec;
import org.wisard4j.model.Growth;
import org.wisard4j.model.Similarity;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Layout;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Training;
import org.wisard4j.train.Training.Estimate;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.data.ReservoirSample;
import org.wisard4j.train.data.TaskGuess;
import org.wisard4j.train.search.Choice;
import org.wisard4j.train.wisard.ClassifierSearch;
import org.wisard4j.train.wisard.ClusSearch;

/**
 * Makes an unsupervised ClusWiSARD. In one pass by the growth rule, the first rows of a file decide the clusters and the
 * largest one swallows the rest. So unless the user sets that rule, the clusters are first settled on a sample, and a
 * WiSARD that has learned them there tells which discriminator learns each row.
 */
public final class Clustering {
    /** The distances of all pairs of these rows are held at once. */
    private static final int MOST_ROWS = 3000;

    private static final int MOST_CLUSTERS = 1000;
    private static final int MOST_CLUSTERS_UNASKED = 10;

    private final TrainOptions options;
    private final KMeans partition;
    private final Examples grouped;
    private final Choice classifier;

    public Clustering(Examples sample, TrainOptions options) {
        if (options.grows() && options.growth.limit() > MOST_CLUSTERS && !options.growth.setsRule()) {
            throw new IllegalArgumentException("at most " + MOST_CLUSTERS + " clusters can be settled on a sample, not "
                    + options.growth.limit() + "; give a minimum score to grow more in one pass");
        }
        Table inputs = sample.atMost(MOST_ROWS).inputs();
        Encoder encoder = encoderFor(inputs, options).fit(withoutOutliers(inputs));
        char[][] distances = HammingDistances.of(encoder.encode(inputs, options.threads), encoder, options.threads);
        this.options = options;
        this.partition = options.growth.limit() > 0 && options.growth.limit() <= MOST_CLUSTERS
                ? KMeans.of(distances, options.growth.limit(), options.seed, options.threads)
                : clearest(distances, options);
        String[] groups =
                IntStream.of(partition.numbers()).mapToObj(Integer::toString).toArray(String[]::new);
        this.grouped = new Examples(
                inputs, Table.builder().categories("cluster", groups).build(), sample.allRows());
        this.classifier = ClassifierSearch.choose(grouped, options);
    }

    /** The column to leave out. A last column of quantities, unless it is named as the label, is one more input. */
    public static int labelOf(TableSource source, TrainOptions options) throws IOException {
        int label = options.label.applyAsInt(source);
        if (options.labelIsGiven
                || label == Layout.NO_LABEL
                || source.schema().field(label).type() != ColumnType.NUMBER
                || source.schema().hasImagesOrSeries()
                || new Layout(source.schema(), label).inputs().size() == 0) {
            return label;
        }
        Selection column = Selection.of(source.schema(), label, ColumnType.NUMBER);
        Table rows = ReservoirSample.draw(source, new Layout(source.schema(), label), column, options.seed)
                .rows();
        double[] values = ((NumberColumn) rows.column(rows.schema().size() - 1)).values();
        return TaskGuess.of(source.schema().field(label).name(), values) == Task.REGRESS ? Layout.NO_LABEL : label;
    }

    private static EncoderSpec encoderFor(Table inputs, TrainOptions options) {
        boolean images = inputs.schema().fields().stream().anyMatch(field -> field.type() == ColumnType.IMAGE);
        return options.encoder != null
                ? options.encoder
                : EncoderSpec.parse(images ? "thermometer:3:32:224" : "thermometer:16");
    }

    /** Moves each number's outermost values inwards, so that one wild value cannot stretch a thermometer. */
    private static Table withoutOutliers(Table inputs) {
        List<Column> columns = IntStream.range(0, inputs.schema().size())
                .mapToObj(position -> inputs.column(position) instanceof NumberColumn numbers
                        ? clamped(numbers)
                        : inputs.column(position))
                .toList();
        return new Table(inputs.schema(), columns, inputs.places());
    }

    private static Column clamped(NumberColumn column) {
        double[] sorted =
                Arrays.stream(column.values()).filter(Double::isFinite).sorted().toArray();
        int outer = 1 + sorted.length / 100;
        if (sorted.length <= 2 * outer || sorted[outer] == sorted[sorted.length - 1 - outer]) {
            return column;
        }
        return new NumberColumn(Arrays.stream(column.values())
                .map(value -> Math.max(sorted[outer], Math.min(sorted[sorted.length - 1 - outer], value)))
                .toArray());
    }

    private static KMeans clearest(char[][] distances, TrainOptions options) {
        KMeans best = KMeans.of(distances, 2, options.seed, options.threads);
        for (int groups = 3; groups <= MOST_CLUSTERS_UNASKED; groups++) {
            KMeans next = KMeans.of(distances, groups, options.seed, options.threads);
            best = next.silhouette() > best.silhouette() ? next : best;
        }
        return best;
    }

    public Choice choice() {
        // Later rows join the most similar cluster: a minimum score of 1 lets no other take them.
        Growth growth = options.growth(
                options.growth.setsRule()
                        ? Growth.DEFAULT.withLimit(partition.groups())
                        : new Growth(1, 1, partition.groups(), Similarity.PUBLISHED));
        return new Choice(
                classifier.encoder(),
                ClusWisard.unsupervised(ClusSearch.recipe(classifier, "clustering"), growth),
                classifier.summary() + "; "
                        + (options.growth.setsRule() ? ClusSearch.summary(growth) : "clusters settled on a sample"));
    }

    /** Fills the pipeline of {@link #choice}. */
    public Training train(Pipeline pipeline, TableSource source) throws IOException {
        String summary = choice().summary();
        if (options.growth.setsRule()) {
            return new Training(pipeline, pipeline.train(source), summary, List.of());
        }
        Wisard guide = ClusSearch.recipe(classifier, "clustering").emptyCopy();
        guide.train(pipeline.encoder().encode(grouped.inputs(), options.threads), grouped.labels());
        long[] rows = {0};
        pipeline.encode(source, Selection.NONE, batch -> {
            BitMatrix bits = batch.bits();
            ((ClusWisard) pipeline.model())
                    .trainInto(
                            bits,
                            guide.classify(bits).stream()
                                    .mapToInt(Integer::parseInt)
                                    .toArray());
            rows[0] += bits.rows();
        });
        String method = String.format(Locale.ROOT, "on %,d rows; 1 is well apart, 0 not at all", grouped.rows());
        return new Training(
                pipeline, rows[0], summary, List.of(new Estimate("silhouette", partition.silhouette(), method)));
    }
}
