package org.wisard4j.spark;

import java.io.IOException;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.wisard4j.WisardException;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.train.Trainer;

/** The Spark jobs of a fit. Models travel as the bytes of their files, and rows never reach the driver. */
final class Fitting {
    private static final int SAMPLE_ROWS = 20_000;
    private static final int FEWEST_SAMPLE_ROWS = 200;
    private static final int SAMPLE_VALUES = 3_000_000;
    private static final int ROWS_THAT_SHOW_THE_WIDTH = 100;

    private final Dataset<Row> rows;
    private final RowReader reader;

    Fitting(WisardParams params, Dataset<?> data) {
        ZoneId zone = zoneOf(data);
        Column[] used = Arrays.stream(new RowReader(params, data.schema(), true, zone).columns())
                .map(name -> functions.col("`" + name.replace("`", "``") + "`"))
                .toArray(Column[]::new);
        this.rows = data.select(used);
        this.reader = new RowReader(params, rows.schema(), true, zone);
    }

    static ZoneId zoneOf(Dataset<?> data) {
        return ZoneId.of(data.sparkSession().conf().get("spark.sql.session.timeZone"), ZoneId.SHORT_IDS);
    }

    /** An empty pipeline, whose settings one executor chose on a sample. */
    byte[] recipe(Settings settings) {
        RowReader own = reader;
        List<Integer> widths = rows.javaRDD().map(own::width).take(ROWS_THAT_SHOW_THE_WIDTH);
        if (widths.isEmpty()) {
            throw new WisardException("there are no rows to learn from");
        }
        long count = rows.count();
        double width = widths.stream().mapToInt(Integer::intValue).average().orElseThrow();
        int size = Math.max(FEWEST_SAMPLE_ROWS, Math.min(SAMPLE_ROWS, (int) (SAMPLE_VALUES / width)));
        return rows.sample(Math.min(1, (double) size / count), settings.seedOrDefault())
                .repartition(1)
                .javaRDD()
                .mapPartitions(sample ->
                        List.of(chooseRecipe(own, sample, settings, count)).iterator())
                .first();
    }

    private static byte[] chooseRecipe(RowReader reader, Iterator<Row> rows, Settings settings, long count)
            throws IOException {
        List<Row> sample = new ArrayList<>();
        rows.forEachRemaining(sample::add);
        return Trainer.recipe(
                        reader.toTable(sample),
                        settings.toOptions().sampleOf(count).threads(cores()))
                .toBytes();
    }

    /** Each task fills a fresh copy of the recipe, so a task that is run again counts its rows once. */
    Trained train(byte[] recipe) {
        RowReader own = reader;
        Broadcast<SharedModel> shared = new SharedModel(recipe).broadcast(rows);
        try {
            int partitions = rows.javaRDD().getNumPartitions();
            if (partitions == 0) {
                throw new WisardException("there are no rows to learn from");
            }
            // Models are large, so each step of the tree merges about four.
            int depth = Math.max(2, (Integer.SIZE - Integer.numberOfLeadingZeros(partitions)) / 2);
            return rows.javaRDD()
                    .mapPartitions(part ->
                            List.of(trainPart(own, part, shared.value())).iterator())
                    .treeReduce(Trained::merge, depth);
        } finally {
            shared.destroy(false);
        }
    }

    private static Trained trainPart(RowReader reader, Iterator<Row> rows, SharedModel recipe) throws IOException {
        Pipeline pipeline = recipe.pipeline().emptyCopy();
        pipeline.threads(cores());
        Map<String, Long> labels = new HashMap<>();
        while (rows.hasNext()) {
            List<Row> batch = reader.nextBatch(rows);
            pipeline.train(reader.toTable(batch));
            for (Row row : batch) {
                if (reader.label(row) instanceof String label) {
                    labels.merge(label, 1L, Long::sum);
                }
            }
        }
        return new Trained(pipeline.toBytes(), labels);
    }

    /** A model's file, and how often its rows had each string as their label. No record, which Kryo cannot read. */
    static final class Trained implements Serializable {
        private static final long serialVersionUID = 1L;

        final byte[] file;
        private final Map<String, Long> labels;

        Trained(byte[] file, Map<String, Long> labels) {
            this.file = file;
            this.labels = labels;
        }

        Trained merge(Trained other) {
            Pipeline merged = Pipeline.fromBytes(file);
            merged.merge(Pipeline.fromBytes(other.file));
            other.labels.forEach((label, count) -> labels.merge(label, count, Long::sum));
            return new Trained(merged.toBytes(), labels);
        }

        String[] commonestLabelsFirst() {
            return labels.keySet().stream()
                    .sorted()
                    .sorted(Comparator.comparing(labels::get).reversed())
                    .toArray(String[]::new);
        }
    }

    @SuppressWarnings("deprecation") // Its successor is not in older versions of Spark.
    private static int cores() {
        return TaskContext.get().cpus();
    }
}
