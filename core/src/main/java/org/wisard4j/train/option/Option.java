package org.wisard4j.train.option;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.wisard4j.classify.Decision;
import org.wisard4j.classify.oneclass.Thresholds;
import org.wisard4j.encode.EncoderSpec;
import org.wisard4j.internal.util.Sizes;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.Wiring;
import org.wisard4j.memory.Bloom;
import org.wisard4j.model.Growth;
import org.wisard4j.model.Similarity;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.ClassWeights;
import org.wisard4j.regress.Mean;
import org.wisard4j.regress.RegressionWisard;
import org.wisard4j.stream.Window;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.Metric;
import org.wisard4j.train.SearchOptions;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.TrainOptions.MappingKind;
import org.wisard4j.train.TrainOptions.ModelKind;

/**
 * Every option of training: its name, its help, and how its text is read and checked. The command line, Python and
 * Spark all go through this table. Each model family lists the options that it takes.
 *
 * @param <T> the type of its value
 */
public final class Option<T> {
    private static final List<Option<?>> ALL = new ArrayList<>();

    /** What an option bears on, which decides who offers it and who must take it. */
    public enum Group {
        /** Every family takes it. */
        GENERAL,
        /** Only the families that list it take it. */
        MODEL,
        /** The same, and it is a parameter of a {@link Growth}. */
        GROWTH,
        /** Every classifier takes it, and a trained one can change it. */
        WEIGHTS,
        /** It steers the search for the best model. */
        SEARCH,
        /** Every family takes it, and it has no flag of its own making. */
        PROGRAM
    }

    public static final Option<Task> TASK = choice(
                    "task", Group.GENERAL, Task.values(), "What the model answers with. Default: from the labels.")
            .implying(task -> task);
    public static final Option<Long> SEED =
            new Option<>("seed", Group.GENERAL, "N", Long::valueOf, "Decides every random choice. Default: 1.");

    public static final Option<EncoderSpec> ENCODER = new Option<>(
            "encoder",
            Group.MODEL,
            "SPEC",
            EncoderSpec::parse,
            "For numbers, pixels and series: " + EncoderSpec.FORMS + ".");
    public static final Option<Integer> TUPLE_SIZE =
            count("tupleSize", Group.MODEL, Wiring::checkTupleSize, "How many bits each RAM reads, from 1 to 1024.");
    public static final Option<Integer> RAMS =
            count("rams", Group.MODEL, Wiring::checkRams, "How many RAMs there are.");
    public static final Option<MappingKind> MAPPING =
            choice("mapping", Group.MODEL, MappingKind.values(), "How tuples are drawn; local is for images.");
    public static final Option<Boolean> MAPPING_PER_CLASS =
            toggle("mappingPerClass", Group.MODEL, "Draw a mapping for each class. Slower to predict with.");
    public static final Option<Boolean> BALANCED =
            toggle("balanced", Group.MODEL, "Score every class as if it were as small as the smallest.");
    public static final Option<Boolean> IGNORE_ZERO =
            toggle("ignoreZero", Group.MODEL, "An address of all zeros never adds to a score.");

    /** Empty for a fixed level that is still to be found. */
    public static final Option<Optional<Decision>> DECISION = new Option<>(
            "decision",
            Group.MODEL,
            "WAY",
            unless("fixed", Decision::parse),
            "bleaching[:CONFIDENCE], none, fixed[:LEVEL], best or share.");

    /** Given only for Bloom RAMs, and empty if their size is to be chosen. */
    public static final Option<Optional<Bloom>> MEMORY = new Option<>(
                    "memory",
                    Group.MODEL,
                    "KIND",
                    unless("bloom", Bloom::parse),
                    "exact, or " + Bloom.FORMS + " for RAMs of a fixed size.")
            .offAt("exact");

    public static final Option<Integer> WINDOW = new Option<>(
            "window",
            Group.MODEL,
            "N|auto",
            Option::window,
            "Know only the latest N rows; auto is the model that follows a stream by itself.");
    public static final Option<Long> MAX_MEMORY = new Option<>(
            "maxMemory",
            Group.MODEL,
            "SIZE",
            text -> positive(Sizes.parse(text), "the memory in bytes"),
            "The most memory that the model of window auto may take. Default: 128MB.");
    public static final Option<ModelKind> MODEL = choice(
                    "model",
                    Group.MODEL,
                    ModelKind.values(),
                    "The clus models have several discriminators a class; for cluswisard an empty label means unlabelled.")
            .implying(kind -> kind == ModelKind.REGRESSION || kind == ModelKind.CLUSREGRESSION ? Task.REGRESS : null);
    public static final Option<Integer> CLUSTERS = count(
                    "clusters",
                    Group.MODEL,
                    Option::checkLimit,
                    "Find this many clusters. Default: the clearest number.")
            .implying(count -> Task.CLUSTER);

    public static final Option<Double> FALSE_ALARMS = new Option<>(
                    "falseAlarms",
                    Group.MODEL,
                    "RATE",
                    text -> Thresholds.checkFalseAlarms(Double.parseDouble(text)),
                    "Detect anomalies, and flag this share of normal rows too. Default for `task=detect`: 0.01.")
            .implying(rate -> Task.DETECT);

    public static final Option<Integer> LIMIT =
            count("limit", Group.GROWTH, Option::checkLimit, "ClusWiSARD: the most discriminators of a class.");
    public static final Option<Double> MIN_SCORE = new Option<>(
            "minScore",
            Group.GROWTH,
            "S",
            text -> Growth.DEFAULT.withMinScore(Double.parseDouble(text)).minScore(),
            "ClusWiSARD: a discriminator takes a row of similarity S + its rows / threshold.");
    public static final Option<Integer> THRESHOLD = count(
            "threshold",
            Group.GROWTH,
            rows -> Growth.DEFAULT.withThreshold(rows).threshold(),
            "ClusWiSARD: see `minScore`.");
    public static final Option<Similarity> SIMILARITY =
            choice("similarity", Group.GROWTH, Similarity.values(), "ClusWiSARD: how like a discriminator a row is.");

    /** Empty for the weighted mean, whose weights are still to be fitted. */
    public static final Option<Optional<Mean>> MEAN = new Option<>(
                    "mean",
                    Group.MODEL,
                    "MEAN",
                    unless("weighted", Mean::parse),
                    "Regression: weighted (default), " + Mean.FORMS + ".")
            .implying(mean -> Task.REGRESS);

    public static final Option<Integer> STEPS = regressionCount(
            "steps",
            count -> RegressionWisard.builder().steps(count).build().steps(),
            "correct the cells by their errors N times.");
    public static final Option<Integer> MIN_ZERO = regressionCount(
            "minZero",
            count -> RegressionWisard.builder().minZero(count).build().minZero(),
            "only an address with N zeros answers.");
    public static final Option<Integer> MIN_ONE = regressionCount(
            "minOne",
            count -> RegressionWisard.builder().minOne(count).build().minOne(),
            "only an address with N ones answers.");

    public static final Option<ClassWeights> CLASS_WEIGHT = new Option<>(
                    "classWeight",
                    Group.WEIGHTS,
                    "WEIGHTS",
                    ClassWeights::parse,
                    "Multiply classes' probabilities: yes=5,maybe=2, or balanced (by their sizes), or none.")
            .implying(weights -> Task.CLASSIFY);
    public static final Option<ClassWeights> DECISION_THRESHOLD = new Option<>(
                    "decisionThreshold",
                    Group.WEIGHTS,
                    "CLASS=P",
                    ClassWeights::parseThreshold,
                    "Answer that class exactly when its probability is at least P, as in yes=0.2; or none.")
            .implying(threshold -> Task.CLASSIFY);

    public static final Option<Boolean> BEST = toggle(
            "best", Group.SEARCH, "Search multi-pass models too, for the most accurate. Ctrl-C saves the best so far.");
    public static final Option<Duration> TIME = new Option<>(
            "time", Group.SEARCH, "TIME", Option::duration, "How long `best` runs: 90s, 5m or 1h. Default: 60s.");
    public static final Option<Integer> TRIALS = count(
            "trials",
            Group.SEARCH,
            count -> (int) positive(count, "the number of trials"),
            "Try this many models. Without `time`, runs are repeatable.");
    public static final Option<Metric> METRIC =
            choice("metric", Group.SEARCH, Metric.values(), "What the search makes best. Default: accuracy or rmse.");
    public static final Option<Long> MAX_SIZE = new Option<>(
            "maxSize",
            Group.SEARCH,
            "SIZE",
            text -> positive(Sizes.parse(text), "the size limit in bytes"),
            "The best model whose file fits: 100KB, 64KiB or 2MB.");
    public static final Option<Integer> MAX_LUTS = count(
            "maxLuts",
            Group.SEARCH,
            count -> (int) positive(count, "the number of LUTs"),
            "The best classifier whose circuit fits in N look-up tables of an FPGA.");
    public static final Option<MethodSpec> METHOD = new Option<>(
            "method",
            Group.SEARCH,
            "SPEC",
            MethodSpec::parse,
            "one-pass, boost, votes or luts, with any settings as `best` prints them.");

    public static final Option<Integer> THREADS = count("threads", Group.PROGRAM, Workers::check, "");
    public static final Option<Long> SAMPLE_OF = new Option<>("sampleOf", Group.PROGRAM, "N", Long::valueOf, "");
    public static final Option<ToIntFunction<TableSource>> LABEL = new Option<>(
            "label", Group.PROGRAM, "COLUMN", text -> source -> source.schema().find(text), "");
    public static final Option<BooleanSupplier> STOP = callback("stopWhen");
    public static final Option<Consumer<SearchOptions.Status>> LISTENER = callback("listener");

    /** What every counting model takes. */
    public static final Set<Option<?>> WIRING = Set.of(ENCODER, TUPLE_SIZE, RAMS, MAPPING, IGNORE_ZERO, MODEL);

    /** What every model that grows discriminators takes. */
    public static final Set<Option<?>> GROWTH = Set.of(LIMIT, MIN_SCORE, THRESHOLD, SIMILARITY, MAPPING_PER_CLASS);

    private final String name;
    private final Group group;
    private final String valueLabel;
    private final Function<String, T> parser;
    private final String help;
    private List<String> choices = List.of();
    private @Nullable String off;
    private Function<T, @Nullable Task> task = value -> null;

    /** The {@code parser} refuses a value that is out of range with an {@link IllegalArgumentException}. */
    private Option(String name, Group group, String valueLabel, Function<String, T> parser, String help) {
        this.name = name;
        this.group = group;
        this.valueLabel = valueLabel;
        this.parser = parser;
        this.help = help;
        ALL.add(this);
    }

    /** Names the text that means the same as not giving the option. */
    private Option<T> offAt(String text) {
        off = text;
        return this;
    }

    /** Says which task, if any, a value of the option implies. */
    private Option<T> implying(Function<T, @Nullable Task> implied) {
        task = implied;
        return this;
    }

    public static List<Option<?>> all() {
        return List.copyOf(ALL);
    }

    /** The options of both sets. */
    public static Set<Option<?>> union(Set<Option<?>> some, Set<Option<?>> others) {
        Set<Option<?>> both = new HashSet<>(some);
        both.addAll(others);
        return both;
    }

    /** The option called {@code tupleSize}, {@code tuple_size} or {@code tuple-size}. */
    public static Option<?> named(String name) {
        for (Option<?> option : ALL) {
            if (sameWord(option.name, name)) {
                return option;
            }
        }
        throw new IllegalArgumentException("there is no option '" + name + "'");
    }

    public String name() {
        return name;
    }

    public Group group() {
        return group;
    }

    /** What help calls the value; empty for an option that is only on or off. */
    public String valueLabel() {
        return valueLabel;
    }

    public String help() {
        return help;
    }

    /** The words that it takes, if it takes nothing else. */
    public List<String> choices() {
        return choices;
    }

    /** Null if the text switches the option off. */
    @Nullable
    T parse(String text) {
        try {
            return text.equalsIgnoreCase(off) ? null : parser.apply(text);
        } catch (NumberFormatException e) {
            String wanted = valueLabel.startsWith("N")
                    ? "a whole number" + valueLabel.substring(1).replace("|", " or ")
                    : "a number";
            throw refusal(name, wanted, text);
        }
    }

    @Nullable
    Task taskOf(T value) {
        return task.apply(value);
    }

    /** The option as a message names it. */
    @Override
    public String toString() {
        return "`" + name + "`";
    }

    private static Option<Integer> count(String name, Group group, IntUnaryOperator check, String help) {
        return new Option<>(name, group, "N", text -> check.applyAsInt(Integer.parseInt(text)), help);
    }

    private static Option<Integer> regressionCount(String name, IntUnaryOperator check, String help) {
        return count(name, Group.MODEL, check, "Regression: " + help)
                .implying(count -> Task.REGRESS)
                .offAt("0");
    }

    private static Option<Boolean> toggle(String name, Group group, String help) {
        return new Option<>(name, group, "", text -> pick(name, List.of(true, false), text), help).offAt("false");
    }

    private static <E extends Enum<E>> Option<E> choice(String name, Group group, E[] values, String help) {
        List<String> words = words(Arrays.asList(values));
        Option<E> option = new Option<>(
                name,
                group,
                "NAME",
                text -> pick(name, Arrays.asList(values), text),
                help + " One of " + String.join(", ", words) + ".");
        option.choices = words;
        return option;
    }

    private static <T> Option<T> callback(String name) {
        return new Option<>(
                name,
                Group.PROGRAM,
                "",
                text -> {
                    throw refusal(name, "a function", text);
                },
                "");
    }

    private static <T> T pick(String name, List<T> values, String text) {
        return values.stream()
                .filter(value -> sameWord(value.toString(), text))
                .findFirst()
                .orElseThrow(() -> refusal(name, "one of " + String.join(", ", words(values)), text));
    }

    private static List<String> words(List<?> values) {
        return values.stream()
                .map(value -> value.toString().toLowerCase(Locale.ROOT))
                .toList();
    }

    private static boolean sameWord(String one, String other) {
        return one.replace("-", "").equalsIgnoreCase(other.replaceAll("[-_ ]", ""));
    }

    /** A parser for which one word leaves the value to be found in training. */
    private static <T> Function<String, Optional<T>> unless(String word, Function<String, T> parser) {
        return text -> text.equalsIgnoreCase(word) ? Optional.empty() : Optional.of(parser.apply(text));
    }

    private static int checkLimit(int discriminators) {
        return Growth.DEFAULT.withLimit(discriminators).limit();
    }

    private static long positive(long value, String what) {
        if (value < 1) {
            throw new IllegalArgumentException(what + " must be 1 or more, not " + value);
        }
        return value;
    }

    private static int window(String text) {
        return text.equals("auto") ? TrainOptions.BEST_WINDOW : Window.checkSize(Integer.parseInt(text));
    }

    private static Duration duration(String text) {
        Matcher parts = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+) *([a-z]*)")
                .matcher(text.strip().toLowerCase(Locale.ROOT));
        Integer unit = parts.matches()
                ? Map.of("", 1, "s", 1, "m", 60, "min", 60, "h", 3600).get(parts.group(2))
                : null;
        if (unit == null) {
            throw refusal("time", "a value such as 90s, 5m or 1h", text);
        }
        return checkTime(Duration.ofNanos((long) (1e9 * Double.parseDouble(parts.group(1)) * unit)));
    }

    /** Returns {@code limit} if it is a valid value of {@link #TIME}. */
    public static Duration checkTime(Duration limit) {
        if (limit.isNegative() || limit.isZero() || limit.compareTo(Duration.ofDays(365)) > 0) {
            throw new IllegalArgumentException("the time must be above 0 and at most a year");
        }
        return limit;
    }

    private static IllegalArgumentException refusal(String name, String wanted, String text) {
        return new IllegalArgumentException("`" + name + "` takes " + wanted + ", not '" + text + "'");
    }
}
