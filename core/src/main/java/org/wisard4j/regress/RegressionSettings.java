package org.wisard4j.regress;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.wisard4j.internal.util.Checks;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.Wiring;

/**
 * The settings that both regression models have. Every one has a default, and they may be given in any order.
 *
 * @param <B> the builder itself
 */
public abstract class RegressionSettings<B extends RegressionSettings<B>> {
    int threads = Workers.allCores();

    private Wiring wiring = Wiring.random();
    private UnaryOperator<Wiring> sizes = UnaryOperator.identity();
    private @Nullable Mapping mapping;
    private int width;
    private int base = 2;
    private Mean mean = Mean.power(1);
    private int minZero;
    private int minOne;
    private boolean ignoreZero;
    private int steps;
    private @Nullable TargetGrid grid;
    private long seed = SeededRandom.DEFAULT_SEED;

    RegressionSettings() {}

    abstract B self();

    /** How many positions each RAM reads, from 1 to 1,024. The default is 16. */
    public B tupleSize(int size) {
        return adjust(rule -> rule.tupleSize(size));
    }

    /** How many RAMs there are. By default, as many as read each position once. */
    public B rams(int count) {
        return adjust(rule -> rule.rams(count));
    }

    /** Whether a last, short tuple is filled with random positions (the default) or dropped. */
    public B completeAddressing(boolean complete) {
        return adjust(rule -> rule.completeAddressing(complete));
    }

    private B adjust(UnaryOperator<Wiring> change) {
        UnaryOperator<Wiring> earlier = sizes;
        sizes = rule -> change.apply(earlier.apply(rule));
        return self();
    }

    /** How the mapping is drawn. The default is {@link Wiring#random}. */
    public B wiring(Wiring rule) {
        wiring = rule;
        return self();
    }

    /** An explicit mapping, in place of a drawn one. */
    public B mapping(Mapping explicit) {
        mapping = explicit;
        return self();
    }

    /**
     * The positions of a row. By default the first row decides.
     *
     * @throws IllegalArgumentException if it is below 1
     */
    public B width(int positions) {
        width = Checks.atLeast(1, positions, "the width");
        return self();
    }

    /** Rows hold digits below this, from 2 (the default) to 256. */
    public B base(int digits) {
        base = digits;
        return self();
    }

    /** The default is {@code Mean.power(1)}, the plain mean of the cells' values. */
    public B mean(Mean way) {
        mean = way;
        return self();
    }

    /** A RAM answers only if its address has at least this many zeros. */
    public B minZero(int zeros) {
        minZero = zeros;
        return self();
    }

    /** A RAM answers only if its address has at least this many ones. */
    public B minOne(int ones) {
        minOne = ones;
        return self();
    }

    /** The address of all zeros is stored but never answers. */
    public B ignoreZero(boolean ignore) {
        ignoreZero = ignore;
        return self();
    }

    /** How many times the sums are corrected by the errors on a batch, once it is learned. The default is 0. */
    public B steps(int count) {
        steps = count;
        return self();
    }

    /** Clips and rounds each target before it is learned, which makes sums exact. By default it is taken as it is. */
    public B targetGrid(TargetGrid value) {
        grid = value;
        return self();
    }

    /** Draws the mapping. The default is 1. */
    public B seed(long value) {
        seed = value;
        return self();
    }

    /**
     * How many threads a batch may use. The default is all cores.
     *
     * @throws IllegalArgumentException if the count is below 1
     */
    public B threads(int count) {
        threads = Workers.check(count);
        return self();
    }

    RegressionConfig recipe() {
        if (mapping != null && width > 0 && width != mapping.width()) {
            throw new IllegalArgumentException("the mapping is for rows of " + mapping.width() + ", not " + width);
        }
        Wiring rule = sizes.apply(wiring);
        Mapping fixed = mapping != null || width == 0 ? mapping : rule.draw(width, seed);
        return new RegressionConfig(
                rule, fixed, base, new AddressFilter(minZero, minOne, ignoreZero), mean, steps, seed, grid);
    }
}
