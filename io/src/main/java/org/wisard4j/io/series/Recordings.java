package org.wisard4j.io.series;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.io.source.Batches;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

/** What the first lines of a table show of it as a recording. */
public final class Recordings {
    /** A column that rises this often and never falls is a clock. With fewer, a slow sensor might pass for one. */
    private static final int FEWEST_TICKS = 20;

    private static final int MOST_CHANNELS = 64;

    /** How far, beyond chance, squared correlations with the two lines before must reach. Sorted tables stay below. */
    private static final double LEAST_DEPENDENCE = 0.02;

    private static final int USUAL_PIECE = 128;

    private Recordings() {}

    /** For each column, whether it tells the time: by its type or name, or since its values only ever rise. */
    static boolean[] clocks(FileSource table) throws IOException {
        Schema schema = table.schema();
        boolean[] clocks = new boolean[schema.size()];
        int[] numbers = numberColumns(schema);
        Table start = numbers.length == 0 ? null : start(table, new Selection(numbers, schema.select(numbers)));
        for (int at = 0; start != null && at < numbers.length; at++) {
            clocks[numbers[at]] = onlyRises(((NumberColumn) start.column(at)).values());
        }
        for (int column = 0; column < clocks.length; column++) {
            Field field = schema.field(column);
            clocks[column] = (clocks[column] || Channels.isTime(field))
                    && table.input.options.types.get(field.name()) != ColumnType.NUMBER;
        }
        return clocks;
    }

    private static int[] numberColumns(Schema schema) {
        return IntStream.range(0, schema.size())
                .filter(column -> schema.field(column).type() == ColumnType.NUMBER)
                .toArray();
    }

    private static @Nullable Table start(FileSource table, Selection selection) throws IOException {
        try (Batches batches = table.open(selection.with(table.schema().notation()))) {
            return batches.next();
        }
    }

    private static boolean onlyRises(double[] values) {
        int ticks = 0;
        for (int row = 1; row < values.length; row++) {
            if (values[row] < values[row - 1]) {
                return false;
            }
            ticks += values[row] > values[row - 1] ? 1 : 0;
        }
        return ticks >= FEWEST_TICKS;
    }

    /**
     * Notes that a table with long runs of one label may be a recording, if its numbers depend on those of the lines
     * before. A table that is merely sorted by label has such runs too.
     */
    public static void suggestPieces(FileSource table) throws IOException {
        Schema schema = table.schema();
        int label = table.defaultLabel();
        int[] numbers = IntStream.of(numberColumns(schema))
                .filter(column -> column != label)
                .toArray();
        if (label < 0 || numbers.length == 0 || numbers.length > MOST_CHANNELS) {
            return;
        }
        Table start;
        try {
            start = start(
                    table,
                    new Selection(numbers, schema.select(numbers))
                            .and(Selection.of(schema, label, ColumnType.CATEGORY)));
        } catch (WisardException e) {
            // The pass that needs these values reports the fault.
            return;
        }
        if (start == null) {
            return;
        }
        int[] bounds = runBounds(((TextColumn) start.column(numbers.length)).values());
        long dependent = IntStream.range(0, numbers.length)
                .filter(at -> dependence(((NumberColumn) start.column(at)).values(), bounds) > LEAST_DEPENDENCE)
                .count();
        if (2 * dependent > numbers.length) {
            int length = Math.min(USUAL_PIECE, Integer.highestOneBit(start.rows() / (bounds.length - 1) / 4));
            table.input.note("the labels come in long runs, as in a recording; if its lines are steps in time, learn"
                    + " from pieces of it with `segment=" + Math.max(2, length) + "`, which sees shapes and rhythm");
        }
    }

    /** Where each run starts, then where the last ends. */
    private static int[] runBounds(List<String> labels) {
        return IntStream.rangeClosed(0, labels.size())
                .filter(row ->
                        row == 0 || row == labels.size() || !labels.get(row).equals(labels.get(row - 1)))
                .toArray();
    }

    /** A wave of any rate shows in one of the first two autocorrelations. Each run is measured by itself. */
    private static double dependence(double[] values, int[] bounds) {
        double total = 0;
        for (int run = 1; run < bounds.length; run++) {
            double[] part = Arrays.stream(values, bounds[run - 1], bounds[run])
                    .filter(Double::isFinite)
                    .toArray();
            double mean = Arrays.stream(part).average().orElse(0);
            double[] products = new double[3];
            for (int lag = 0; lag < products.length; lag++) {
                for (int step = lag; step < part.length; step++) {
                    products[lag] += (part[step] - mean) * (part[step - lag] - mean);
                }
            }
            if (products[0] > 0) {
                double squares = (products[1] * products[1] + products[2] * products[2]) / (products[0] * products[0]);
                // Chance gives each of the two a square of 1 / length.
                total += squares * part.length - 2;
            }
        }
        return total / values.length;
    }
}
