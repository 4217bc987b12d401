package org.wisard4j.python;

import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import org.wisard4j.classify.ClusWisard;
import org.wisard4j.picture.Picture;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;

/** Results in forms that cross to Python in one copy. */
public final class Answers {
    private Answers() {}

    /** Row by row, each class's probability. */
    public static double[] probabilities(Pipeline pipeline, TableSource source) throws IOException {
        return Flat.numbers(pipeline.probabilities(source));
    }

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
