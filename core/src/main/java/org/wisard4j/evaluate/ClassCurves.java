package org.wisard4j.evaluate;

import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** A {@link RocCurve} for each class that a model has a probability of, against all other rows. */
final class ClassCurves {
    /** The distinct scores of all curves together. More would stay exact on larger files, at 20 bytes each. */
    private static final int MOST_SCORES = 1 << 19;

    /** With more classes each curve would keep too few scores to be trusted, so there are none. */
    static final int MOST_CLASSES = 2048;

    private final NavigableMap<String, RocCurve> curves = new TreeMap<>();
    private List<String> labels = List.of();
    private List<RocCurve> inOrder = List.of();
    private boolean tooMany;

    /** Adds a row of the class at {@code truth} among the labels, or of none of them if that is negative. */
    void add(List<String> known, double[] probabilities, int truth) {
        if (!tooMany && !known.equals(labels)) {
            follow(known);
        }
        for (int index = 0; index < inOrder.size(); index++) {
            inOrder.get(index).addProbability(probabilities[index], index == truth);
        }
    }

    /** In a stream the model's classes change. A curve has the rows that came while the model knew its class. */
    private void follow(List<String> known) {
        labels = known;
        inOrder = known.stream()
                .limit(MOST_CLASSES + 1)
                .map(label -> curves.computeIfAbsent(label, absent -> new RocCurve()))
                .toList();
        tooMany = curves.size() > MOST_CLASSES;
        if (tooMany) {
            curves.clear();
            inOrder = List.of();
        }
        curves.values().forEach(curve -> curve.limit(MOST_SCORES / curves.size()));
    }

    Optional<RocCurve> of(String label) {
        return Optional.ofNullable(curves.get(label)).filter(RocCurve::isDefined);
    }

    /** The figure of the later of two classes, or else its mean over the classes that have one; NaN if none has. */
    double overall(ToDoubleFunction<RocCurve> figure) {
        if (curves.size() == 2) {
            return figure.applyAsDouble(curves.lastEntry().getValue());
        }
        double[] figures = curves.values().stream()
                .filter(RocCurve::isDefined)
                .mapToDouble(figure)
                .toArray();
        double sum = 0;
        for (double one : figures) {
            sum += one;
        }
        return sum / figures.length;
    }
}
