package org.wisard4j.encode.series;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.encode.KernelCanvas;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.table.SeriesColumn;
import org.wisard4j.table.Table;

/** Small operations on series that the features share. */
public final class Signals {
    /** Values are held within this, so that no sum of squares overflows. */
    static final double LARGEST = 1e100;

    private Signals() {}

    /** One row of a table's first column, once it is sure that it has this many channels and no infinite value. */
    public static double[][] checked(Table series, int row, int channels) {
        double[][] sequence = ((SeriesColumn) series.column(0)).get(row);
        if (sequence.length != channels) {
            throw series.error(row, 0, "it has " + sequence.length + " channels, not " + channels);
        }
        for (double[] channel : sequence) {
            if (channel.length != sequence[0].length) {
                throw series.error(row, 0, "its channels differ in length");
            }
            for (int step = 0; step < channel.length; step++) {
                if (Double.isInfinite(channel[step])) {
                    throw series.error(row, 0, "step " + (step + 1) + " is " + channel[step]);
                }
            }
        }
        return sequence;
    }

    /** The same, {@link #filled}. A missing series has no steps. */
    public static double[][] at(Table series, int row, int channels) {
        return series.column(0).isMissing(row) ? new double[channels][0] : filled(checked(series, row, channels));
    }

    /** Whether one row of a table's first column has any value. */
    public static boolean hasValue(Table series, int row) {
        for (double[] channel : ((SeriesColumn) series.column(0)).get(row)) {
            for (double value : channel) {
                if (!Double.isNaN(value)) {
                    return !series.column(0).isMissing(row);
                }
            }
        }
        return false;
    }

    /** The series of a table's first column that have a value, {@link #filled}. There must be one. */
    public static List<double[][]> present(Table series) {
        int[] rows = IntStream.range(0, series.rows())
                .filter(row -> hasValue(series, row))
                .toArray();
        if (rows.length == 0) {
            throw new WisardException("the series '" + series.schema().field(0).name() + "' has no points");
        }
        int channels = ((SeriesColumn) series.column(0)).get(rows[0]).length;
        if (channels > KernelCanvas.MAX_CHANNELS) {
            throw series.error(
                    rows[0], 0, "it has " + channels + " channels; the limit is " + KernelCanvas.MAX_CHANNELS);
        }
        return IntStream.of(rows).mapToObj(row -> at(series, row, channels)).toList();
    }

    /**
     * The series with no gaps. Steps at either end that have no value are dropped, since they are padding, and other
     * gaps are bridged by a straight line. A channel with no value is 0, and a series with none has no steps.
     */
    public static double[][] filled(double[][] series) {
        if (isPlain(series)) {
            return series;
        }
        int from = 0;
        int to = series[0].length;
        while (from < to && isEmptyAt(series, from)) {
            from++;
        }
        while (from < to && isEmptyAt(series, to - 1)) {
            to--;
        }
        double[][] filled = new double[series.length][];
        for (int channel = 0; channel < series.length; channel++) {
            filled[channel] = Arrays.copyOfRange(series[channel], from, to);
            bridge(filled[channel]);
        }
        return filled;
    }

    private static boolean isPlain(double[][] series) {
        for (double[] channel : series) {
            for (double value : channel) {
                if (!(Math.abs(value) <= LARGEST)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean isEmptyAt(double[][] series, int step) {
        return Arrays.stream(series).allMatch(channel -> Double.isNaN(channel[step]));
    }

    private static void bridge(double[] values) {
        int last = -1;
        for (int step = 0; step < values.length; step++) {
            if (!Double.isNaN(values[step])) {
                values[step] = Math.max(-LARGEST, Math.min(LARGEST, values[step]));
                double before = values[last < 0 ? step : last];
                for (int gap = last + 1; gap < step; gap++) {
                    values[gap] = before + (values[step] - before) * (gap - last) / (step - last);
                }
                last = step;
            }
        }
        Arrays.fill(values, last + 1, values.length, last < 0 ? 0 : values[last]);
    }

    /** The median number of steps. */
    public static int usualLength(List<double[][]> all) {
        return all.stream().mapToInt(series -> series[0].length).sorted().toArray()[all.size() / 2];
    }

    static double mean(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value;
        }
        return sum / values.length;
    }

    /** The mean distance of the values from {@code centre}. */
    static double spread(double[] values, double centre) {
        double sum = 0;
        for (double value : values) {
            sum += Math.abs(value - centre);
        }
        return sum / values.length;
    }

    /** For each channel, about how far it strays from a series' own mean; 1 where it never does. */
    static double[] channelSpreads(List<double[][]> all) {
        double[] spreads = new double[all.get(0).length];
        for (int channel = 0; channel < spreads.length; channel++) {
            double sum = 0;
            for (double[][] series : all) {
                sum += spread(series[channel], mean(series[channel]));
            }
            spreads[channel] = sum / all.size() > 1 / LARGEST ? coarse(sum / all.size()) : 1;
        }
        return spreads;
    }

    static double[] readSpreads(ModelInput in) {
        double[] spreads = in.readDoubles();
        ModelInput.require(
                spreads.length > 0
                        && spreads.length <= KernelCanvas.MAX_CHANNELS
                        && Arrays.stream(spreads).allMatch(spread -> spread > 0.5 / LARGEST && spread < 4 * LARGEST),
                "the scale of a channel is out of range");
        return spreads;
    }

    /** At most {@code count} of the series, evenly spread over the list. */
    public static List<double[][]> spreadOver(List<double[][]> all, int count) {
        return all.size() <= count
                ? all
                : IntStream.range(0, count)
                        .mapToObj(turn -> all.get((int) ((long) turn * all.size() / count)))
                        .toList();
    }

    /** The value to five binary digits, about 3%, so that a fitted number gives away no training row's own. */
    public static double coarse(double value) {
        double unit = Math.scalb(1.0, Math.getExponent(value) - 4);
        return Math.rint(value / unit) * unit;
    }

    /** The logarithm to base 2 of a positive number, to within 0.01, in plain arithmetic that every JDK repeats. */
    static double roughLog(double value) {
        long bits = Double.doubleToRawLongBits(value);
        double fraction = (bits & ((1L << 52) - 1)) * 0x1p-52;
        return Math.getExponent(value) + fraction + 0.3466 * fraction * (1 - fraction);
    }
}
