package org.wisard4j.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Sequences of points, of any lengths. A sequence is indexed by channel, then by time step. */
public final class SeriesColumn implements Column {
    private final List<double[][]> sequences;

    /** A column of these sequences, whose arrays are not copied. */
    public SeriesColumn(List<double[][]> sequences) {
        this.sequences = List.copyOf(sequences);
    }

    /** The sequence itself, not a copy. */
    public double[][] get(int row) {
        return sequences.get(row);
    }

    @Override
    public int size() {
        return sequences.size();
    }

    @Override
    public boolean isMissing(int row) {
        return get(row).length == 0 || get(row)[0].length == 0;
    }

    @Override
    public SeriesColumn select(int[] rows) {
        return new SeriesColumn(Arrays.stream(rows).mapToObj(this::get).toList());
    }

    @Override
    public SeriesColumn append(List<Column> others) {
        List<double[][]> all = new ArrayList<>(sequences);
        others.forEach(other -> all.addAll(((SeriesColumn) other).sequences));
        return new SeriesColumn(all);
    }

    @Override
    public long sizeInBytes() {
        return sequences.stream()
                .flatMap(Arrays::stream)
                .mapToLong(channel -> (long) Double.BYTES * channel.length)
                .sum();
    }
}
