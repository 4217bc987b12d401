package org.wisard4j.python;

import java.io.IOException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.wisard4j.classify.ClusWisard;
import org.wisard4j.explain.Explanation;
import org.wisard4j.explain.Explanations;
import org.wisard4j.picture.Picture;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;

/** Results in forms that cross to Python in one copy. */
public final class Answers {
    private Answers() {}

    /** The mean of each row's similarity to its nearest cluster. */
    public static double meanSimilarity(Pipeline pipeline, ClusWisard clusters, TableSource source) throws IOException {
        DoubleSummaryStatistics nearest = new DoubleSummaryStatistics();
        pipeline.encode(source, Selection.NONE, batch -> {
            for (double[] row : clusters.similarities(batch.bits())) {
                nearest.accept(DoubleStream.of(row).max().orElse(0));
            }
        });
        return nearest.getAverage();
    }

    /** The heaviest reasons of every row, one row after another, and how many each row has. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Reasons(List<String> names, double[] weights, int[] counts) {}

    public static Reasons reasons(Pipeline pipeline, TableSource source, int top) throws IOException {
        Explanations why = Explanations.of(pipeline);
        List<Explanation.Weight> all = new ArrayList<>();
        IntStream.Builder counts = IntStream.builder();
        pipeline.encode(source, Selection.NONE, batch -> {
            for (int row = 0; row < batch.bits().rows(); row++) {
                List<Explanation.Weight> heaviest =
                        why.explain(batch.bits().row(row)).top(top);
                all.addAll(heaviest);
                counts.add(heaviest.size());
            }
        });
        return new Reasons(
                all.stream().map(Explanation.Weight::name).toList(),
                all.stream().mapToDouble(Explanation.Weight::weight).toArray(),
                counts.build().toArray());
    }

    /** The columns of X: those of the training data, without the label. */
    public static Schema columnsOfX(Layout layout) {
        return layout.columns()
                .select(IntStream.range(0, layout.columns().size())
                        .filter(position -> position != layout.label())
                        .toArray());
    }

    public static List<String> names(Schema schema) {
        return schema.fields().stream().map(Field::name).toList();
    }

    /** The weight of each of these columns in an explanation, and 0 for those that it lacks. */
    public static double[] weights(Explanation explanation, Schema columns) {
        Map<String, Double> byName = new HashMap<>();
        explanation.columns().forEach(column -> byName.put(column.name(), column.weight()));
        return columns.fields().stream()
                .mapToDouble(field -> byName.getOrDefault(field.name(), 0.0))
                .toArray();
    }

    /** Line by line, each pixel as {@link Picture#argb} gives it. */
    public static int[][] pixels(Picture picture) {
        int[][] lines = new int[picture.height()][picture.width()];
        for (int y = 0; y < lines.length; y++) {
            for (int x = 0; x < picture.width(); x++) {
                lines[y][x] = picture.argb(x, y);
            }
        }
        return lines;
    }
}
