package org.wisard4j.io.series;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;
import org.wisard4j.table.text.Values;

/** One series, as it is gathered from lines that hold its id, its channels and then perhaps a time. */
final class SeriesBuffer {
    private final String id;
    private final String place;
    private final int channels;
    /** The channels, then the times if there are any. */
    private final double[][] values;

    private int count;
    private String label = "";

    SeriesBuffer(String id, String place, int channels, boolean timed, int length) {
        this.id = id;
        this.place = place;
        this.channels = channels;
        values = new double[channels + (timed ? 1 : 0)][length];
    }

    void add(Table lines, int row) {
        for (int i = 0; i < values.length; i++) {
            values[i][count] = ((NumberColumn) lines.column(i + 1)).get(row);
        }
        if (values.length > channels && Double.isNaN(values[channels][count])) {
            throw lines.error(row, channels + 1, "the time of the step is missing");
        }
        count++;
    }

    /** Takes the label from any line that has one. */
    void label(Table lines, int row, int column) {
        String found = ((TextColumn) lines.column(column)).get(row);
        if (!found.isEmpty() && !label.isEmpty() && !found.equals(label)) {
            throw lines.error(
                    row,
                    column,
                    "the series " + Values.quote(id) + " has two labels, " + Values.quote(label) + " and "
                            + Values.quote(found));
        }
        label = found.isEmpty() ? label : found;
    }

    String label() {
        return label;
    }

    String id() {
        return id;
    }

    String place() {
        return place;
    }

    boolean isComplete() {
        return count == values[0].length;
    }

    double start() {
        return Arrays.stream(values[channels]).min().orElseThrow();
    }

    double[][] inOrder() {
        if (values.length == channels) {
            return values;
        }
        int[] order = IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparingDouble(step -> values[channels][step]))
                .mapToInt(step -> step)
                .toArray();
        double[][] sorted = new double[channels][];
        Arrays.setAll(
                sorted,
                channel -> new NumberColumn(values[channel]).select(order).values());
        return sorted;
    }
}
