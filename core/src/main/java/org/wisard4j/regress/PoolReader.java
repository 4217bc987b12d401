package org.wisard4j.regress;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.wisard4j.mapping.address.AddressRun;
import org.wisard4j.model.Similarity;

/** Compares rows, one at a time, with every discriminator of a pool that may grow meanwhile. For one thread. */
final class PoolReader {
    double[] similarities = new double[0];

    private final List<RegressionDiscriminator> pool;
    private final RegressionConfig recipe;
    private final int run;

    /** For each discriminator; those of one bank share a reading, and those of one mapping its addresses. */
    private final List<RowPredictor> readings = new ArrayList<>();

    private final List<AddressRun> distinct = new ArrayList<>();
    private Consumer<AddressRun> loader = addresses -> {};

    PoolReader(List<RegressionDiscriminator> pool, RegressionConfig recipe, int run) {
        this.pool = pool;
        this.recipe = recipe;
        this.run = run;
        catchUp();
    }

    /** Sets the run of rows that {@code load} addresses. */
    void load(Consumer<AddressRun> load) {
        loader = load;
        distinct.forEach(load);
    }

    /** Takes in the discriminators that the pool has gained. */
    void catchUp() {
        for (int index = readings.size(); index < pool.size(); index++) {
            RegressionDiscriminator own = pool.get(index);
            if (sharesBank(index)) {
                readings.add(readings.get(index - 1));
            } else if (index > 0 && own.mapping().equals(pool.get(index - 1).mapping())) {
                readings.add(new RowPredictor(own.bank, readings.get(index - 1).addresses));
            } else {
                AddressRun addresses = new AddressRun(own.mapping(), recipe.base(), run);
                loader.accept(addresses);
                distinct.add(addresses);
                readings.add(new RowPredictor(own.bank, addresses));
            }
        }
        similarities = Arrays.copyOf(similarities, pool.size());
    }

    /** Fills {@link #similarities} for a row of the run, and returns the first of the most similar that has rows. */
    int compare(int row, Similarity rule) {
        int best = -1;
        for (int index = 0; index < similarities.length; index++) {
            RegressionDiscriminator own = pool.get(index);
            RowPredictor reading = readings.get(index);
            if (!sharesBank(index)) {
                reading.find(row, recipe.filter());
            }
            similarities[index] = reading.similarity(own.lane, rule);
            best = own.rows > 0 && (best < 0 || similarities[index] > similarities[best]) ? index : best;
        }
        return best;
    }

    private boolean sharesBank(int index) {
        return index > 0 && pool.get(index).bank == pool.get(index - 1).bank;
    }

    RowPredictor reading(int index) {
        return readings.get(index);
    }

    /** The run's addresses for a discriminator: see {@link #start}. */
    long[] addresses(int index) {
        return readings.get(index).addresses.values;
    }

    int start(int index, int row) {
        return row * pool.get(index).bank.tables.length;
    }
}
