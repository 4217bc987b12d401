package org.wisard4j.benchmarks;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Locale;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.stream.AdaptiveClassifier;

/**
 * Whether the model that follows a stream keeps its speed and its size. Every 100,000 rows, the generated stream gets new
 * class names, new categories, a new range and other columns that matter. Run it with a small {@code -Xmx}. Arguments:
 * the rows (ten million) and the model's memory in megabytes (the default).
 */
public final class EndlessStream {
    private static final int NUMBERS = 9;
    private static final int ROWS_BETWEEN_CHANGES = 100_000;
    private static final int REPORTS = 10;

    private EndlessStream() {}

    public static void main(String[] args) {
        long rows = args.length > 0 ? Long.parseLong(args[0]) : 10_000_000;
        AdaptiveClassifier model = AdaptiveClassifier.builder()
                .numbers(NUMBERS)
                .categories(1)
                .maxMemory(
                        args.length > 1 ? Long.parseLong(args[1]) * 1_000_000 : AdaptiveClassifier.DEFAULT_MAX_MEMORY)
                .build();
        SeededRandom random = new SeededRandom(1);
        double[] values = new double[NUMBERS + 1];
        long each = rows / REPORTS;
        System.out.println(
                "| rows | accuracy | microseconds a row | model, MB | heap in use, MB |\n|---|---|---|---|---|");
        for (long first = 0; first < each * REPORTS; first += each) {
            long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            long right = 0;
            for (long row = first; row < first + each; row++) {
                String label = draw((int) (row / ROWS_BETWEEN_CHANGES), random, values);
                right += model.classifyThenTrain(values, label).equals(label) ? 1 : 0;
            }
            long spent = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
            System.gc();
            System.out.printf(
                    Locale.ROOT,
                    "| %,d | %.3f | %.1f | %.1f | %.1f |%n",
                    first + each,
                    (double) right / each,
                    spent / 1e3 / each,
                    model.sizeInBytes() / 1e6,
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6);
        }
    }

    /** Fills in the values, and returns the label. */
    private static String draw(int period, SeededRandom random, double[] values) {
        Arrays.setAll(values, column -> period + random.nextDouble());
        int category = random.nextInt(5);
        values[NUMBERS] = 5.0 * period + category;
        boolean above = values[period % NUMBERS] > values[(period + 1) % NUMBERS];
        return "class " + (2 * period + (above == (category > 0) ? 1 : 0));
    }
}
