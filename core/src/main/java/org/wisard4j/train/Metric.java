package org.wisard4j.train;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.wisard4j.model.Task;

/** What a search tries to make best. */
public enum Metric {
    ACCURACY,
    BALANCED_ACCURACY,
    MACRO_F1,
    RMSE,
    MAE;

    /** From a name such as {@code macro-f1}. */
    public static Metric parse(String name) {
        String wanted = name.strip().toLowerCase(Locale.ROOT).replaceAll("[_ ]", "-");
        return Arrays.stream(values())
                .filter(metric -> metric.toString().equals(wanted))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("'" + name + "' is no metric; use "
                        + Arrays.stream(values()).map(Metric::toString).collect(Collectors.joining(", "))));
    }

    public Task task() {
        return this == RMSE || this == MAE ? Task.REGRESS : Task.CLASSIFY;
    }

    /** A value of this metric on a scale where less is better. */
    public double error(double value) {
        return task() == Task.REGRESS ? value : 1 - value;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
