package org.wisard4j.train.cluster;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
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
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.train.Training.Estimate;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.data.TrainingRows;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;
import org.wisard4j.train.search.Choice;
import org.wisard4j.train.search.HeldOut;
import org.wisard4j.train.search.ModelFamily;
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

    /** More would leave each cluster only a row or two of the sample. */
    private static final int MOST_CLUSTERS = 1000;
    /** Each further number of clusters that is tried takes another k-means. */
    private static final int MOST_CLUSTERS_UNASKED = 10;

    public static final ModelFamily FAMILY = new ModelFamily(
            "clustering",
            Option.union(Option.union(ClassifierSearch.OPTIONS, Option.GROWTH), Set.of(Option.CLUSTERS)),
            (rows, options) -> rows.task == Task.CLUSTER && options.grows(),
            (rows, options) -> new Clustering(rows.examples, options).choice());

    private final Options options;
    private final KMeans partition;
    private final Examples grouped;
    private final Choice classifier;

    private Clustering(Examples sample, Options options) {
        if (options.has(Option.CLUSTERS) && options.has(Option.LIMIT)) {
            throw new IllegalArgumentException("`clusters` sets the limit; leave out `limit`");
        }
        int wanted = options.get(Option.CLUSTERS, options.get(Option.LIMIT, 0));
        if (wanted > MOST_CLUSTERS && !options.setsGrowthRule()) {
            throw new IllegalArgumentException("at most " + MOST_CLUSTERS + " clusters can be settled on a sample, not "
                    + wanted + "; give a minimum score to grow more in one pass");
        }
        Table inputs = sample.atMost(MOST_ROWS).inputs();
        Encoder encoder = encoderFor(inputs, options).fit(withoutOutliers(inputs));
        char[][] distances = HammingDistances.of(encoder.encode(inputs, options.threads()), encoder, options.threads());
        this.options = options;
        this.partition = wanted > 0 && wanted <= MOST_CLUSTERS
                ? KMeans.of(distances, wanted, options.seed(), options.threads())
                : clearest(distances, options);
        String[] groups =
                IntStream.of(partition.numbers()).mapToObj(Integer::toString).toArray(String[]::new);
        this.grouped = new Examples(
                inputs, Table.builder().categories("cluster", groups).build(), sample.allRows());
        this.classifier = ClassifierSearch.choose(grouped, options);
    }

    private static EncoderSpec encoderFor(Table inputs, Options options) {
        boolean images = inputs.schema().fields().stream().anyMatch(field -> field.type() == ColumnType.IMAGE);
        return options.get(Option.ENCODER, EncoderSpec.parse(images ? "thermometer:3:32:224" : "thermometer:16"))
                .anonymous();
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

    private static KMeans clearest(char[][] distances, Options options) {
        KMeans best = KMeans.of(distances, 2, options.seed(), options.threads());
        for (int groups = 3; groups <= MOST_CLUSTERS_UNASKED; groups++) {
            KMeans next = KMeans.of(distances, groups, options.seed(), options.threads());
            best = next.silhouette() > best.silhouette() ? next : best;
        }
        return best;
    }

    private Choice choice() {
        // Later rows join the most similar cluster: a minimum score of 1 lets no other take them.
        Growth growth = options.growth(
                options.setsGrowthRule()
                        ? Growth.DEFAULT.withLimit(partition.groups())
                        : new Growth(1, 1, partition.groups(), Similarity.PUBLISHED));
        return new Choice(
                classifier.encoder(),
                ClusWisard.unsupervised((Wisard) classifier.model(), growth),
                classifier.summary() + "; "
                        + (options.setsGrowthRule() ? ClusSearch.summary(growth) : "clusters settled on a sample"),
                this::fit);
    }

    private Choice.Fitted fit(Pipeline pipeline, TrainingRows source) throws IOException {
        if (options.setsGrowthRule()) {
            return new Choice.Fitted(pipeline.train(source.all), new HeldOut(List.of()), "");
        }
        Wisard guide = ((Wisard) classifier.model()).emptyCopy();
        guide.train(pipeline.encoder().encode(grouped.inputs(), options.threads()), grouped.labels());
        long[] rows = {0};
        pipeline.encode(source.all, Selection.NONE, batch -> {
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
        return new Choice.Fitted(
                rows[0], new HeldOut(List.of(new Estimate("silhouette", partition.silhouette(), method))), "");
    }
}
