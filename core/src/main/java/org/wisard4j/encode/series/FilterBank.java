package org.wisard4j.encode.series;

import java.util.List;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/**
 * Band-pass filters that together cover all rates, from slow to one cycle in two steps. As on the mel scale, bands
 * below a knee are equally wide, and those above it widen with their rate. Each filter is two resonators in a row.
 */
final class FilterBank {
    private static final int MOST_BANDS = 256;

    /** In cycles a step. The knee follows the series' usual rate, so that most bands lie where they move. */
    private static final double LOWEST_KNEE = 0x1p-8;

    private static final double HIGHEST_KNEE = 0.25;

    /** A resonator's width, in distances between bands. Narrower tells rates apart better, and smears time. */
    private static final double WIDTH = 1.2;

    /** Power below this share of a channel's usual one counts as silence. */
    private static final double SILENCE = 1e-9;

    /** Keeps silence from decaying into subnormal numbers, which are slow. */
    private static final double HUM = 1e-130;

    final double[] spreads;
    private final double knee;
    private final double[] feedbacks;
    private final double[] dampings;
    private final double[] gains;

    /** The number of bands is even, since they are filtered in pairs. */
    private FilterBank(double[] spreads, double knee, int bands) {
        this.spreads = spreads;
        this.knee = knee;
        feedbacks = new double[bands];
        dampings = new double[bands];
        gains = new double[bands];
        double growth = StrictMath.log1p(0.5 / knee) / (bands + 0.5);
        for (int band = 0; band < bands; band++) {
            double rate = knee * StrictMath.expm1(growth * (band + 1));
            double width = StrictMath.tan(Math.PI * Math.min(0.25, WIDTH * growth * (rate + knee)));
            feedbacks[band] = 2 * StrictMath.cos(2 * Math.PI * rate) / (1 + width);
            dampings[band] = (1 - width) / (1 + width);
            gains[band] = StrictMath.pow(width / (1 + width), 4);
        }
    }

    /** Up to {@code bands} filters, and at least two, for series like these. */
    static FilterBank fit(List<double[][]> all, int bands) {
        double[] spreads = Signals.channelSpreads(all);
        double change = 0;
        for (double[][] series : all) {
            for (int channel = 0; channel < spreads.length; channel++) {
                double[] values = series[channel];
                double sum = 0;
                for (int step = 1; step < values.length; step++) {
                    sum += Math.abs(values[step] - values[step - 1]);
                }
                change += sum / spreads[channel] / values.length;
            }
        }
        // A slow wave changes by 2 pi times its rate, times its spread, at each step.
        double rate = change / all.size() / spreads.length / (2 * Math.PI);
        double knee = Signals.coarse(Math.max(LOWEST_KNEE, Math.min(HIGHEST_KNEE, rate)));
        return new FilterBank(spreads, knee, Math.max(2, bands - bands % 2));
    }

    /** The bands of all channels together. */
    int lines() {
        return spreads.length * gains.length;
    }

    /**
     * The logarithm of the mean power, by channel and band, then by frame. The steps from {@code from} up to {@code to}
     * are cut into equal frames.
     */
    double[][] logPowers(double[][] series, int from, int to, int frames) {
        double[][] lines = new double[lines()][frames];
        for (int channel = 0; channel < series.length; channel++) {
            double[] input = sharedZeros(series[channel], from, to, 1 / spreads[channel]);
            for (int band = 0, line = channel * gains.length; band < gains.length; band += 2, line += 2) {
                filterPair(input, band, lines[line], lines[line + 1]);
            }
        }
        return lines;
    }

    /** The part of the filters that all bands share, which removes the level and the fastest rate. */
    private static double[] sharedZeros(double[] values, int from, int to, double scale) {
        double[] input = new double[to - from];
        double level = Signals.mean(values);
        for (int step = from; step < to; step++) {
            double twoBack = step >= from + 2 ? values[step - 2] : level;
            double fourBack = step >= from + 4 ? values[step - 4] : level;
            double value = (values[step] - 2 * twoBack + fourBack) * scale;
            input[step - from] = Math.max(-Signals.LARGEST, Math.min(Signals.LARGEST, value)) + HUM;
        }
        return input;
    }

    /** Each step of a resonator waits for the one before, so a second band, b beside a, costs little more. */
    private void filterPair(double[] input, int band, double[] logsOfA, double[] logsOfB) {
        double feedbackA = feedbacks[band];
        double dampingA = dampings[band];
        double feedbackB = feedbacks[band + 1];
        double dampingB = dampings[band + 1];
        double innerA = 0;
        double innerABefore = 0;
        double outerA = 0;
        double outerABefore = 0;
        double innerB = 0;
        double innerBBefore = 0;
        double outerB = 0;
        double outerBBefore = 0;
        for (int frame = 0, start = 0; frame < logsOfA.length; frame++) {
            int end = (int) (((frame + 1L) * input.length + logsOfA.length - 1) / logsOfA.length);
            double energyA = 0;
            double energyB = 0;
            for (int step = start; step < end; step++) {
                double nextInnerA = input[step] - dampingA * innerABefore + feedbackA * innerA;
                double nextOuterA = nextInnerA - dampingA * outerABefore + feedbackA * outerA;
                double nextInnerB = input[step] - dampingB * innerBBefore + feedbackB * innerB;
                double nextOuterB = nextInnerB - dampingB * outerBBefore + feedbackB * outerB;
                innerABefore = innerA;
                innerA = nextInnerA;
                outerABefore = outerA;
                outerA = nextOuterA;
                innerBBefore = innerB;
                innerB = nextInnerB;
                outerBBefore = outerB;
                outerB = nextOuterB;
                energyA += outerA * outerA;
                energyB += outerB * outerB;
            }
            // With fewer steps than frames, an empty frame repeats the one before it.
            logsOfA[frame] = end > start ? logPower(energyA / (end - start), band) : logsOfA[frame - 1];
            logsOfB[frame] = end > start ? logPower(energyB / (end - start), band + 1) : logsOfB[frame - 1];
            start = end;
        }
    }

    private double logPower(double power, int band) {
        return Signals.roughLog(gains[band] * power + SILENCE);
    }

    void write(ModelOutput out) {
        out.writeDoubles(spreads);
        out.writeDouble(knee);
        out.writeNumber(gains.length / 2);
    }

    static FilterBank read(ModelInput in) {
        double[] spreads = Signals.readSpreads(in);
        double knee = in.readDouble();
        int bands = 2 * in.readInt(MOST_BANDS / 2);
        ModelInput.require(knee >= LOWEST_KNEE && knee <= HIGHEST_KNEE && bands > 0, "a filter bank is out of range");
        return new FilterBank(spreads, knee, bands);
    }
}
