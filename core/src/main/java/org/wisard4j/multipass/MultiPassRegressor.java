package org.wisard4j.multipass;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.model.Regressor;
import org.wisard4j.model.lookup.Lookups;

/** A regressor whose RAMs each add a correction, fitted to the errors that the RAMs before it left. */
public final class MultiPassRegressor extends MultiPassModel implements Regressor {
    /** Its name in a model file. */
    public static final String KIND = "multi-pass-regressor";

    /**
     * A model whose prediction is the tables' one output.
     *
     * @throws IllegalArgumentException if they have several
     */
    public MultiPassRegressor(WeightTables tables) {
        super(tables);
        if (tables.outputs() != 1) {
            throw new IllegalArgumentException("a regressor has one output, not " + tables.outputs());
        }
    }

    @Override
    public double[] predict(BitMatrix rows) {
        return scores(rows);
    }

    /** Every RAM has a vote at every address. */
    @Override
    public double[] coverage(BitMatrix rows) {
        rows.checkShape(width(), base());
        double[] all = new double[rows.rows()];
        Arrays.fill(all, 1);
        return all;
    }

    @Override
    public Explainer explainer() {
        return new VoteExplainer(tables, List.of());
    }

    @Override
    public Lookups lookups() {
        return tables.lookups(List.of());
    }

    @Override
    public Map<String, Object> describe() {
        return tables.describe();
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        tables.write(out);
    }

    /** For the library itself: reads its part of a model file. */
    public static MultiPassRegressor read(ModelInput in) {
        return new MultiPassRegressor(WeightTables.read(in));
    }
}
