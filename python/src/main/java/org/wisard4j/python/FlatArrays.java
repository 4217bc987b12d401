package org.wisard4j.python;

import java.util.List;
import org.wisard4j.classify.Match;
import org.wisard4j.model.Ranking;

/** A bare model's results, in flat arrays. */
public final class FlatArrays {
    private FlatArrays() {}

    public static double[] scores(List<Ranking> rankings) {
        return numbers(rankings.stream().map(Ranking::scores).toArray(double[][]::new));
    }

    public static double[] confidences(List<Ranking> rankings) {
        return rankings.stream().mapToDouble(Ranking::confidence).toArray();
    }

    public static List<String> labels(List<Ranking> rankings) {
        return rankings.stream().map(Ranking::label).toList();
    }

    public static double[] discriminatorScores(List<Match> matches) {
        return numbers(matches.stream().map(Match::scores).toArray(double[][]::new));
    }

    public static double[] numbers(double[][] rows) {
        int width = rows.length == 0 ? 0 : rows[0].length;
        double[] flat = new double[Math.multiplyExact(rows.length, width)];
        for (int row = 0; row < rows.length; row++) {
            System.arraycopy(rows[row], 0, flat, row * width, width);
        }
        return flat;
    }
}
