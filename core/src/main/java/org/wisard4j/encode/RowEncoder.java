package org.wisard4j.encode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.encode.kernel.Axis;
import org.wisard4j.encode.kernel.ColumnSum;
import org.wisard4j.encode.kernel.Scale;
import org.wisard4j.table.Row;

/**
 * Writes the digits that an {@link Encoder} would, for one row at a time. For the default encoders of numbers and
 * categories it makes no table and no matrix, which cost a single row more than its bits do. Immutable.
 */
public final class RowEncoder {
    private final int width;
    private final Step[] steps;

    private interface Step {
        void write(Row row, byte[] digits);
    }

    /** For rows that have just the encoder's columns, in order. */
    public RowEncoder(Encoder encoder) {
        List<Step> all = new ArrayList<>();
        if (encoder instanceof Concatenation joined) {
            int first = 0;
            for (Concatenation.Part part : joined.parts()) {
                add(
                        part.encoder(),
                        part.columns().stream().mapToInt(Integer::intValue).toArray(),
                        first,
                        all);
                first += part.encoder().width();
            }
        } else {
            add(encoder, IntStream.range(0, encoder.columns()).toArray(), 0, all);
        }
        this.width = encoder.width();
        this.steps = all.toArray(new Step[0]);
    }

    private static void add(Encoder part, int[] columns, int first, List<Step> steps) {
        if (part instanceof ShiftedGrids grids) {
            int position = first;
            for (Axis axis : grids.axes()) {
                steps.add(new AxisStep(axis, columns, position));
                position += axis.tests().length;
            }
        } else if (part instanceof HashedCategory category) {
            steps.add((row, digits) -> {
                long bits = category.bitsOf(row.text(columns[0]));
                for (int bit = 0; bit < category.width(); bit++) {
                    digits[first + bit] = (byte) (bits >>> bit & 1);
                }
            });
        } else {
            steps.add((row, digits) ->
                    System.arraycopy(part.encode(row.table(columns)).row(0), 0, digits, first, part.width()));
        }
    }

    /** How many digits a row has. */
    public int width() {
        return width;
    }

    /**
     * Overwrites the first {@link #width} digits.
     *
     * @throws WisardException if a value cannot be encoded
     */
    public void encode(Row row, byte[] digits) {
        for (Step step : steps) {
            step.write(row, digits);
        }
    }

    /** Looks up the bits of an axis, which depend only on its level. */
    private static final class AxisStep implements Step {
        private final Axis axis;
        private final int[] columns;
        private final int first;

        /** The bits of each usual level, one level after another. */
        private final byte[] bitsOfLevels;

        AxisStep(Axis axis, int[] columnsOfPart, int first) {
            this.axis = axis;
            this.columns = Arrays.stream(axis.sum().columns())
                    .map(column -> columnsOfPart[column])
                    .toArray();
            this.first = first;
            int count = axis.tests().length;
            this.bitsOfLevels = new byte[(axis.scale().thresholds().length + 1) * count];
            for (int level = 0; level * count < bitsOfLevels.length; level++) {
                writeBits(level, bitsOfLevels, level * count);
            }
        }

        @Override
        public void write(Row row, byte[] digits) {
            int level = axis.scale().levelOf(sumOf(row));
            int count = axis.tests().length;
            if (level < Scale.UNUSUAL) {
                System.arraycopy(bitsOfLevels, level * count, digits, first, count);
            } else {
                writeBits(level, digits, first);
            }
        }

        /** Adds in the order of {@link ColumnSum#values}, so that it rounds alike. */
        private double sumOf(Row row) {
            ColumnSum sum = axis.sum();
            double total = 0;
            for (int term = 0; term < columns.length; term++) {
                double value = row.number(columns[term]);
                total += sum.weights()[term] * (Double.isNaN(value) ? sum.standIns()[term] : value);
            }
            return total;
        }

        private void writeBits(int level, byte[] digits, int from) {
            int[] tests = axis.tests();
            for (int i = 0; i < tests.length; i++) {
                digits[from + i] = (byte) axis.bit(tests[i], level);
            }
        }
    }
}
