package org.wisard4j.classify;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.wisard4j.classify.score.ScoringOptions;
import org.wisard4j.classify.store.ClassMappings;
import org.wisard4j.internal.util.Checks;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.Wiring;

/** The settings of a {@link Wisard}. Every one has a default, and they may be given in any order. */
public final class WisardBuilder {
    private Wiring wiring = Wiring.random();
    private UnaryOperator<Wiring> sizes = UnaryOperator.identity();
    private @Nullable Mapping mapping;
    private final SortedMap<String, Mapping> mappings = new TreeMap<>();
    private boolean mappingPerClass;
    private int width;
    private int base = 2;
    private Decision decision = Decision.bleaching();
    private boolean ignoreZero;
    private boolean balanced;
    private long seed = SeededRandom.DEFAULT_SEED;
    private int threads = Workers.allCores();

    WisardBuilder() {}

    /** How many positions each RAM reads, from 1 to 1,024. The default is 16. */
    public WisardBuilder tupleSize(int size) {
        return adjust(rule -> rule.tupleSize(size));
    }

    /** How many RAMs there are. By default, as many as read each position once. */
    public WisardBuilder rams(int count) {
        return adjust(rule -> rule.rams(count));
    }

    /** Whether a last, short tuple is filled with random positions (the default) or dropped. */
    public WisardBuilder completeAddressing(boolean complete) {
        return adjust(rule -> rule.completeAddressing(complete));
    }

    private WisardBuilder adjust(UnaryOperator<Wiring> change) {
        UnaryOperator<Wiring> earlier = sizes;
        sizes = rule -> change.apply(earlier.apply(rule));
        return this;
    }

    /** How the mapping is drawn. The default is {@link Wiring#random}. */
    public WisardBuilder wiring(Wiring rule) {
        wiring = rule;
        return this;
    }

    /** An explicit mapping for all classes, in place of a drawn one. */
    public WisardBuilder mapping(Mapping explicit) {
        mapping = explicit;
        return this;
    }

    /** Explicit mappings for some classes. Other classes get theirs as if these were not given. */
    public WisardBuilder mappings(Map<String, Mapping> byLabel) {
        mappings.putAll(byLabel);
        return this;
    }

    /** Draws a mapping for each class. Classifying then takes one look-up for each class, not one for all. */
    public WisardBuilder mappingPerClass(boolean perClass) {
        mappingPerClass = perClass;
        return this;
    }

    /**
     * The positions of a row. By default the first row decides.
     *
     * @throws IllegalArgumentException if it is below 1
     */
    public WisardBuilder width(int positions) {
        width = Checks.atLeast(1, positions, "the width");
        return this;
    }

    /** Rows hold digits below this, from 2 (the default) to 256. */
    public WisardBuilder base(int digits) {
        base = digits;
        return this;
    }

    /** How counts become an answer. The default is {@link Decision#bleaching()}. */
    public WisardBuilder decision(Decision way) {
        decision = way;
        return this;
    }

    /** Address 0 is stored but never adds to a score. */
    public WisardBuilder ignoreZero(boolean ignore) {
        ignoreZero = ignore;
        return this;
    }

    /** Scores each class as if it had been cut to the size of the smallest. */
    public WisardBuilder balanced(boolean balance) {
        balanced = balance;
        return this;
    }

    /** Draws the mapping and breaks ties. The default is 1. */
    public WisardBuilder seed(long value) {
        seed = value;
        return this;
    }

    /**
     * How many threads a batch may use. The default is all cores.
     *
     * @throws IllegalArgumentException if the count is below 1
     */
    public WisardBuilder threads(int count) {
        threads = Workers.check(count);
        return this;
    }

    /**
     * A model that has learned nothing.
     *
     * @throws IllegalArgumentException if a setting is out of range, or two contradict each other
     */
    public Wisard build() {
        if (mapping != null && mappingPerClass) {
            throw new IllegalArgumentException("give one mapping for all classes or ask for one per class, not both");
        }
        Wiring rule = sizes.apply(wiring);
        Mapping example = mapping != null || mappings.isEmpty() ? mapping : mappings.get(mappings.firstKey());
        int known = width > 0 || example == null ? width : example.width();
        Mapping shared = mapping != null || mappingPerClass || known == 0 ? mapping : rule.draw(known, seed);
        return new Wisard(
                new ClassMappings(known, rule, mappingPerClass, shared, new TreeMap<>(mappings)),
                new ScoringOptions(decision, ignoreZero, balanced, seed),
                base,
                threads);
    }
}
