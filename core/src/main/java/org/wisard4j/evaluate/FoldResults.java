package org.wisard4j.evaluate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The figures of each fold of a cross-validation, with their mean and spread. */
public final class FoldResults implements Evaluation {
    private final List<Evaluation> folds;
    private final List<Map<String, Double>> figures;

    FoldResults(List<Evaluation> folds) {
        this.folds = List.copyOf(folds);
        this.figures = folds.stream().map(Evaluation::figures).toList();
    }

    /** Each fold's own figures. */
    public List<Evaluation> folds() {
        return folds;
    }

    @Override
    public long rows() {
        return folds.stream().mapToLong(Evaluation::rows).sum();
    }

    /** The sample standard deviation over the folds of each of {@link #figures}, which are their means. */
    public Map<String, Double> spread() {
        Map<String, Double> spread = new LinkedHashMap<>();
        means().forEach((name, mean) -> {
            double squares = 0;
            for (Map<String, Double> fold : figures) {
                double offset = fold.getOrDefault(name, Double.NaN) - mean;
                squares += offset * offset;
            }
            spread.put(name, Math.sqrt(squares / (folds.size() - 1)));
        });
        return spread;
    }

    private Map<String, Double> means() {
        Map<String, Double> means = new LinkedHashMap<>();
        figures.forEach(fold -> fold.forEach((name, value) -> means.merge(name, value, Double::sum)));
        means.replaceAll((name, sum) -> sum / folds.size());
        return means;
    }

    @Override
    public Map<String, Object> describe() {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("rows", rows());
        facts.put("folds", folds.size());
        facts.putAll(means());
        facts.put("spread", spread());
        facts.put("byFold", folds.stream().map(FoldResults::brief).toList());
        return facts;
    }

    private static Map<String, Object> brief(Evaluation fold) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("rows", fold.rows());
        facts.putAll(fold.figures());
        return facts;
    }
}
