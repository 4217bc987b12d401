package org.wisard4j.stream.adaptive;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.model.Contributions;

/** What an ensemble's RAMs say about one row. It is scratch space for one thread, and can be used for row after row. */
public abstract sealed class Reading permits ClassReading, NumberReading {
    /** As how many rows a coarser estimate counts. More steadies thin cells, and blurs what a single near row says. */
    static final float STRENGTH = 0.25f;

    final Ensemble ensemble;

    /** The row's address in each chain. */
    final int[] addresses;

    /** After {@link #compare}, for each RAM, how much more weight would have helped. */
    final double[] gradient;

    Reading(Ensemble ensemble) {
        this.ensemble = ensemble;
        this.addresses = new int[ensemble.chains.length];
        this.gradient = new double[addresses.length * Chain.RAMS];
    }

    final void address(long[] row) {
        for (int chain = 0; chain < addresses.length; chain++) {
            addresses[chain] = ensemble.chains[chain].tuple.address(row, 0);
        }
    }

    /** Fills the {@link #gradient} for the row that was read last, and returns how far off the reading was. */
    abstract double compare(double answer);

    /** Shares out each RAM's value among the fields that it tests. */
    final Contributions trace(IntToDoubleFunction valueOfRam, @Nullable String rival) {
        RowShape shape = ensemble.plan.shape();
        Contributions parts = new Contributions(shape.width(), rival);
        for (int index = 0; index < addresses.length; index++) {
            Chain chain = ensemble.chains[index];
            for (int level = 0; level < chain.rams.length; level++) {
                int[] positions = IntStream.of(chain.tuple.fields)
                        .limit(Chain.PREFIXES[level])
                        .map(shape::positionOf)
                        .toArray();
                parts.add(positions, valueOfRam.applyAsDouble(index * Chain.RAMS + level));
            }
        }
        return parts;
    }

    /** How much each RAM has swayed the latest answers. */
    public final Contributions overall() {
        return trace(ensemble.weights::sway, null);
    }
}
