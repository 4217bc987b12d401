package org.wisard4j.regress;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Checks;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.Wiring;
import org.wisard4j.memory.sums.SumBank;
import org.wisard4j.model.RowException;

/**
 * Everything about a regression model but its cells.
 *
 * @param mapping null until the first row gives the width
 * @param grid null if targets are learned as they come
 */
record RegressionConfig(
        Wiring wiring,
        @Nullable Mapping mapping,
        int base,
        AddressFilter filter,
        Mean mean,
        int steps,
        long seed,
        @Nullable TargetGrid grid) {
    /** Each step is a pass over the batch, so this bounds what a mistyped setting or a damaged file can cost. */
    static final int MAX_STEPS = 10_000;

    /** Squares of targets, and sums of those, stay finite. */
    static final double MAX_TARGET = 1e140;

    RegressionConfig {
        BitMatrix.checkBase(base);
        if (steps < 0 || steps > MAX_STEPS) {
            throw new IllegalArgumentException("steps must be from 0 to " + MAX_STEPS + ", not " + steps);
        }
        if (steps > 0 && !mean.takesNegatives()) {
            throw new IllegalArgumentException("steps can make a cell negative, for which the mean " + mean
                    + " is undefined; use simple, power:1, median or exponential");
        }
        if (mean.kind() == Mean.Kind.WEIGHTED
                && (steps > 0 || (mapping != null && mean.backoff().rams() != mapping.rams()))) {
            throw new IllegalArgumentException("a weighted mean needs a weight for each RAM, and takes no steps");
        }
        if (mapping != null) {
            filter.check(mapping, base);
        }
    }

    int width() {
        return mapping == null ? 0 : mapping.width();
    }

    /** Its mapping, or the one that it would draw for rows of this width. */
    Mapping mappingFor(int width) {
        return mapping != null ? mapping : wiring.draw(width, seed);
    }

    RegressionConfig with(Mapping fixed) {
        return new RegressionConfig(wiring, fixed, base, filter, mean, steps, seed, grid);
    }

    /** With another mean, which must suit the cells that there are. */
    RegressionConfig with(Mean other, Iterable<SumBank> banks) {
        RegressionConfig changed = new RegressionConfig(wiring, mapping, base, filter, other, steps, seed, grid);
        for (SumBank bank : banks) {
            if (!other.takesNegatives() && bank.hasNegativeSum()) {
                throw new WisardException(
                        "the model holds negative values, for which the mean " + other + " is undefined");
            }
        }
        return changed;
    }

    /** The targets as they are learned. It refuses a batch that a model with this recipe cannot learn. */
    double[] check(BitMatrix rows, double[] targets) {
        Checks.oneEach(rows.rows(), targets.length, "targets");
        rows.checkShape(mapping == null ? rows.width() : width(), base);
        for (int row = 0; row < targets.length; row++) {
            checkTarget(targets[row], row);
        }
        return grid == null ? targets : Arrays.stream(targets).map(grid::round).toArray();
    }

    double check(byte[] row, double target) {
        BitMatrix.checkRow(row, mapping == null ? row.length : width(), base);
        checkTarget(target, 0);
        return grid == null ? target : grid.round(target);
    }

    private void checkTarget(double target, int row) {
        if (Double.isNaN(target)) {
            throw new RowException(row, "the target is missing; fill it in or remove the row");
        }
        if (Math.abs(target) > MAX_TARGET) {
            throw new RowException(row, "the target is " + target + "; the limit is " + MAX_TARGET);
        }
        if (target < 0 && !mean.takesNegatives()) {
            throw new RowException(
                    row,
                    "the target is " + target + ", and the mean " + mean
                            + " is undefined for negative targets; use power:1 or median");
        }
    }

    void describe(Map<String, Object> facts) {
        facts.put("width", width());
        facts.put("base", base);
        if (mapping != null) {
            facts.put("tupleSize", mapping.tupleSize());
            facts.put("rams", mapping.rams());
        }
        facts.put("mean", mean.toString());
        facts.put("minZero", filter.minZero());
        facts.put("minOne", filter.minOne());
        facts.put("ignoreZero", filter.ignoreZero());
        facts.put("steps", steps);
        if (grid != null) {
            facts.put("targetRange", List.of(grid.low(), grid.high()));
        }
        facts.put("seed", seed);
    }

    void write(ModelOutput out) {
        wiring.write(out);
        out.writeBoolean(mapping != null);
        if (mapping != null) {
            mapping.write(out);
        }
        out.writeNumber(base);
        out.writeNumber(filter.minZero());
        out.writeNumber(filter.minOne());
        out.writeBoolean(filter.ignoreZero());
        mean.write(out);
        out.writeNumber(steps);
        out.writeNumber(seed);
        out.writeBoolean(grid != null);
        if (grid != null) {
            grid.write(out);
        }
    }

    static RegressionConfig read(ModelInput in) {
        return new RegressionConfig(
                Wiring.read(in),
                in.readBoolean() ? Mapping.read(in) : null,
                in.readInt(BitMatrix.MAX_BASE),
                new AddressFilter(in.readInt(Integer.MAX_VALUE), in.readInt(Integer.MAX_VALUE), in.readBoolean()),
                Mean.read(in),
                in.readInt(MAX_STEPS),
                in.readNumber(),
                in.version() > 1 && in.readBoolean() ? TargetGrid.read(in) : null);
    }
}
