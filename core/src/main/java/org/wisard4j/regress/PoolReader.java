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

    /** For each discriminator; those of one bank share a predictor, and those of one mapping its addresses. */
    private final List<RowPredictor> rowPredictors = new ArrayList<>();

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
        for (int index = rowPredictors.size(); index < pool.size(); index++) {
            RegressionDiscriminator own = pool.get(index);
            if (sharesBank(index)) {
                rowPredictors.add(rowPredictors.get(index - 1));
            } else if (index > 0 && own.mapping().equals(pool.get(index - 1).mapping())) {
                rowPredictors.add(new RowPredictor(own.bank, rowPredictors.get(index - 1).addresses));
            } else {
                AddressRun addresses = new AddressRun(own.mapping(), recipe.base(), run);
                loader.accept(addresses);
                distinct.add(addresses);
                rowPredictors.add(new RowPredictor(own.bank, addresses));
            }
        }
        similarities = Arrays.copyOf(similarities, pool.size());
    }

    /** Fills {@link #similarities} for a row of the run, and returns the first of the most similar that has rows. */
    int compare(int row, Similarity rule) {
        int best = -1;
        for (int index = 0; index < similarities.length; index++) {
            RegressionDiscriminator own = pool.get(index);
            RowPredictor predictor = rowPredictors.get(index);
            if (!sharesBank(index)) {
                predictor.find(row, recipe.filter());
            }
            similarities[index] = predictor.similarity(own.lane, rule);
            best = own.rows > 0 && (best < 0 || similarities[index] > similarities[best]) ? index : best;
        }
        return best;
    }

    private boolean sharesBank(int index) {
        return index > 0 && pool.get(index).bank == pool.get(index - 1).bank;
    }

    RowPredictor predictor(int index) {
        return rowPredictors.get(index);
    }

    /** The run's addresses for a discriminator: see {@link #start}. */
    long[] addresses(int index) {
        return rowPredictors.get(index).addresses.values;
    }

    int start(int index, int row) {
        return row * pool.get(index).bank.tables.length;
    }
}
