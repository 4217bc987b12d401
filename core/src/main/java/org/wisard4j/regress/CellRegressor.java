package org.wisard4j.regress;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.memory.sums.SumBank;
import org.wisard4j.model.Capability;
import org.wisard4j.model.Explainable;
import org.wisard4j.model.OnlineRegressor;
import org.wisard4j.model.Saturable;
import org.wisard4j.model.Saturation;

/** What {@link RegressionWisard} and {@link ClusRegressionWisard} have in common: cells with a count and a sum. */
public abstract sealed class CellRegressor implements Saturable, OnlineRegressor, Explainable
        permits RegressionWisard, ClusRegressionWisard {
    RegressionConfig recipe;
    int threads;

    CellRegressor(RegressionConfig recipe, int threads) {
        this.recipe = recipe;
        this.threads = threads;
    }

    /** Learns one row. It takes no {@link #steps}, which need a batch. */
    @Override
    public abstract void train(byte[] row, double target);

    /** Live views, in the order in which they were made. */
    public abstract List<RegressionDiscriminator> discriminators();

    /**
     * The share of the RAMs that answer.
     *
     * @throws WisardException if the model has learned nothing, or the row has another width or base
     */
    public double coverage(byte[] row) {
        return coverage(BitMatrix.of(new byte[][] {row}, base()))[0];
    }

    /** How the RAMs that answer make one prediction. */
    public Mean mean() {
        return recipe.mean();
    }

    /**
     * Changes the mean, which leaves the cells as they are. One that is undefined for them is refused.
     *
     * @throws WisardException if the cells hold negative values, for which it is undefined
     * @throws IllegalArgumentException if it does not suit the model's steps or RAMs
     */
    public void mean(Mean other) {
        recipe = recipe.with(other, banks());
    }

    /** How many zeros an address needs for its RAM to answer. */
    public int minZero() {
        return recipe.filter().minZero();
    }

    /** How many ones an address needs for its RAM to answer. */
    public int minOne() {
        return recipe.filter().minOne();
    }

    /** Whether the address of all zeros never answers. */
    public boolean ignoreZero() {
        return recipe.filter().ignoreZero();
    }

    /** How many times the sums are corrected by the errors on a batch. */
    public int steps() {
        return recipe.steps();
    }

    /** The seed that draws mappings. */
    public long seed() {
        return recipe.seed();
    }

    @Override
    public boolean learnsByBatch() {
        return steps() > 0;
    }

    @Override
    public int width() {
        return recipe.width();
    }

    @Override
    public int base() {
        return recipe.base();
    }

    @Override
    public void threads(int count) {
        threads = Workers.check(count);
    }

    @Override
    public long sizeInBytes() {
        return banks().stream().mapToLong(SumBank::sizeInBytes).sum();
    }

    @Override
    public Map<String, Object> describe() {
        Map<String, Object> facts = new LinkedHashMap<>();
        recipe.describe(facts);
        facts.put("rows", discriminators().stream().mapToLong(own -> own.rows).sum());
        facts.put("cells", banks().stream().mapToLong(SumBank::cells).sum());
        return facts;
    }

    @Override
    public List<Saturation> saturation() {
        return discriminators().stream().map(own -> own.saturation(base())).toList();
    }

    @Override
    public Explainer explainer() {
        return new CellExplainer(this);
    }

    /** The index of the discriminator that predicts the row. */
    int predictorOf(byte[] row) {
        return 0;
    }

    List<SumBank> banks() {
        return discriminators().stream().map(own -> own.bank).distinct().toList();
    }

    @Override
    public Optional<String> whyNot(Capability wish) {
        return steps() > 0 && wish != Capability.UPDATE
                ? Optional.of("after steps its cells are no plain sums of its rows; train one without steps for that")
                : OnlineRegressor.super.whyNot(wish);
    }

    static double[] errors(double[] targets, double[] predictions) {
        double[] errors = new double[targets.length];
        for (int row = 0; row < errors.length; row++) {
            errors[row] = targets[row] - predictions[row];
        }
        return errors;
    }

    @Override
    public String toString() {
        return summary();
    }
}
