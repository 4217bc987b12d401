package org.wisard4j.python;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.wisard4j.encode.Encoder;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.io.PackedRows;
import org.wisard4j.table.Column;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Schema;
import org.wisard4j.table.SeriesColumn;
import org.wisard4j.table.Table;

/** Reads NumPy's arrays of doubles where they lie. */
public final class Matrices {
    /** A tile of rows is turned within the first-level cache. */
    private static final int TILE_ROWS = 32;

    private static final int TILE_VALUES = 4096;

    private Matrices() {}

    /** Copies columns that lie one after another. */
    public static List<Column> columnsOfColumns(ByteBuffer memory, int rows) {
        DoubleBuffer values = doubles(memory);
        List<Column> columns = new ArrayList<>();
        while (values.hasRemaining()) {
            double[] column = new double[rows];
            values.get(column);
            columns.add(new NumberColumn(column));
        }
        return columns;
    }

    /** Copies the columns of rows that lie one after another. */
    public static List<Column> columnsOfRows(ByteBuffer memory, int width, int threads) {
        DoubleBuffer values = doubles(memory);
        int rows = values.limit() / width;
        double[][] columns = new double[width][rows];
        int across = Math.min(width, TILE_VALUES / Math.min(rows, TILE_ROWS));
        int down = TILE_VALUES / across;
        Workers.forEachWithState(Workers.worthwhile(threads, values.limit() / 8), (rows + down - 1) / down, () -> {
            double[] tile = new double[Math.min(down, rows) * across];
            return task -> {
                int count = Math.min(down, rows - task * down);
                for (int first = 0; first < width; first += across) {
                    int length = Math.min(across, width - first);
                    load(values, task * down * width + first, width, tile, count, length);
                    for (int column = 0; column < length; column++) {
                        copyEvery(length, tile, column, columns[first + column], task * down, count);
                    }
                }
            };
        });
        Column[] wrapped = new Column[width];
        for (int column = 0; column < width; column++) {
            wrapped[column] = new NumberColumn(columns[column]);
        }
        return Arrays.asList(wrapped);
    }

    private static void load(DoubleBuffer values, int from, int width, double[] tile, int rows, int length) {
        if (length == width) {
            values.get(from, tile, 0, rows * width);
            return;
        }
        for (int row = 0; row < rows; row++) {
            values.get(from + row * width, tile, row * length, length);
        }
    }

    private static void copyEvery(int step, double[] source, int from, double[] target, int to, int count) {
        for (int i = 0; i < count; i++) {
            target[to + i] = source[from + i * step];
        }
    }

    /** The one column of sequences whose points lie one after another. */
    public static List<Column> sequences(ByteBuffer memory, int[] lengths, int channels) {
        DoubleBuffer values = doubles(memory);
        List<double[][]> sequences = new ArrayList<>();
        for (int length : lengths) {
            double[] points = new double[length * channels];
            values.get(points);
            double[][] sequence = new double[channels][length];
            for (int channel = 0; channel < channels; channel++) {
                copyEvery(channels, points, channel, sequence[channel], 0, length);
            }
            sequences.add(sequence);
        }
        return List.of(new SeriesColumn(sequences));
    }

    /** Encodes some of an array's rows into {@link PackedRows}. */
    public static void encode(Encoder encoder, List<Column> columns, int firstRow, ByteBuffer packed) {
        Table rows = new Table(Schema.numbers(columns.size()), columns, row -> "row " + (firstRow + row + 1));
        new PackedRows(packed, encoder.width()).fill(encoder.encode(rows, Workers.allCores()));
    }

    private static DoubleBuffer doubles(ByteBuffer memory) {
        return memory.order(ByteOrder.nativeOrder()).asDoubleBuffer();
    }
}
