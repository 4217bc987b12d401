package org.wisard4j.train.option;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * A way to train and some or all of its settings, as in {@code boost:rams=500,tuple=7}. Immutable.
 *
 * @param rounds for {@link Kind#VOTES} and {@link Kind#LUTS}, how many rounds each stage has; none where that is open
 */
public record MethodSpec(Kind kind, Map<Hyperparameter, Double> values, List<Integer> rounds) {
    /** Votes and look-up tables are learned in this many stages, each steadier than the one before. */
    static final int STAGES = 5;

    public enum Kind {
        ONE_PASS(""),
        BOOST("rams tuple bits candidates step smoothing levels slants mix bags prior refit"),
        VOTES("rams tuple bits window spread shift warp mirror rows prior refit rounds"),
        LUTS("rams levels vote noise prior refit rounds");

        private final String settings;

        Kind(String settings) {
            this.settings = settings;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public static MethodSpec of(Kind kind) {
        return new MethodSpec(kind, Map.of(), List.of());
    }

    public static MethodSpec parse(String spec) {
        String[] parts = spec.strip().toLowerCase(Locale.ROOT).split("\\s*[:,]\\s*", -1);
        MethodSpec method = Arrays.stream(Kind.values())
                .filter(kind -> kind.toString().equals(parts[0]))
                .findFirst()
                .map(MethodSpec::of)
                .orElseThrow(() -> new IllegalArgumentException(
                        "'" + parts[0] + "' is no method; use one-pass, boost, votes or luts"));
        String known = method.kind.settings;
        for (int i = 1; i < parts.length; i++) {
            String[] setting = parts[i].split("\\s*=\\s*", -1);
            if (setting.length != 2
                    || known.isEmpty()
                    || !List.of(known.split(" ")).contains(setting[0])) {
                throw new IllegalArgumentException("'" + parts[i] + "' is no setting of " + method.kind
                        + (known.isEmpty() ? "" : "; give NAME=VALUE for any of " + known.replace(" ", ", ")));
            }
            if (setting[0].equals("rounds")) {
                method = method.withRounds(parseRounds(setting[1]));
            } else {
                Hyperparameter parameter = Hyperparameter.valueOf(setting[0].toUpperCase(Locale.ROOT));
                method = method.with(parameter, parameter.parse(setting[1]));
            }
        }
        return method;
    }

    private static List<Integer> parseRounds(String text) {
        if (!text.matches("[1-9]\\d{0,7}(\\+\\d{1,8}){0," + (STAGES - 1) + "}")) {
            throw new IllegalArgumentException(
                    "rounds must be up to " + STAGES + " counts, as in 200+100+50, not '" + text + "'");
        }
        return Arrays.stream(text.split("\\+")).map(Integer::valueOf).toList();
    }

    public boolean has(Hyperparameter parameter) {
        return values.containsKey(parameter);
    }

    public double get(Hyperparameter parameter) {
        return Objects.requireNonNull(values.get(parameter));
    }

    public int count(Hyperparameter parameter) {
        return (int) get(parameter);
    }

    public MethodSpec with(Hyperparameter parameter, double value) {
        Map<Hyperparameter, Double> more = new EnumMap<>(Hyperparameter.class);
        more.putAll(values);
        more.put(parameter, value);
        return new MethodSpec(kind, more, rounds);
    }

    public MethodSpec withRounds(List<Integer> stages) {
        return new MethodSpec(kind, values, List.copyOf(stages));
    }

    /** These settings, but those that {@code fixed} has as it has them. */
    public MethodSpec under(MethodSpec fixed) {
        MethodSpec result = fixed.rounds.isEmpty() ? this : withRounds(fixed.rounds);
        for (Map.Entry<Hyperparameter, Double> setting : fixed.values.entrySet()) {
            result = result.with(setting.getKey(), setting.getValue());
        }
        return result;
    }

    /** What {@link #parse} reads. */
    @Override
    public String toString() {
        List<String> settings = new ArrayList<>();
        values.forEach((parameter, value) -> settings.add(parameter + "=" + Hyperparameter.format(value)));
        if (!rounds.isEmpty()) {
            settings.add("rounds=" + rounds.stream().map(String::valueOf).collect(Collectors.joining("+")));
        }
        return kind + (settings.isEmpty() ? "" : ":" + String.join(",", settings));
    }
}
