package org.wisard4j.train.series;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.CanvasOptions;
import org.wisard4j.encode.CanvasOptions.Motion;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.EncoderSpec;
import org.wisard4j.encode.KernelCanvas;
import org.wisard4j.encode.SeriesEncoder;
import org.wisard4j.evaluate.split.Splitter;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.table.SeriesColumn;
import org.wisard4j.table.Table;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.option.Options;

/**
 * Chooses among canvases, local shapes and rhythm for a series column, where {@link SumSearch} does not apply. It goes
 * by how well each training row's nearest other rows agree with it, which is what a WiSARD of any tuple size rests on.
 * It takes a few, since few rows cannot tell the best from the next, and their bits add to each other.
 */
public final class CanvasSearch {
    private static final int KERNELS = 1024;
    private static final int ENCODERS = 3;
    private static final double FINE = 0.012;
    private static final double COARSE = 0.04;
    private static final int MOST_ROWS = 500;
    private static final int FEWEST_ROWS = 80;

    /** How many points of up to eight channels a trial should paint. */
    private static final int POINTS = 30_000;

    /** The say of the nearest row, the second nearest, and so on. */
    private static final double[] SAYS = {0.4, 0.27, 0.17, 0.1, 0.06};

    private final Examples examples;
    private final Options options;

    private record Setting(boolean global, Motion motion, boolean time, double activation) {}

    /** A way to fit an encoder, and how many of its bits differ between each two rows. */
    private static final class Trial {
        final Function<Table, Encoder> fitter;
        final int[][] distances;

        Trial(Function<Table, Encoder> fitter, int[][] distances) {
            this.fitter = fitter;
            this.distances = distances;
        }
    }

    private CanvasSearch(Examples examples, Options options) {
        this.examples = examples;
        this.options = options;
    }

    /** Fits a spec to labelled rows, with chosen encoders for each series unless it names one. */
    public static Encoder fit(EncoderSpec spec, Examples examples, Options options) {
        return spec.orForSeries(series -> choose(new Examples(series, examples.answers(), examples.allRows()), options))
                .fit((examples.hasTooManyCategories() ? examples.unreserved() : examples).inputs());
    }

    private static List<Encoder> choose(Examples all, Options options) {
        SeriesColumn column = (SeriesColumn) all.inputs().column(0);
        int[] present = IntStream.range(0, all.rows())
                .filter(row ->
                        !column.isMissing(row) && !all.answers().column(0).isMissing(row))
                .toArray();
        CanvasSearch search = new CanvasSearch(
                present.length == 0 ? all : all.select(present).atMost(rowsFor(column, present)), options);
        return search.run().stream()
                .map(trial -> trial.fitter.apply(all.inputs()))
                .toList();
    }

    private static int rowsFor(SeriesColumn column, int[] present) {
        long points = IntStream.of(present)
                .mapToObj(column::get)
                .mapToLong(sequence -> (long) sequence[0].length * (1 + sequence.length / 8))
                .sum();
        return (int) Math.max(FEWEST_ROWS, Math.min(MOST_ROWS, (long) POINTS * present.length / points));
    }

    private List<Trial> run() {
        List<Setting> settings = new ArrayList<>();
        for (boolean time : new boolean[] {true, false}) {
            for (Motion motion : List.of(Motion.SLOPE, Motion.DIRECTION, Motion.NONE)) {
                settings.add(new Setting(true, motion, time, FINE));
                settings.add(new Setting(false, motion, time, FINE));
            }
        }
        List<Trial> fine = tryAll(settings.stream().map(this::canvasOf).toList());
        List<Trial> trials = ranked(fine, List.of());
        List<Function<Table, Encoder>> more = new ArrayList<>();
        for (Trial trial : trials.subList(0, ENCODERS)) {
            Setting best = settings.get(fine.indexOf(trial));
            more.add(canvasOf(new Setting(best.global, best.motion, best.time, COARSE)));
        }
        for (int turn = 0; turn < ENCODERS; turn++) {
            long seed = options.seed() + turn;
            more.add(series -> SeriesEncoder.shapes(series, KERNELS, seed));
            more.add(series -> SeriesEncoder.rhythm(series, KERNELS, seed));
        }
        trials.addAll(tryAll(more));
        List<Trial> chosen = new ArrayList<>();
        while (chosen.size() < ENCODERS) {
            trials = ranked(trials, chosen);
            chosen.add(trials.remove(0));
        }
        return chosen;
    }

    /** The best first, each judged together with those already chosen. */
    private List<Trial> ranked(List<Trial> trials, List<Trial> chosen) {
        double[] scores = new double[trials.size()];
        Workers.forEach(options.threads(), scores.length, index -> {
            List<Trial> together = new ArrayList<>(chosen);
            together.add(trials.get(index));
            scores[index] = score(together);
        });
        return new ArrayList<>(IntStream.range(0, scores.length)
                .boxed()
                .sorted(Comparator.comparingDouble(index -> -scores[index]))
                .map(trials::get)
                .toList());
    }

    private List<Trial> tryAll(List<Function<Table, Encoder>> fitters) {
        Trial[] trials = new Trial[fitters.size()];
        Workers.forEach(options.threads(), trials.length, index -> {
            Table series = examples.inputs();
            BitMatrix bits = fitters.get(index).apply(series).encode(series);
            trials[index] = new Trial(fitters.get(index), distances(bits));
        });
        return List.of(trials);
    }

    private Function<Table, Encoder> canvasOf(Setting setting) {
        CanvasOptions canvas = KernelCanvas.withKernels(KERNELS)
                .activation(setting.activation)
                .bitsPerKernel(1)
                .motion(setting.motion)
                .time(setting.time)
                .standardiseByTraining(setting.global)
                .kernelsFromData(true)
                .seed(options.seed() + (setting.activation == FINE ? 0 : 1));
        return canvas::fit;
    }

    private static int[][] distances(BitMatrix bits) {
        long[][] rows = new long[bits.rows()][KERNELS / Long.SIZE];
        int[][] distances = new int[rows.length][rows.length];
        for (int row = 0; row < rows.length; row++) {
            for (int position = 0; position < KERNELS; position++) {
                rows[row][position / Long.SIZE] |= (long) bits.bit(position, row) << position;
            }
            for (int other = 0; other < row; other++) {
                distances[row][other] = differingBits(rows[row], rows[other]);
                distances[other][row] = distances[row][other];
            }
        }
        return distances;
    }

    private static int differingBits(long[] one, long[] other) {
        int count = 0;
        for (int word = 0; word < one.length; word++) {
            count += Long.bitCount(one[word] ^ other[word]);
        }
        return count;
    }

    /** Less than 0 by how far the rows' neighbours are from their labels or targets. */
    private double score(List<Trial> together) {
        boolean numbers = examples.hasNumbers();
        double[] targets = numbers ? examples.targets() : new double[0];
        int[] classes =
                numbers ? new int[0] : Splitter.strataOf(examples.answers().column(0));
        double score = 0;
        for (int row = 0; row < examples.rows(); row++) {
            int[] nearest = nearest(row, together);
            for (int rank = 0; rank < nearest.length; rank++) {
                int other = nearest[rank];
                score -= SAYS[rank]
                        * (numbers ? Math.abs(targets[row] - targets[other]) : classes[row] == classes[other] ? 0 : 1);
            }
        }
        return score;
    }

    /** Equals are taken in a scrambled order, since rows are often sorted by label. */
    private int[] nearest(int row, List<Trial> together) {
        int[] distances = new int[examples.rows()];
        for (Trial trial : together) {
            for (int other = 0; other < distances.length; other++) {
                distances[other] += trial.distances[row][other];
            }
        }
        long[] keys = new long[Math.min(SAYS.length, distances.length - 1)];
        Arrays.fill(keys, Long.MAX_VALUE);
        for (int other = 0; other < distances.length; other++) {
            long key = (long) distances[other] << 48 | (Hashes.mix(other + 1L) >>> 48) << 32 | other;
            if (other != row && key < keys[keys.length - 1]) {
                keys[keys.length - 1] = key;
                Arrays.sort(keys);
            }
        }
        return Arrays.stream(keys).mapToInt(key -> (int) key).toArray();
    }
}
