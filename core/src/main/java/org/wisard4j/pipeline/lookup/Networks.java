package org.wisard4j.pipeline.lookup;

import org.wisard4j.model.lookup.BitTests;
import org.wisard4j.model.lookup.LookupNetwork;
import org.wisard4j.model.lookup.Lookups;
import org.wisard4j.pipeline.Batch;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Field;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.NumberColumn;

/** Describes pipelines as {@link LookupNetwork}s. */
public final class Networks {
    private Networks() {}

    /** Whether a pipeline's model has a description. Its encoder may still have {@link BitTests.Opaque} bits. */
    public static boolean describes(Pipeline pipeline) {
        return pipeline.model() instanceof Lookups.Source && pipeline.model().base() == 2;
    }

    /** The network of a pipeline that this class {@link #describes}. */
    public static LookupNetwork of(Pipeline pipeline) {
        return new LookupNetwork(
                pipeline.layout().inputs().fields().stream().map(Field::name).toList(),
                EncoderTests.of(pipeline.encoder()),
                ((Lookups.Source) pipeline.model()).lookups());
    }

    /** The first {@code count} rows of a batch, as the network of its pipeline takes them. */
    public static double[][] rows(LookupNetwork network, Batch batch, int count) {
        double[][] rows = new double[count][network.values()];
        for (int column = 0; column < batch.inputs(); column++) {
            if (batch.values().column(column) instanceof NumberColumn numbers) {
                double[] values = numbers.values();
                for (int row = 0; row < count; row++) {
                    rows[row][column] = values[row];
                }
            } else if (batch.values().column(column) instanceof ImageColumn images && network.readsImage()) {
                int size = network.values();
                for (int at = 0; at < count * size; at++) {
                    rows[at / size][at % size] = images.pixels()[at] & 0xFF;
                }
            }
        }
        int first = 0;
        for (BitTests tests : network.tests()) {
            for (int row = 0; row < count; row++) {
                if (tests instanceof BitTests.Categories categories) {
                    rows[row][categories.column()] = place(batch, row, first, tests.width());
                } else if (tests instanceof BitTests.HashedCategories hashed) {
                    for (int digit = tests.width() - 1; digit >= 0; digit--) {
                        rows[row][hashed.column()] =
                                2 * rows[row][hashed.column()] + batch.bits().bit(first + digit, row);
                    }
                }
            }
            first += tests.width();
        }
        return rows;
    }

    /** Read from the bits, since the encoder knows a category's other spellings. An unknown one is past them all. */
    private static int place(Batch batch, int row, int first, int width) {
        int place = 0;
        while (place < width && batch.bits().bit(first + place, row) == 0) {
            place++;
        }
        return place;
    }
}
