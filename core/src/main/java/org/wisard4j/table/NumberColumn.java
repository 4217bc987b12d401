package org.wisard4j.table;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Numbers; NaN is a missing value. */
public final class NumberColumn implements Column {
    private final int size;

    /** Where the values are until they are first asked for, and this column's position there. */
    private final @Nullable ByteRows source;

    private final int position;
    private volatile double @Nullable [] values;

    public NumberColumn(double... values) {
        this.size = values.length;
        this.source = null;
        this.position = 0;
        this.values = values;
    }

    NumberColumn(ByteRows source, int position) {
        this.size = source.size();
        this.source = source;
        this.position = position;
    }

    /** The values themselves, not a copy. */
    public double[] values() {
        double[] known = values;
        if (known == null) {
            known = Objects.requireNonNull(source).values(position);
            values = known;
        }
        return known;
    }

    /** One value. Unlike {@link #values}, it never has to unpack a column of {@link ByteRows}. */
    public double get(int row) {
        return source != null ? source.get(row, position) : values()[row];
    }

    @Nullable
    ByteRows source() {
        return source;
    }

    boolean isColumnOf(ByteRows rows, int at) {
        return source == rows && position == at;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public boolean isMissing(int row) {
        return source == null && Double.isNaN(values()[row]);
    }

    @Override
    public NumberColumn select(int[] rows) {
        double[] all = values();
        double[] selected = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            selected[i] = all[rows[i]];
        }
        return new NumberColumn(selected);
    }

    /** The same for one of a table's columns, which share what has been {@code selected} of their bytes. */
    NumberColumn select(int[] rows, Map<ByteRows, ByteRows> selected) {
        return source == null
                ? select(rows)
                : new NumberColumn(selected.computeIfAbsent(source, all -> all.select(rows)), position);
    }

    @Override
    public NumberColumn append(List<Column> others) {
        int end = size();
        double[] all = Arrays.copyOf(
                values(), end + others.stream().mapToInt(Column::size).sum());
        for (Column other : others) {
            System.arraycopy(((NumberColumn) other).values(), 0, all, end, other.size());
            end += other.size();
        }
        return new NumberColumn(all);
    }

    @Override
    public long sizeInBytes() {
        return values == null ? size : (long) Double.BYTES * size;
    }
}
