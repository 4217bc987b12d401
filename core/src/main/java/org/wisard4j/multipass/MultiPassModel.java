package org.wisard4j.multipass;

import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.model.Explainable;
import org.wisard4j.model.Saturable;
import org.wisard4j.model.Saturation;
import org.wisard4j.model.lookup.Lookups;

/**
 * A model made of {@link WeightTables}. Each vote depends on all rows and on their order, so the model cannot learn
 * more, untrain or merge.
 */
public abstract sealed class MultiPassModel implements Explainable, Saturable, Lookups.Source
        permits MultiPassClassifier, MultiPassRegressor {
    final WeightTables tables;
    private int threads = Workers.allCores();

    MultiPassModel(WeightTables tables) {
        this.tables = tables;
    }

    final double[] scores(BitMatrix rows) {
        return tables.scores(rows, threads);
    }

    /** A cell is in use if it has a vote other than 0. */
    @Override
    public final List<Saturation> saturation() {
        int[] used = IntStream.range(0, tables.rams()).map(tables.cells::used).toArray();
        return List.of(new Saturation("", used, tables.tuples.mapping, 2));
    }

    @Override
    public final int width() {
        return tables.width();
    }

    @Override
    public final void threads(int count) {
        threads = Workers.check(count);
    }

    @Override
    public final long sizeInBytes() {
        return tables.sizeInBytes();
    }

    @Override
    public String toString() {
        return summary();
    }
}
