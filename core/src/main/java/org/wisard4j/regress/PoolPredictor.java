package org.wisard4j.regress;

import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.address.AddressRun;
import org.wisard4j.model.Similarity;

/** A pool's predictions, with their coverage and the discriminator that made each. */
final class PoolPredictor {
    final double[] predictions;
    final double[] coverage;
    final int[] predictors;

    private final Pool pool;
    private final Mean mean;
    private final Similarity rule;

    private PoolPredictor(Pool pool, Mean mean, Similarity rule, int rows) {
        this.pool = pool;
        this.mean = mean;
        this.rule = rule;
        this.predictions = new double[rows];
        this.coverage = new double[rows];
        this.predictors = new int[rows];
    }

    static PoolPredictor of(Pool pool, RegressionConfig recipe, Similarity rule, byte[] row) {
        PoolPredictor forecast = new PoolPredictor(pool, recipe.mean(), rule, 1);
        PoolReader reader = new PoolReader(pool.members, recipe, 1);
        reader.load(addresses -> addresses.load(row));
        forecast.predict(reader, 0, 0);
        return forecast;
    }

    static PoolPredictor of(Pool pool, RegressionConfig recipe, Similarity rule, BitMatrix rows, int threads) {
        PoolPredictor forecast = new PoolPredictor(pool, recipe.mean(), rule, rows.rows());
        long addressesPerRow = pool.addressesPerRow();
        int run = AddressRun.runFor(rows.rows(), addressesPerRow);
        BatchPredictor.inRuns(rows, run, Workers.worthwhile(threads, rows.rows() * addressesPerRow), () -> {
            PoolReader reader = new PoolReader(pool.members, recipe, run);
            return (first, count) -> {
                reader.load(addresses -> addresses.load(rows, first, count));
                for (int row = 0; row < count; row++) {
                    forecast.predict(reader, row, first + row);
                }
            };
        });
        return forecast;
    }

    private void predict(PoolReader reader, int rowOfRun, int row) {
        int best = reader.compare(rowOfRun, rule);
        RegressionDiscriminator own = pool.members.get(best);
        RowPredictor predictor = reader.predictor(best);
        double prediction = predictor.predict(own, mean, Double.NaN);
        predictions[row] = predictor.answers > 0 ? prediction : pool.targetMean();
        coverage[row] = (double) predictor.answers / own.bank.tables.length;
        predictors[row] = best;
    }
}
