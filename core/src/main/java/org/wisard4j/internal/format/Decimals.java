package org.wisard4j.internal.format;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** Writes rising round numbers in a byte or two each, and reads them back exactly. Other numbers take their eight bytes. */
public final class Decimals {
    /** Every power of ten up to this one is a double, so dividing by it rounds alike everywhere. */
    private static final int MOST_PLACES = 22;

    private Decimals() {}

    /** Numbers that are exactly {@code whole[i] / unit()}. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Scaled(int places, long[] whole) {
        public double unit() {
            return StrictMath.pow(10, places);
        }
    }

    /** The numbers in the fewest decimal places that hold them exactly, if any do. */
    public static Optional<Scaled> scale(double[] numbers) {
        for (int places = 0; places <= MOST_PLACES; places++) {
            double unit = StrictMath.pow(10, places);
            long[] whole = DoubleStream.of(numbers)
                    .mapToLong(value -> Math.round(value * unit))
                    .toArray();
            if (Arrays.equals(
                    numbers,
                    LongStream.of(whole).mapToDouble(value -> value / unit).toArray())) {
                return Optional.of(new Scaled(places, whole));
            }
        }
        return Optional.empty();
    }

    /** Writes one more than the decimal places, then the steps between the numbers in that unit; or 0, then reals. */
    public static void write(ModelOutput out, double[] rising) {
        Scaled scaled = scale(rising).orElse(null);
        if (scaled == null) {
            out.writeNumber(0);
            out.writeDoubles(rising);
            return;
        }
        out.writeNumber(scaled.places + 1);
        out.writeNumber(scaled.whole.length);
        for (int i = 0; i < scaled.whole.length; i++) {
            out.writeNumber(scaled.whole[i] - (i == 0 ? 0 : scaled.whole[i - 1]));
        }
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
