package org.wisard4j.encode.series;

import java.util.Arrays;
import java.util.List;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/**
 * How the rhythm of a long series changes, as a word's does while it is spoken. The series is trimmed of silence and
 * cut into equal frames. The features are each band's power in each frame, then the {@link LocalShapes} of those.
 */
public final class Spectrogram implements SeriesFeatures {
    static final String KIND = "spectrogram";

    /** More bands and frames show more detail, which varies more between two takes of one sound. */
    private static final int BANDS = 32;

    private static final int FRAMES = 32;

    /** A frame needs about as many steps as there are bands. */
    private static final int SHORTEST = BANDS * FRAMES;

    private static final int MOST_CHANNELS = 8;

    /** The rows from which the thresholds of the shapes are drawn. */
    private static final int SAMPLE = 24;

    /** Silence is looked for in this many blocks, and is 30 dB below the loudest. Higher would cut off soft sounds. */
    private static final int BLOCKS = 64;

    private static final double QUIET = 1e-3;

    private final FilterBank bank;
    private final LocalShapes shapes;

    private Spectrogram(FilterBank bank, LocalShapes shapes) {
        this.bank = bank;
        this.shapes = shapes;
    }

    /** Whether series like these are long enough, and have few enough channels. */
    public static boolean suits(List<double[][]> all) {
        return Signals.usualLength(all) >= SHORTEST && all.get(0).length <= MOST_CHANNELS;
    }

    /** With about {@code shapes} local shapes, for series like these. */
    public static Spectrogram fit(List<double[][]> all, int shapes, long seed) {
        FilterBank bank = FilterBank.fit(all, BANDS);
        List<double[][]> some = Signals.spreadOver(all, SAMPLE).stream()
                .map(series -> picture(bank, series))
                .toList();
        return new Spectrogram(bank, LocalShapes.fit(some, shapes, true, seed));
    }

    private static double[][] picture(FilterBank bank, double[][] series) {
        long length = series[0].length;
        double[] energies = new double[(int) Math.min(BLOCKS, length)];
        for (int channel = 0; channel < series.length; channel++) {
            double level = Signals.mean(series[channel]);
            double scale = 1 / bank.spreads[channel];
            for (int block = 0, step = 0; block < energies.length; block++) {
                double energy = 0;
                for (int end = (int) ((block + 1) * length / energies.length); step < end; step++) {
                    double value = (series[channel][step] - level) * scale;
                    energy += value * value;
                }
                energies[block] += energy;
            }
        }
        double quiet = QUIET * Arrays.stream(energies).max().orElse(0);
        int from = 0;
        int to = energies.length;
        while (energies[from] < quiet) {
            from++;
        }
        while (energies[to - 1] < quiet) {
            to--;
        }
        return bank.logPowers(
                series, (int) (from * length / energies.length), (int) (to * length / energies.length), FRAMES);
    }

    @Override
    public float[] of(double[][] series) {
        double[][] picture = picture(bank, series);
        float[] features = new float[count()];
        int at = 0;
        for (double[] line : picture) {
            for (double power : line) {
                features[at++] = (float) power;
            }
        }
        System.arraycopy(shapes.of(picture), 0, features, at, shapes.count());
        return features;
    }

    @Override
    public int channels() {
        return bank.spreads.length;
    }

    @Override
    public int count() {
        return bank.lines() * FRAMES + shapes.count();
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        bank.write(out);
        shapes.write(out);
    }

    static Spectrogram read(ModelInput in) {
        Spectrogram read = new Spectrogram(FilterBank.read(in), LocalShapes.read(in));
        ModelInput.require(read.shapes.channels() == read.bank.lines(), "a spectrogram has the wrong number of bands");
        return read;
    }

    @Override
    public String toString() {
        return "a spectrogram";
    }
}
