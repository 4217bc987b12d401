package org.wisard4j.python;

import java.util.Arrays;
import java.util.List;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Match;
import org.wisard4j.model.Ranking;

/** Rows, and a bare model's results for them, in flat arrays. */
public final class Flat {
    private Flat() {}

    public static byte[] digits(BitMatrix rows) {
        byte[] flat = new byte[Math.multiplyExact(rows.rows(), rows.width())];
        for (int row = 0; row < rows.rows(); row++) {
            System.arraycopy(rows.row(row), 0, flat, row * rows.width(), rows.width());
        }
        return flat;
    }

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

    public static double[][] rows(double[] flat, int width) {
        double[][] rows = new double[flat.length / width][];
        Arrays.setAll(rows, row -> Arrays.copyOfRange(flat, row * width, (row + 1) * width));
        return rows;
    }

    public static double[] numbers(double[][] rows) {
        return Arrays.stream(rows).flatMapToDouble(Arrays::stream).toArray();
    }
}
