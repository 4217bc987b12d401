package org.wisard4j.regress;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.model.Backoff;

/**
 * How the RAMs that answer make one prediction. Each has a count c and a sum s, and so a value m = s / c. Immutable.
 *
 * <pre>{@code
 * model.mean(Mean.median());
 * }</pre>
 */
public final class Mean {
    /** The spellings that {@link #parse} reads. */
    public static final String FORMS =
            "simple, power:P, median, harmonic, harmonic-power:P, geometric, exponential or logistic:B1:B2:G";

    /** The families of means. */
    public enum Kind {
        /** See {@link Mean#simple}. */
        SIMPLE,
        /** See {@link Mean#power}. */
        POWER,
        /** See {@link Mean#median}. */
        MEDIAN,
        /** See {@link Mean#harmonic}. */
        HARMONIC,
        /** See {@link Mean#harmonicPower}. */
        HARMONIC_POWER,
        /** See {@link Mean#geometric}. */
        GEOMETRIC,
        /** See {@link Mean#exponential}. */
        EXPONENTIAL,
        /** See {@link Mean#logistic}. */
        LOGISTIC,

        /** See {@link Mean#weighted}. */
        WEIGHTED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private final Kind kind;
    private final double[] parameters;
    private final @Nullable Backoff backoff;

    private Mean(Kind kind, double... parameters) {
        this(kind, parameters, kind == Kind.WEIGHTED ? BackoffChains.parse(parameters) : null);
    }

    private Mean(Kind kind, double[] parameters, @Nullable Backoff backoff) {
        boolean power = kind == Kind.POWER || kind == Kind.HARMONIC_POWER;
        if (kind == Kind.WEIGHTED
                ? parameters.length == 0
                : parameters.length != (power ? 1 : kind == Kind.LOGISTIC ? 3 : 0)) {
            throw new IllegalArgumentException("the mean " + kind + " has the wrong parameters; use " + FORMS);
        }
        if (!Arrays.stream(parameters).allMatch(Double::isFinite) || (power && parameters[0] <= 0)) {
            throw new IllegalArgumentException("a mean's parameters must be finite, and a power above 0");
        }
        this.kind = kind;
        this.parameters = parameters;
        this.backoff = backoff;
    }

    /** sum(s) / sum(c), in which a cell counts by its rows. */
    public static Mean simple() {
        return new Mean(Kind.SIMPLE);
    }

    /**
     * (mean of m^p)^(1/p). With p = 1 it is the plain mean of m, and takes negative targets.
     *
     * @throws IllegalArgumentException if the power is not a finite number above 0
     */
    public static Mean power(double p) {
        return new Mean(Kind.POWER, p);
    }

    /** The middle value of m, which a few wild cells cannot move. */
    public static Mean median() {
        return new Mean(Kind.MEDIAN);
    }

    /** k / sum(1/m), over the k values that are not 0. */
    public static Mean harmonic() {
        return new Mean(Kind.HARMONIC);
    }

    /**
     * (k / sum(1/m^p))^(1/p), over the k values that are not 0.
     *
     * @throws IllegalArgumentException if the power is not a finite number above 0
     */
    public static Mean harmonicPower(double p) {
        return new Mean(Kind.HARMONIC_POWER, p);
    }

    /** exp(mean of ln m), over the values that are not 0. */
    public static Mean geometric() {
        return new Mean(Kind.GEOMETRIC);
    }

    /** ln(mean of e^m). */
    public static Mean exponential() {
        return new Mean(Kind.EXPONENTIAL);
    }

    /**
     * 1 / (1 + exp(-(b1 * mean of m + b2 * coverage + g))).
     *
     * @throws IllegalArgumentException if a parameter is not finite
     */
    public static Mean logistic(double b1, double b2, double g) {
        return new Mean(Kind.LOGISTIC, b1, b2, g);
    }

    /**
     * The training mean t, plus the sum over all RAMs of weight * (estimate - t). A RAM's estimate backs off to the one
     * before it in its chain, or to t. Where no target was negative, no prediction is.
     */
    public static Mean weighted(Backoff weights) {
        return new Mean(Kind.WEIGHTED, BackoffChains.flatten(weights), weights);
    }

    /**
     * The same with each array holding one chain's weights, and a coarser estimate counted as one row.
     *
     * @throws IllegalArgumentException if a chain is empty, or a weight is not finite
     */
    public static Mean weighted(double[]... chains) {
        return weighted(Backoff.of(1, chains));
    }

    /**
     * One of {@link #FORMS}.
     *
     * @throws IllegalArgumentException if the text has another form, or a parameter is out of range
     */
    public static Mean parse(String text) {
        String[] words = text.strip().toUpperCase(Locale.ROOT).replace('_', '-').split(":", -1);
        Kind kind;
        double[] parameters;
        try {
            kind = Kind.valueOf(words[0].replace('-', '_'));
            parameters = Arrays.stream(words)
                    .skip(1)
                    .mapToDouble(Double::parseDouble)
                    .toArray();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("'" + text + "' is no mean; use " + FORMS, e);
        }
        return new Mean(kind, parameters);
    }

    /** Its family. */
    public Kind kind() {
        return kind;
    }

    /** A copy of the arguments that its factory was given; for a weighted mean, each chain's length and weights. */
    public double[] parameters() {
        return parameters.clone();
    }

    /** Whether it is defined for values below 0. */
    public boolean takesNegatives() {
        return isSummed() || kind == Kind.WEIGHTED || kind == Kind.MEDIAN || kind == Kind.EXPONENTIAL;
    }

    /** The weights of a weighted mean. */
    Backoff backoff() {
        return Objects.requireNonNull(backoff);
    }

    /** Whether two running sums are all that it needs. */
    boolean isSummed() {
        return kind == Kind.SIMPLE || kind == Kind.LOGISTIC || (kind == Kind.POWER && parameters[0] == 1);
    }

    boolean needsAllValues() {
        return !isSummed() && kind != Kind.WEIGHTED;
    }

    /** The plain or logistic mean, from sum(m) and k. */
    double ofSums(double total, int answers, int rams) {
        double mean = total / answers;
        return kind == Kind.LOGISTIC
                ? 1 / (1 + StrictMath.exp(-(parameters[0] * mean + parameters[1] * answers / rams + parameters[2])))
                : mean;
    }

    /** From the first {@code count} values, which it may reorder. */
    double ofValues(double[] values, int count) {
        return switch (kind) {
            case POWER -> Averages.power(values, count, parameters[0]);
            case MEDIAN -> Averages.median(values, count);
            case HARMONIC -> Averages.harmonic(values, count, 1);
            case HARMONIC_POWER -> Averages.harmonic(values, count, parameters[0]);
            case GEOMETRIC -> Averages.geometric(values, count);
            case EXPONENTIAL -> Averages.exponential(values, count);
            case SIMPLE, LOGISTIC, WEIGHTED -> throw new IllegalStateException(kind + " needs more than values");
        };
    }

    void write(ModelOutput out) {
        out.writeString(kind.name());
        if (backoff != null) {
            backoff.write(out);
        } else {
            out.writeDoubles(parameters);
        }
    }

    static Mean read(ModelInput in) {
        Kind kind = in.readEnum(Kind.class);
        return kind == Kind.WEIGHTED && in.version() > 1
                ? weighted(Backoff.read(in))
                : new Mean(kind, in.readDoubles());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Mean that
                && kind == that.kind
                && Arrays.equals(parameters, that.parameters)
                && Objects.equals(backoff, that.backoff);
    }

    @Override
    public int hashCode() {
        return kind.name().hashCode() * 31 + Arrays.hashCode(parameters);
    }

    /** What {@link #parse} reads; a weighted mean gives only its name. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(kind.toString());
        for (double parameter : kind == Kind.WEIGHTED ? new double[0] : parameters) {
            text.append(':')
                    .append(BigDecimal.valueOf(parameter).stripTrailingZeros().toPlainString());
        }
        return text.toString();
    }
}
