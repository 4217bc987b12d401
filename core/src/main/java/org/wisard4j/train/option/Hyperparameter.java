package org.wisard4j.train.option;

import java.math.BigDecimal;
import java.util.Locale;
import org.wisard4j.multipass.WeightTables;

/** The settings of the multi-pass methods, with the values that each may have. See docs/best.md. */
public enum Hyperparameter {
    RAMS(true, 1, 1_000_000),
    TUPLE(true, 1, WeightTables.MAX_TUPLE_SIZE),
    BITS(true, 2, WeightTables.MAX_VOTE_BITS),
    CANDIDATES(true, 1, 4096),
    STEP(false, 0.001, 1),
    SMOOTHING(false, 0.001, 1e6),
    LEVELS(true, 0, 4096),
    SLANTS(true, 0, 4096),
    MIX(true, 2, 64),
    BAGS(true, 1, 256),
    WINDOW(true, 1, 64),
    SPREAD(true, 1, 16),
    SHIFT(true, 0, 16),
    WARP(false, 0, 0.5),
    MIRROR(true, 0, 1),
    VOTE(false, 0.001, 10),
    NOISE(false, 0, 5),
    ROWS(true, 0, Integer.MAX_VALUE),
    PRIOR(false, 0, 1),
    REFIT(true, 0, 1);

    private final boolean whole;
    private final double least;
    private final double most;

    Hyperparameter(boolean whole, double least, double most) {
        this.whole = whole;
        this.least = least;
        this.most = most;
    }

    /** Whether the setting may have this value. */
    public boolean allows(double value) {
        return value >= least && value <= most && (!whole || value == Math.rint(value));
    }

    public double parse(String text) {
        try {
            double value = Double.parseDouble(text);
            if (allows(value)) {
                return value;
            }
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(refusal(text), e);
        }
        throw new IllegalArgumentException(refusal(text));
    }

    private String refusal(String text) {
        return this + " must be a " + (whole ? "whole " : "") + "number from " + format(least) + " to " + format(most)
                + ", not '" + text + "'";
    }

    public static String format(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
