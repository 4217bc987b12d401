package org.wisard4j.encode.series;

import java.util.List;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/** How strongly each channel swings at each rate: the logarithm of its power in each band, over the whole series. */
public final class Rhythm implements SeriesFeatures {
    static final String KIND = "rhythm";

    /** More bands tell closer rates apart, and each costs a pass over the series. */
    private static final int MOST_BANDS = 48;

    private static final int MOST_FEATURES = 4096;

    /** A series cannot show rates that differ by less than a cycle or two over its length. */
    private static final int STEPS_PER_BAND = 4;

    private final FilterBank bank;

    private Rhythm(FilterBank bank) {
        this.bank = bank;
    }

    /** With bands that suit series like these. */
    public static Rhythm fit(List<double[][]> all) {
        int bands = Math.min(Signals.usualLength(all) / STEPS_PER_BAND, MOST_FEATURES / all.get(0).length);
        return new Rhythm(FilterBank.fit(all, Math.min(MOST_BANDS, bands)));
    }

    @Override
    public float[] of(double[][] series) {
        double[][] lines = bank.logPowers(series, 0, series[0].length, 1);
        float[] powers = new float[lines.length];
        for (int line = 0; line < lines.length; line++) {
            powers[line] = (float) lines[line][0];
        }
        return powers;
    }

    @Override
    public int channels() {
        return bank.spreads.length;
    }

    @Override
    public int count() {
        return bank.lines();
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        bank.write(out);
    }

    static Rhythm read(ModelInput in) {
        return new Rhythm(FilterBank.read(in));
    }

    @Override
    public String toString() {
        return "the rhythm in " + count() / channels() + " bands";
    }
}
