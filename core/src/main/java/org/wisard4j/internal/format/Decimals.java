package org.wisard4j.internal.format;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** Writes rising round numbers in a byte or two each, and reads them back exactly. Other numbers take their eight bytes. */
public final class Decimals {
    /** Every power of ten up to this one is a double, so dividing by it rounds alike everywhere. */
    private static final int MOST_PLACES = 22;

    private Decimals() {}

    /** Writes one more than the decimal places, then the steps between the numbers in that unit; or 0, then reals. */
    public static void write(ModelOutput out, double[] rising) {
        for (int places = 0; places <= MOST_PLACES; places++) {
            double unit = StrictMath.pow(10, places);
            long[] whole = DoubleStream.of(rising)
                    .mapToLong(value -> Math.round(value * unit))
                    .toArray();
            if (Arrays.equals(
                    rising,
                    LongStream.of(whole).mapToDouble(value -> value / unit).toArray())) {
                out.writeNumber(places + 1);
                out.writeNumber(whole.length);
                for (int i = 0; i < whole.length; i++) {
                    out.writeNumber(whole[i] - (i == 0 ? 0 : whole[i - 1]));
                }
                return;
            }
        }
        out.writeNumber(0);
        out.writeDoubles(rising);
    }

    public static double[] read(ModelInput in) {
        int places = in.readInt(MOST_PLACES + 1) - 1;
        if (places < 0) {
            return in.readDoubles();
        }
        double unit = StrictMath.pow(10, places);
        double[] values = new double[in.readCount(1)];
        long whole = 0;
        for (int i = 0; i < values.length; i++) {
            whole += in.readNumber();
            values[i] = whole / unit;
        }
        return values;
    }
}
