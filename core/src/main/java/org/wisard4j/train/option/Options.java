package org.wisard4j.train.option;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.model.Growth;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.ClassWeights;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.TrainOptions.ModelKind;
import org.wisard4j.train.option.Option.Group;

/** The options that the user gave, as training reads them. Immutable. */
public final class Options {
    public static final Options NONE = new Options(Map.of());

    private final Map<Option<?>, Object> values;
    private @Nullable Task task;

    private Options(Map<Option<?>, Object> values) {
        this.values = values;
        values.keySet().forEach(this::noteTask);
    }

    private <T> void noteTask(Option<T> option) {
        Task implied = option.taskOf(get(option));
        if (implied != null && task != null && implied != task) {
            throw new IllegalArgumentException(option + " makes the task " + implied + ", but another option makes it "
                    + task + "; leave one out");
        }
        task = implied != null ? implied : task;
    }

    /** These options with one more, or without it if the value is null. */
    public <T> Options with(Option<T> option, @Nullable T value) {
        Map<Option<?>, Object> changed = new LinkedHashMap<>(values);
        changed.compute(option, (same, old) -> value);
        return new Options(changed);
    }

    /** These options, and {@code others} over them. */
    public Options with(Options others) {
        Map<Option<?>, Object> both = new LinkedHashMap<>(values);
        both.putAll(others.values);
        return new Options(both);
    }

    /** These options with one more, whose text is checked. */
    public <T> Options parse(Option<T> option, String text) {
        return with(option, option.parse(text));
    }

    public boolean has(Option<?> option) {
        return values.containsKey(option);
    }

    /** The value of an option that is given. */
    @SuppressWarnings("unchecked")
    public <T> T get(Option<T> option) {
        return (T) Objects.requireNonNull(values.get(option), option.name());
    }

    public <T> T get(Option<T> option, T otherwise) {
        return has(option) ? get(option) : otherwise;
    }

    /** Whether the option is given by the word that leaves its value to training, as {@code mean=weighted} does. */
    public <T> boolean isToBeFound(Option<Optional<T>> option) {
        return has(option) && get(option).isEmpty();
    }

    /** The value of such an option; empty if it is not given or is to be found. */
    public <T> Optional<T> fixed(Option<Optional<T>> option) {
        return get(option, Optional.empty());
    }

    /** The given options that a family which lists only {@code taken} would ignore. */
    public List<Option<?>> beyond(Collection<Option<?>> taken) {
        return values.keySet().stream()
                .filter(option -> option.group() == Group.MODEL || option.group() == Group.GROWTH)
                .filter(option -> !taken.contains(option))
                .toList();
    }

    /** Those of some options that are given, as a message names them: {@code `rams=8` `seed=1`}. */
    public String describe(List<Option<?>> some) {
        return some.stream()
                .filter(this::has)
                .map(option -> "`" + option.name() + "=" + get(option) + "`")
                .collect(Collectors.joining(" "));
    }

    /** The task that is given or implied; null if the labels are to tell. */
    public @Nullable Task task() {
        return task;
    }

    /** Whether the task is given, and is one that learns from no label. */
    public boolean needsNoLabels() {
        return task != null && !task.isSupervised();
    }

    public long seed() {
        return get(Option.SEED, SeededRandom.DEFAULT_SEED);
    }

    public int threads() {
        return get(Option.THREADS, Workers.allCores());
    }

    /** With both sizes given the user wants no trials, and the usual choice stands for whatever else is open. */
    public boolean sizesAreGiven() {
        return has(Option.TUPLE_SIZE) && has(Option.RAMS);
    }

    /** Whether a search for the best model is asked for. Its limits alone are refused. */
    public boolean searches() {
        boolean asked = has(Option.BEST) || has(Option.MAX_SIZE) || has(Option.MAX_LUTS) || has(Option.METHOD);
        for (Option<?> option : values.keySet()) {
            if (!asked && option.group() == Group.SEARCH) {
                throw new IllegalArgumentException(option + " steers a search; add `best=true`");
            }
        }
        return asked;
    }

    /** Whether the model is the one that follows a stream by itself. */
    public boolean followsStream() {
        return get(Option.WINDOW, 0) == TrainOptions.BEST_WINDOW;
    }

    /** Whether the model is one that grows discriminators. */
    public boolean grows() {
        boolean implied = task == Task.CLUSTER || has(Option.LIMIT) || setsGrowthRule();
        ModelKind kind = get(Option.MODEL, implied ? ModelKind.CLUSWISARD : ModelKind.WISARD);
        boolean grows = kind == ModelKind.CLUSWISARD || kind == ModelKind.CLUSREGRESSION;
        if (implied && !grows) {
            throw new IllegalArgumentException("clusters and their parameters need the model cluswisard, not wisard");
        }
        return grows;
    }

    /** Whether an option says when to grow, and not only how far. */
    public boolean setsGrowthRule() {
        return has(Option.MIN_SCORE) || has(Option.THRESHOLD) || has(Option.SIMILARITY);
    }

    /** The class weights and the threshold that are given, and those of {@code usual} for the rest. */
    public ClassWeights classWeights(ClassWeights usual) {
        return get(Option.CLASS_WEIGHT, usual).withThresholdOf(get(Option.DECISION_THRESHOLD, usual));
    }

    /** The parameters that are given, and those of {@code usual} for the rest. */
    public Growth growth(Growth usual) {
        return new Growth(
                get(Option.MIN_SCORE, usual.minScore()),
                get(Option.THRESHOLD, usual.threshold()),
                get(Option.CLUSTERS, get(Option.LIMIT, usual.limit())),
                get(Option.SIMILARITY, usual.similarity()));
    }
}
