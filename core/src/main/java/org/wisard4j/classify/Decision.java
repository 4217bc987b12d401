package org.wisard4j.classify;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Checks;
import org.wisard4j.model.Backoff;

/**
 * A way to turn a row's counts into an answer. A class's <em>score at level b</em> is the number of its RAMs whose
 * count is above b. Where classes stay equal, a hash of the seed and the row draws one. Immutable.
 */
public final class Decision {
    /** The ways to decide, each described at its factory. */
    public enum Rule {
        /** See {@link Decision#bleaching(double)}. */
        BLEACHING,
        /** See {@link Decision#none}. */
        NONE,
        /** See {@link Decision#fixed}. */
        FIXED,
        /** See {@link Decision#best}. */
        BEST,
        /** See {@link Decision#weighted(Map)}. */
        WEIGHTED,
        /** See {@link Decision#share}. */
        SHARE,
        /** See {@link Decision#backoff(Backoff)}. */
        BACKOFF
    }

    private final Rule rule;
    private final double confidence;
    private final int level;
    private final SortedMap<String, double[]> weights = new TreeMap<>();

    private final @Nullable Backoff backoff;

    private Decision(Rule rule, double confidence, int level, Map<String, double[]> weights) {
        this(rule, confidence, level, weights, null);
    }

    private Decision(
            Rule rule, double confidence, int level, Map<String, double[]> weights, @Nullable Backoff backoff) {
        if (!(confidence > 0 && Double.isFinite(confidence))) {
            throw new IllegalArgumentException("the confidence must be above 0, not " + confidence);
        }

        weights.forEach((label, values) -> {
            if (!Arrays.stream(values).allMatch(value -> value >= 0 && Double.isFinite(value))) {
                throw new IllegalArgumentException("the weights of '" + label + "' must be finite and not negative");
            }
            this.weights.put(label, values.clone());
        });
        this.rule = rule;
        this.backoff = backoff;
        this.confidence = confidence;
        this.level = Checks.atLeast(0, level, "the bleaching level");
    }

    /** Raises the level until one class leads. The default. */
    public static Decision bleaching() {
        return bleaching(1);
    }

    /**
     * Raises the level until one class leads by {@code confidence}; failing that, takes the last level with a score.
     *
     * @throws IllegalArgumentException if the confidence is not a finite number above 0
     */
    public static Decision bleaching(double confidence) {
        return new Decision(Rule.BLEACHING, confidence, 0, Map.of());
    }

    /** The scores at level 0. */
    public static Decision none() {
        return new Decision(Rule.NONE, 1, 0, Map.of());
    }

    /**
     * The scores at one level. {@link Wisard#bestLevel} finds the best one on validation rows.
     *
     * @throws IllegalArgumentException if the level is negative
     */
    public static Decision fixed(int level) {
        return new Decision(Rule.FIXED, 1, level, Map.of());
    }

    /** The scores at the lowest level with the largest lead of first over second. */
    public static Decision best() {
        return new Decision(Rule.BEST, 1, 0, Map.of());
    }

    /**
     * Bleaching in which each RAM of each class adds its own weight. A class that is not listed has weights of 1.
     *
     * @throws IllegalArgumentException if a weight is negative or not finite
     */
    public static Decision weighted(Map<String, double[]> weights) {
        return weighted(weights, 1);
    }

    /**
     * Weighted bleaching that goes on until one class leads by {@code confidence}.
     *
     * @throws IllegalArgumentException if a weight is negative or not finite, or the confidence is not above 0
     */
    public static Decision weighted(Map<String, double[]> weights, double confidence) {
        return new Decision(Rule.WEIGHTED, confidence, 0, weights);
    }

    /** The scores at level 0; among equals, the class with the largest summed share of its cells' counts. */
    public static Decision share() {
        return new Decision(Rule.SHARE, 1, 0, Map.of());
    }

    /**
     * Reads class shares, not votes, and gives log odds. A class's score is the logarithm of its share of all rows,
     * plus, for each RAM, the RAM's weight times the logarithm of how much it raises that share over the RAM before it in
     * its chain. It is for a {@link Wisard} with one given mapping of bits, in which each tuple of a chain is the
     * beginning of the next. A trainer fits the weights, and decides tables this way by default.
     */
    public static Decision backoff(Backoff weights) {
        return new Decision(Rule.BACKOFF, 1, 0, Map.of(), weights);
    }

    /** The weights of {@link #backoff(Backoff)}; none for every other rule. */
    public Optional<Backoff> backoff() {
        return Optional.ofNullable(backoff);
    }

    /**
     * Reads what {@link #toString} writes, for every rule without weights: {@code share}, {@code fixed:3} and so on.
     *
     * @throws IllegalArgumentException if the text names no rule, or its number is out of range
     */
    public static Decision parse(String text) {
        String[] parts = text.toLowerCase(Locale.ROOT).split(":", 2);
        try {
            return switch (parts.length == 1 ? parts[0] : parts[0] + ":") {
                case "bleaching" -> bleaching();
                case "bleaching:" -> bleaching(Double.parseDouble(parts[1]));
                case "none" -> none();
                case "fixed:" -> fixed(Integer.parseInt(parts[1]));
                case "best" -> best();
                case "share" -> share();
                default -> throw new NumberFormatException();
            };
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(
                    "'" + text + "' is no way to decide; use bleaching[:CONFIDENCE], none, fixed:LEVEL, best or share",
                    e);
        }
    }

    /** Which way to decide this is. */
    public Rule rule() {
        return rule;
    }

    /** The level of {@link #fixed}; 0 for every other rule. */
    public int level() {
        return level;
    }

    /** The rule's name: bleaching, none, fixed, best, weighted, share or backoff. */
    public String name() {
        return rule.name().toLowerCase(Locale.ROOT);
    }

    /** The lead that ends bleaching. */
    public double confidence() {
        return confidence;
    }

    /** A copy of the weights of each class that has some. */
    public SortedMap<String, double[]> weights() {
        SortedMap<String, double[]> copy = new TreeMap<>();
        weights.forEach((label, values) -> copy.put(label, values.clone()));
        return copy;
    }

    /** The one level that decides every row, for the rules that have one. */
    public OptionalInt fixedLevel() {
        return rule == Rule.FIXED || rule == Rule.NONE ? OptionalInt.of(level) : OptionalInt.empty();
    }

    /** For the library itself: writes its part of a model file. */
    public void write(ModelOutput out) {
        out.writeString(rule.name());
        out.writeDouble(confidence);
        out.writeNumber(level);
        out.writeNumber(weights.size());
        weights.forEach((label, values) -> {
            out.writeString(label);
            out.writeDoubles(values);
        });
        if (backoff != null) {
            backoff.write(out);
        }
    }

    /** For the library itself: reads its part of a model file. */
    public static Decision read(ModelInput in) {
        Rule rule = in.readEnum(Rule.class);
        double confidence = in.readDouble();
        int level = in.readInt(Integer.MAX_VALUE);
        Map<String, double[]> weights = new TreeMap<>();
        for (int left = in.readCount(2); left > 0; left--) {
            weights.put(in.readString(), in.readDoubles());
        }
        return new Decision(rule, confidence, level, weights, rule == Rule.BACKOFF ? Backoff.read(in) : null);
    }

    @Override
    public String toString() {
        if (rule == Rule.FIXED) {
            return name() + ":" + level;
        }
        return confidence == 1
                ? name()
                : name() + ":"
                        + BigDecimal.valueOf(confidence).stripTrailingZeros().toPlainString();
    }
}
