package org.wisard4j.evaluate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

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
            List<Double> values = valuesOf(name);
            double squares = 0;
            for (double value : values) {
                squares += (value - mean) * (value - mean);
            }
            spread.put(name, Math.sqrt(squares / (values.size() - 1)));
        });
        return spread;
    }

    private Map<String, Double> means() {
        Map<String, Double> means = new LinkedHashMap<>();
        figures.forEach(fold -> fold.forEach((name, value) -> means.merge(name, value, Double::sum)));
        means.replaceAll((name, sum) -> sum / valuesOf(name).size());
        return means;
    }

    /** A fold may lack a figure, as one with a single class lacks ROC AUC. */
    private List<Double> valuesOf(String name) {
        return figures.stream()
                .flatMap(fold -> Stream.ofNullable(fold.get(name)))
                .toList();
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
