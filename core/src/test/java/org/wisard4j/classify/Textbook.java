package org.wisard4j.classify;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.wisard4j.mapping.Mapping;

/** WiSARD as plainly as it can be written: the oracle of the tuned path. */
final class Textbook {
    final Map<String, Map<String, Integer>> cells = new TreeMap<>();
    final Map<String, Integer> rows = new TreeMap<>();
    private final Function<String, Mapping> mappings;
    boolean ignoreZero;
    boolean balanced;
    Map<String, double[]> weights = Map.of();

    /** The scores that decided, and the classes that the answer may be. */
    record Verdict(Map<String, Double> scores, List<String> winners) {}

    Textbook(Function<String, Mapping> mappings) {
        this.mappings = mappings;
    }

    private List<String> keys(byte[] row, Mapping mapping) {
        List<String> keys = new ArrayList<>();
        for (int ram = 0; ram < mapping.rams(); ram++) {
            StringBuilder key = new StringBuilder().append(ram).append(':');
            for (int position : mapping.tuple(ram)) {
                key.append((char) ('a' + (row[position] & 0xFF)));
            }
            keys.add(key.toString());
        }
        return keys;
    }

    void train(byte[] row, String label) {
        rows.merge(label, 1, Integer::sum);
        for (String key : keys(row, mappings.apply(label))) {
            cells.computeIfAbsent(label, absent -> new HashMap<>()).merge(key, 1, Integer::sum);
        }
    }

    Map<String, int[]> counts(byte[] row) {
        Map<Mapping, List<String>> keys = new HashMap<>();
        Map<String, int[]> counts = new TreeMap<>();
        cells.forEach((label, own) -> counts.put(
                label,
                keys.computeIfAbsent(mappings.apply(label), mapping -> keys(row, mapping)).stream()
                        .mapToInt(key -> ignoreZero && key.matches("\\d+:a+") ? 0 : own.getOrDefault(key, 0))
                        .toArray()));
        return counts;
    }

    Map<String, Double> scores(Map<String, int[]> counts, int level) {
        double fewest = Collections.min(rows.values());
        Map<String, Double> scores = new TreeMap<>();
        counts.forEach((label, own) -> {
            double score = 0;
            for (int ram = 0; ram < own.length; ram++) {
                double weight = weights.containsKey(label) ? weights.get(label)[ram] : 1;
                double chance = balanced ? 1 - Math.pow(1 - fewest / rows.get(label), own[ram]) : 1;
                score += own[ram] > level ? weight * chance : 0;
            }
            scores.put(label, score);
        });
        return scores;
    }

    Verdict decide(byte[] row, Decision decision) {
        Map<String, int[]> counts = counts(row);
        TreeSet<Integer> levels = new TreeSet<>(List.of(0));
        counts.values().forEach(own -> java.util.Arrays.stream(own).forEach(levels::add));
        Map<String, Double> scores = scores(counts, decision.level());
        for (int level : levels) {
            boolean bleaching = decision.rule() == Decision.Rule.BLEACHING || decision.rule() == Decision.Rule.WEIGHTED;
            if (decision.rule() != Decision.Rule.BEST && !(bleaching && lead(scores) < decision.confidence())) {
                break;
            }
            Map<String, Double> next = scores(counts, level);
            if (bleaching ? Collections.max(next.values()) > 0 : lead(next) > lead(scores)) {
                scores = next;
            }
        }
        if (Collections.max(scores.values()) == 0) {
            return new Verdict(scores, largest(rows).subList(0, 1));
        }
        List<String> winners = largest(scores);
        return new Verdict(scores, decision.rule() == Decision.Rule.SHARE ? largest(shares(counts, winners)) : winners);
    }

    private static Map<String, Double> shares(Map<String, int[]> counts, List<String> labels) {
        Map<Integer, Double> totals = new HashMap<>();
        counts.values().forEach(own -> {
            for (int ram = 0; ram < own.length; ram++) {
                totals.merge(ram, (double) own[ram], Double::sum);
            }
        });
        Map<String, Double> shares = new TreeMap<>();
        for (String label : labels) {
            int[] own = counts.get(label);
            for (int ram = 0; ram < own.length; ram++) {
                shares.merge(label, own[ram] == 0 ? 0 : own[ram] / totals.get(ram), Double::sum);
            }
        }
        return shares;
    }

    private static <T extends Comparable<T>> List<String> largest(Map<String, T> values) {
        T top = Collections.max(values.values());
        return values.keySet().stream()
                .filter(label -> values.get(label).equals(top))
                .toList();
    }

    private static double lead(Map<String, Double> scores) {
        List<Double> sorted = new ArrayList<>(scores.values());
        sorted.add(0.0);
        sorted.sort(Collections.reverseOrder());
        return sorted.get(0) - sorted.get(1);
    }
}
