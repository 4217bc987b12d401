package org.wisard4j.train.data;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.wisard4j.model.Task;

/** Tells from a label column of numbers whether they are quantities or the names of classes. */
public final class TaskGuess {
    private static final int MOST_CLASSES_WITHOUT_A_SIGN = 20;
    private static final Pattern NAME_OF_CLASSES =
            Pattern.compile("(?i)(.*[ _.-])?(class|category|id|code)([ _.-].*)?");

    private TaskGuess() {}

    public static Task of(String name, double[] labels) {
        Map<Double, Integer> counts = new TreeMap<>();
        for (double label : labels) {
            if (!Double.isNaN(label)) {
                if (label != Math.rint(label)) {
                    return Task.REGRESS;
                }
                counts.merge(label + 0.0, 1, Integer::sum);
            }
        }
        boolean classes = counts.size() <= MOST_CLASSES_WITHOUT_A_SIGN
                || (NAME_OF_CLASSES.matcher(name).matches() && 3 * counts.size() <= labels.length)
                || areNumberedClasses(counts);
        return classes ? Task.CLASSIFY : Task.REGRESS;
    }

    /** Classes are numbered from 0 or 1 with few gaps. A quantity has thin tails, or neighbours of like frequency. */
    private static boolean areNumberedClasses(Map<Double, Integer> counts) {
        double[] values =
                counts.keySet().stream().mapToDouble(Double::doubleValue).toArray();
        int[] sizes = counts.values().stream().mapToInt(Integer::intValue).toArray();
        if (values[0] < 0 || values[0] > 1 || values[values.length - 1] > 1.05 * values.length) {
            return false;
        }
        double steps = 0;
        for (int i = 1; i < sizes.length; i++) {
            steps += Math.abs(sizes[i] - sizes[i - 1]);
        }
        Arrays.sort(sizes);
        int median = sizes[sizes.length / 2];
        boolean even = 3 * sizes[sizes.length / 10] >= median && sizes[sizes.length - 1] <= 3 * median;
        boolean jagged = steps > 0.6 * Arrays.stream(sizes).sum();
        return median >= 3 && (even || (jagged && median >= 10));
    }
}
