package org.wisard4j.python;

import java.io.IOException;
import java.util.stream.DoubleStream;
import org.wisard4j.model.Ranking;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;

/** A pipeline's answers as flat arrays, which cross to Python in one copy. */
public final class Answers {
    private Answers() {}

    /** Row by row, each class's probability. */
    public static double[] probabilities(Pipeline pipeline, TableSource source) throws IOException {
        double[][] rows = pipeline.probabilities(source);
        int classes = pipeline.classifier().labels().size();
        double[] flat = new double[Math.multiplyExact(rows.length, classes)];
        for (int row = 0; row < rows.length; row++) {
            System.arraycopy(rows[row], 0, flat, row * classes, classes);
        }
        return flat;
    }

    /** The score of each row's answer. */
    public static double[] topScores(Pipeline pipeline, TableSource source) throws IOException {
        DoubleStream.Builder scores = DoubleStream.builder();
        pipeline.encode(source, Selection.NONE, batch -> {
            for (Ranking ranking : pipeline.classifier().rank(batch.bits())) {
                scores.add(ranking.score());
            }
        });
        return scores.build().toArray();
    }
}
