package org.wisard4j.io.series;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wisard4j.table.Segments;

/** Gathers the lines of a recording, one at a time, into pieces. It holds only the piece that is not yet complete. */
final class Cutter {
    private final Segments segments;
    private final double[][] values;
    private final String[] labels;

    /** The lines held; below 0 while lines between two pieces are passed over. */
    private int held;

    /** A piece's values by channel, and its label, which is empty if no line has one. */
    @SuppressWarnings("ArrayRecordComponent")
    record Piece(double[][] values, String label) {}

    Cutter(Segments segments, int channels) {
        this.segments = segments;
        this.values = new double[channels][segments.length()];
        this.labels = new String[segments.length()];
    }

    /** Drops the lines held, so that the next line starts a piece. */
    void restart() {
        held = 0;
    }

    /** Adds a row of these columns, and returns the piece that it completes, if any. */
    @Nullable
    Piece add(double[][] columns, int row, String label) {
        if (held >= 0) {
            for (int channel = 0; channel < values.length; channel++) {
                values[channel][held] = columns[channel][row];
            }
            labels[held] = label;
        }
        if (++held < segments.length()) {
            return null;
        }
        Piece piece = new Piece(Arrays.stream(values).map(double[]::clone).toArray(double[][]::new), commonestLabel());
        held -= segments.hop();
        if (held > 0) {
            for (double[] channel : values) {
                System.arraycopy(channel, segments.hop(), channel, 0, held);
            }
            System.arraycopy(labels, segments.hop(), labels, 0, held);
        }
        return piece;
    }

    /** Among equally common ones, that nearest the middle. So a target that changes on every line is the middle one. */
    private String commonestLabel() {
        Map<String, Integer> counts = new HashMap<>();
        for (int from = 0, to = 1; from < labels.length; to++) {
            if (to == labels.length || !labels[to].equals(labels[from])) {
                counts.merge(labels[from], to - from, Integer::sum);
                from = to;
            }
        }
        counts.remove("");
        int most = counts.values().stream().max(Integer::compare).orElse(-1);
        for (int turn = 0; most > 0 && turn < labels.length; turn++) {
            String label = labels[labels.length / 2 + (turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2)];
            if (counts.getOrDefault(label, 0) == most) {
                return label;
            }
        }
        return "";
    }
}
