package org.wisard4j.encode;

import java.util.List;
import java.util.function.Function;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.series.LocalShapes;
import org.wisard4j.encode.series.Moments;
import org.wisard4j.encode.series.Rhythm;
import org.wisard4j.encode.series.SeriesFeatures;
import org.wisard4j.encode.series.SeriesValues;
import org.wisard4j.encode.series.Signals;
import org.wisard4j.encode.series.ValueTests;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.table.SeriesColumn;
import org.wisard4j.table.Table;

/**
 * Turns a series of any length into a row by what a {@link KernelCanvas} cannot see: how often small shapes occur in it,
 * and how strongly it swings at each rate. Each bit tests one such feature, or a weighted sum of them that training has
 * fitted, against a threshold.
 *
 * <pre>{@code
 * BitMatrix bits = SeriesEncoder.rhythm(recordings, 1024, seed).encode(recordings);
 * }</pre>
 *
 * <p>Missing values at either end of a series are dropped, and other gaps are bridged by a straight line. A series with
 * no values sets no bit.
 */
public final class SeriesEncoder implements Encoder {
    /** The most bits that can be asked for. */
    public static final int MAX_BITS = 1 << 16;

    static final String KIND = "series";

    /** Thresholds are fitted to this many rows. More would take longer, and move them little. */
    private static final int MOST_ROWS = 256;

    private final SeriesValues values;
    private final ValueTests tests;

    /** For training, which fits the sums. Its arguments are not part of the library's API. */
    public SeriesEncoder(SeriesValues values, ValueTests tests) {
        this.values = values;
        this.tests = tests;
    }

    /**
     * Bits for the local shapes, at all scales, of a table's one column of series.
     *
     * @throws IllegalArgumentException if {@code bits} is below 1 or above {@link #MAX_BITS}
     * @throws WisardException if the column holds no series with a value, or one that cannot be read
     */
    public static SeriesEncoder shapes(Table series, int bits, long seed) {
        return fit(series, all -> LocalShapes.fit(all, bits, seed), bits, seed);
    }

    /**
     * Bits for the power in each band of rates, for a table's one column of series.
     *
     * @throws IllegalArgumentException if {@code bits} is below 1 or above {@link #MAX_BITS}
     * @throws WisardException if the column holds no series with a value, or one that cannot be read
     */
    public static SeriesEncoder rhythm(Table series, int bits, long seed) {
        return fit(series, Rhythm::fit, bits, seed);
    }

    static int checkBits(int bits) {
        if (bits < 1 || bits > MAX_BITS) {
            throw new IllegalArgumentException("a series is encoded in 1 to " + MAX_BITS + " bits, not " + bits);
        }
        return bits;
    }

    private static SeriesEncoder fit(
            Table series, Function<List<double[][]>, SeriesFeatures> fitter, int bits, long seed) {
        checkBits(bits);
        Encoders.column(series, 0, SeriesColumn.class);
        List<double[][]> some = Signals.spreadOver(Signals.present(series), MOST_ROWS);
        SeriesFeatures features = fitter.apply(some);
        Moments moments = new Moments(some.stream().map(features::of).toArray(float[][]::new));
        return new SeriesEncoder(
                new SeriesValues(List.of(features)), ValueTests.around(moments, 0, bits, new SeededRandom(seed, 0)));
    }

    /** Whether some bits test sums that were fitted to labels, so that the rows of that fit would flatter a model. */
    public boolean hasFittedSums() {
        return values.sums() > 0;
    }

    @Override
    public void encode(Table series, BitMatrix.Builder out, int firstPosition, int threads) {
        Encoders.column(series, 0, SeriesColumn.class);
        tests.encode(
                series.rows(),
                row -> {
                    double[][] steps = Signals.at(series, row, values.channels());
                    return steps[0].length == 0 ? ValueTests.NO_VALUES : values.of(steps);
                },
                out,
                firstPosition,
                threads);
    }

    @Override
    public int columns() {
        return 1;
    }

    @Override
    public int width() {
        return tests.width();
    }

    @Override
    public int columnOf(int position) {
        return 0;
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        values.write(out);
        tests.write(out);
    }

    static SeriesEncoder read(ModelInput in) {
        SeriesValues values = SeriesValues.read(in);
        return new SeriesEncoder(values, ValueTests.read(in, values.features() + values.sums()));
    }

    @Override
    public String toString() {
        return values.toString();
    }
}
