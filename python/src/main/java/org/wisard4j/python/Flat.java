package org.wisard4j.python;

import java.util.Arrays;
import java.util.List;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Match;
import org.wisard4j.encode.Encoder;
import org.wisard4j.model.Ranking;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Table;

/** A bare model's or encoder's results, row by row in one array. */
public final class Flat {
    private Flat() {}

    public static byte[] digits(BitMatrix rows) {
        byte[] flat = new byte[Math.multiplyExact(rows.rows(), rows.width())];
        for (int row = 0; row < rows.rows(); row++) {
            System.arraycopy(rows.row(row), 0, flat, row * rows.width(), rows.width());
        }
        return flat;
    }

    /** The bits of each value in turn, by an encoder of one column. */
    public static byte[] encodeEach(Encoder encoder, double[] values) {
        return digits(encoder.encode(new Table(Schema.numbers(1), List.of(new NumberColumn(values)))));
    }

    public static byte[] encodeRow(Encoder encoder, double[] values) {
        return digits(encoder.encode(values));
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
