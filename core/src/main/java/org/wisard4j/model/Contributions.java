package org.wisard4j.model;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What each RAM adds to an answer, and the same shared out among the positions that the RAMs read. */
public final class Contributions {
    private final double[] byPosition;
    private final @Nullable String rival;
    private double[] byRam = new double[64];
    private int rams;

    /** For models to call, with the class that the answer is compared with, if there is one. */
    public Contributions(int width, @Nullable String rival) {
        this.byPosition = new double[width];
        this.rival = rival;
    }

    /** Adds a RAM whose positions all have an equal part in its value. */
    public void add(int[] tuple, double value) {
        add(tuple, value, new double[tuple.length]);
    }

    /**
     * Adds a RAM.
     *
     * @param relevance for each place of the tuple, how much it has to do with the value: 0 or more, in any unit. If all
     *     are 0, the places share equally.
     */
    public void add(int[] tuple, double value, double[] relevance) {
        if (rams == byRam.length) {
            byRam = Arrays.copyOf(byRam, 2 * rams);
        }
        byRam[rams++] = value;
        double all = 0;
        for (double each : relevance) {
            all += each;
        }
        for (int place = 0; place < tuple.length; place++) {
            byPosition[tuple[place]] += all > 0 ? value * relevance[place] / all : value / tuple.length;
        }
    }

    /** Adds a RAM whose value is the sum of its positions' weights. */
    public void addWeighted(int[] tuple, double[] weightByPosition) {
        double[] own = IntStream.of(tuple)
                .mapToDouble(position -> weightByPosition[position])
                .toArray();
        add(tuple, DoubleStream.of(own).sum(), own);
    }

    /** The class that the answer is compared with; null for a regressor, or a model of one class. */
    public @Nullable String rival() {
        return rival;
    }

    /** Each RAM's part, in the order in which they were added. */
    public double[] byRam() {
        return Arrays.copyOf(byRam, rams);
    }

    /** These add up to the same as {@link #byRam}. */
    public double[] byPosition() {
        return byPosition.clone();
    }
}
