package org.wisard4j.pipeline;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.model.Calibration;
import org.wisard4j.model.Model;
import org.wisard4j.model.Ranking;
import org.wisard4j.model.Task;
import org.wisard4j.table.text.Values;

/**
 * How much each class matters, for any classifier in a pipeline. Immutable.
 *
 * <pre>{@code
 * pipeline.classWeights(ClassWeights.of(Map.of("fraud", 20.0)));
 * pipeline.classWeights(ClassWeights.NONE.withThreshold("fraud", 0.05));
 * }</pre>
 *
 * <p>A weight multiplies its class's probability, as if each of its rows had been learned so many times, and the answer
 * is then the likeliest class. A threshold leaves the probabilities alone, and gives the answer to its class exactly when
 * that class's probability reaches it. Neither touches a cell. A class that is not named weighs 1, and a name with no
 * class does nothing, so classes may come and go.
 */
public final class ClassWeights {
    /** Changes no answer. */
    public static final ClassWeights NONE = new ClassWeights(false, Map.of(), Map.of());

    /** Each class weighs one over its number of rows, which follows updates, untraining and merges. */
    public static final ClassWeights BALANCED = new ClassWeights(true, Map.of(), Map.of());

    /** A label may hold commas and equals signs, so a pair ends only after a number. */
    private static final Pattern PAIR =
            Pattern.compile("\\G(.+?)= *([-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?) *(?:,|$)");

    private final boolean balanced;
    private final SortedMap<String, Double> weights = new TreeMap<>();

    /** Has one class at most. */
    private final SortedMap<String, Double> threshold = new TreeMap<>();

    private ClassWeights(boolean balanced, Map<String, Double> weights, Map<String, Double> threshold) {
        this.balanced = balanced;
        weights.forEach((label, weight) -> {
            if (!(weight >= 0 && Double.isFinite(weight))) {
                throw new IllegalArgumentException(
                        "the weight of " + Values.quote(label) + " must be a number from 0 up, not " + weight);
            }
            this.weights.put(Values.category(label), weight);
        });
        threshold.forEach((label, probability) -> {
            if (!(probability > 0 && probability < 1)) {
                throw new IllegalArgumentException(
                        "a decision threshold must be above 0 and below 1, not " + probability);
            }
            this.threshold.put(Values.category(label), probability);
        });
    }

    /**
     * These weights, by label.
     *
     * @throws IllegalArgumentException if one is negative or not finite
     */
    public static ClassWeights of(Map<String, Double> weights) {
        return new ClassWeights(false, weights, Map.of());
    }

    /**
     * From {@code balanced}, {@code none}, or pairs such as {@code fraud=20,unsure=2}.
     *
     * @throws IllegalArgumentException if the text is none of those, or a weight is negative
     */
    public static ClassWeights parse(String text) {
        return text.equalsIgnoreCase("balanced")
                ? BALANCED
                : of(pairs(text, "`classWeight` takes balanced, none, or classes and weights as in yes=5,maybe=2"));
    }

    /**
     * A threshold alone, from {@code none} or one pair such as {@code fraud=0.05}.
     *
     * @throws IllegalArgumentException if the text is neither, or the probability is not between 0 and 1
     */
    public static ClassWeights parseThreshold(String text) {
        String usage = "`decisionThreshold` takes none, or one class and a probability as in yes=0.2";
        Map<String, Double> pairs = pairs(text, usage);
        if (pairs.size() > 1) {
            throw new IllegalArgumentException(usage + ", not " + Values.quote(text));
        }
        return new ClassWeights(false, Map.of(), pairs);
    }

    private static Map<String, Double> pairs(String text, String usage) {
        Map<String, Double> pairs = new LinkedHashMap<>();
        int end = 0;
        for (Matcher pair = PAIR.matcher(text); pair.find(); end = pair.end()) {
            if (pairs.put(Values.category(pair.group(1)), Double.valueOf(pair.group(2))) != null) {
                throw new IllegalArgumentException("the class " + Values.quote(pair.group(1)) + " is named twice");
            }
        }
        if ((end == 0 || end < text.length()) && !text.equalsIgnoreCase("none")) {
            throw new IllegalArgumentException(usage + ", not " + Values.quote(text));
        }
        return pairs;
    }

    /**
     * These weights, with a class that is the answer exactly when its probability is at least this.
     *
     * @throws IllegalArgumentException unless the probability is above 0 and below 1
     */
    public ClassWeights withThreshold(String label, double probability) {
        return new ClassWeights(balanced, weights, Map.of(label, probability));
    }

    /** These weights, with the threshold of others, or none if they have none. */
    public ClassWeights withThresholdOf(ClassWeights others) {
        return new ClassWeights(balanced, weights, others.threshold);
    }

    /** Whether there is neither a weight nor a threshold. */
    public boolean isNone() {
        return equals(NONE);
    }

    /**
     * For the library itself: refuses to export a model that has weights.
     *
     * @throws WisardException if there is a weight or a threshold
     */
    public void requireNone() {
        if (!isNone()) {
            throw new WisardException("an exported model has no probabilities to weigh, and would answer differently;"
                    + " first set `classWeight=none` and `decisionThreshold=none`");
        }
    }

    /** For the library itself: the weights that a model has now, by name, for one that keeps no sizes of classes. */
    public ClassWeights asFor(Model model) {
        return balanced ? new ClassWeights(false, balancing(classSizes(model)), threshold) : this;
    }

    private static Map<String, Double> balancing(Map<?, ?> classSizes) {
        double meanSize = classSizes.values().stream()
                .mapToLong(rows -> ((Number) rows).longValue())
                .average()
                .orElse(0);
        Map<String, Double> weights = new HashMap<>();
        classSizes.forEach((label, rows) ->
                weights.put((String) label, meanSize / Math.max(1, ((Number) rows).longValue())));
        return weights;
    }

    private static Map<?, ?> classSizes(Model model) {
        if (model.describe().get("classes") instanceof Map<?, ?> sizes) {
            return sizes;
        }
        throw new IllegalArgumentException(
                "a " + model.kind() + " model keeps no sizes of its classes to balance; give each its weight");
    }

    /** Returns these weights if they can apply to the model. */
    ClassWeights checkedFor(Model model) {
        if (!isNone() && model.task() != Task.CLASSIFY) {
            throw new IllegalArgumentException(
                    "class weights and a decision threshold are for the task classify, not " + model.task());
        }
        if (balanced) {
            classSizes(model);
        }
        return this;
    }

    /**
     * For the library itself: catches a misspelt label. As in scikit-learn, weights may name further classes if they name all of these.
     *
     * @throws IllegalArgumentException if a label is not among the classes, unless those are fewer than two so far
     */
    public void requireAmong(List<String> classes) {
        if (classes.size() < 2) {
            return;
        }
        for (String label : weights.keySet().containsAll(classes) ? List.<String>of() : weights.keySet()) {
            requireAmong(classes, label, "`classWeight`");
        }
        threshold.keySet().forEach(label -> requireAmong(classes, label, "`decisionThreshold`"));
    }

    private static void requireAmong(List<String> classes, String label, String option) {
        if (!classes.contains(label)) {
            List<String> few = classes.stream().limit(10).map(Values::quote).toList();
            throw new IllegalArgumentException("the class " + Values.quote(label) + " of " + option + " is not among "
                    + String.join(", ", few) + (few.size() < classes.size() ? " and the rest" : ""));
        }
    }

    /** A model's own rankings, with the answers and probabilities that these weights give them. */
    List<Ranking> apply(List<Ranking> rankings, Model model, Calibration calibration) {
        if (isNone()) {
            return rankings;
        }
        Map<String, Double> byLabel = balanced ? balancing(classSizes(model)) : weights;
        return rankings.stream()
                .map(ranking -> {
                    double[] probabilities = weigh(calibration.probabilities(ranking), ranking.labels(), byLabel);
                    return ranking.overruled(answer(probabilities, ranking), probabilities);
                })
                .toList();
    }

    private static double[] weigh(double[] probabilities, List<String> labels, Map<String, Double> byLabel) {
        double[] weighed = new double[probabilities.length];
        double sum = 0;
        for (int index = 0; index < weighed.length; index++) {
            weighed[index] = probabilities[index] * byLabel.getOrDefault(labels.get(index), 1.0);
            sum += weighed[index];
        }
        for (int index = 0; index < weighed.length; index++) {
            weighed[index] /= sum;
        }
        return sum > 0 && !byLabel.isEmpty() ? weighed : probabilities;
    }

    /** Among equals, the model's own answer stands. */
    private int answer(double[] probabilities, Ranking ranking) {
        int gated = threshold.isEmpty() ? -1 : ranking.labels().indexOf(threshold.firstKey());
        if (gated >= 0 && probabilities[gated] >= Collections.max(threshold.values())) {
            return gated;
        }
        int best = ranking.winner();
        for (int index = 0; index < probabilities.length; index++) {
            best = index != gated && (best == gated || probabilities[index] > probabilities[best]) ? index : best;
        }
        return best;
    }

    /** The weights and the threshold, each if there is one, as ordered names for strings and maps. */
    Map<String, Object> describe() {
        Map<String, Object> facts = new LinkedHashMap<>();
        if (balanced || !weights.isEmpty()) {
            facts.put("classWeight", balanced ? "balanced" : new TreeMap<>(weights));
        }
        if (!threshold.isEmpty()) {
            facts.put("decisionThreshold", new TreeMap<>(threshold));
        }
        return facts;
    }

    void write(ModelOutput out) {
        out.writeBoolean(balanced);
        for (Map<String, Double> pairs : List.of(weights, threshold)) {
            out.writeNumber(pairs.size());
            pairs.forEach((label, value) -> {
                out.writeString(label);
                out.writeDouble(value);
            });
        }
    }

    static ClassWeights read(ModelInput in) {
        ClassWeights read = new ClassWeights(in.readBoolean(), readPairs(in), readPairs(in));
        ModelInput.require(read.threshold.size() <= 1, "it has several decision thresholds");
        return read;
    }

    private static Map<String, Double> readPairs(ModelInput in) {
        Map<String, Double> pairs = new TreeMap<>();
        for (int left = in.readCount(Double.BYTES); left > 0; left--) {
            pairs.put(in.readString(), in.readDouble());
        }
        return pairs;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ClassWeights that
                && balanced == that.balanced
                && weights.equals(that.weights)
                && threshold.equals(that.threshold);
    }

    @Override
    public int hashCode() {
        return Objects.hash(balanced, weights, threshold);
    }

    @Override
    public String toString() {
        return describe().toString();
    }
}
