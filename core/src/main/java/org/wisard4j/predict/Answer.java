package org.wisard4j.predict;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.explain.Explanation.Weight;
import org.wisard4j.model.Calibration;
import org.wisard4j.model.Ranking;

/** What a {@link Predictor} says of one row: a label with probabilities, or a number. Immutable. */
public final class Answer {
    private final @Nullable Ranking ranking;
    private final Calibration calibration;
    private final double number;
    private final List<Weight> reasons;

    /** Worked out on first use, since many callers want only the label. */
    private volatile double @Nullable [] probabilities;

    Answer(@Nullable Ranking ranking, Calibration calibration, double number, List<Weight> reasons) {
        this.ranking = ranking;
        this.calibration = calibration;
        this.number = number;
        this.reasons = reasons;
    }

    /**
     * The class, the cluster's number, or a detector's {@code normal} or {@code anomaly}.
     *
     * @throws WisardException if the answer is a number
     */
    public String label() {
        return ranking().label();
    }

    /**
     * The probability that the {@link #label} is right.
     *
     * @throws WisardException if the answer is a number
     */
    public double probability() {
        return byIndex()[ranking().winner()];
    }

    /**
     * The probability of one class; 0 if the model does not know it.
     *
     * @throws WisardException if the answer is a number
     */
    public double probability(String label) {
        int index = ranking().labels().indexOf(label);
        return index < 0 ? 0 : byIndex()[index];
    }

    /**
     * Every class's probability: the answer's first, then the likeliest of the others.
     *
     * @throws WisardException if the answer is a number
     */
    public Map<String, Double> probabilities() {
        double[] values = byIndex();
        Map<String, Double> byName = new LinkedHashMap<>();
        new Ranking(ranking().labels(), values, ranking().winner(), 0, true)
                .entries()
                .forEach(entry -> byName.put(entry.label(), entry.score()));
        return Collections.unmodifiableMap(byName);
    }

    /**
     * A regressor's prediction.
     *
     * @throws WisardException if the answer is a label
     */
    public double number() {
        if (ranking != null) {
            throw new WisardException("this model answers with classes, not numbers");
        }
        return number;
    }

    /**
     * The columns or pixels that weighed most, heaviest first, if any were asked for. A weight above 0 speaks for the
     * label and one below for the runner-up. For a prediction it is in the target's unit, from the training mean.
     */
    public List<Weight> reasons() {
        return reasons;
    }

    /**
     * The model's own scores.
     *
     * @throws WisardException if the answer is a number
     */
    public Ranking ranking() {
        if (ranking == null) {
            throw new WisardException("this model answers with numbers, and has no classes");
        }
        return ranking;
    }

    private double[] byIndex() {
        double[] known = probabilities;
        if (known == null) {
            known = calibration.probabilities(ranking());
            probabilities = known;
        }
        return known;
    }

    /** Such as {@code banana (0.93), skin +2.10, grams +0.48}. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(
                ranking == null
                        ? String.valueOf(number)
                        : String.format(Locale.ROOT, "%s (%.2f)", label(), probability()));
        reasons.forEach(
                reason -> text.append(String.format(Locale.ROOT, ", %s %+.3g", reason.name(), reason.weight())));
        return text.toString();
    }
}
