package org.wisard4j.cli.print;

import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.explain.Explanation;
import org.wisard4j.explain.Explanation.Pixels;
import org.wisard4j.explain.Explanation.Weight;
import org.wisard4j.explain.Importance;
import org.wisard4j.model.Task;

/** One explanation, for people or as JSON. The answer is null where it is of a whole model. */
public final class ExplanationText {
    private static final int LONGEST_BAR = 30;

    /** A wider image fits no screen; --json has it. */
    private static final int WIDEST_IMAGE = 64;

    /** From the heaviest weight below 0 to the heaviest above. */
    private static final String SHADES = "=--  .+*#";

    /** A detector's answer. */
    public record Finding(String label, double score) {}

    private ExplanationText() {}

    public static Map<String, Object> facts(@Nullable Object answer, Explanation explanation) {
        Map<String, Object> facts = new LinkedHashMap<>();
        if (answer instanceof Finding found) {
            facts.put("prediction", found.label());
            facts.put("anomaly_score", found.score());
        } else if (answer != null) {
            facts.put("prediction", answer);
        }
        if (explanation.rival() != null) {
            facts.put("rival", explanation.rival());
        }
        facts.put("columns", byName(explanation.columns()));
        Map<String, Object> pixels = new LinkedHashMap<>();
        for (Pixels image : explanation.images()) {
            pixels.put(
                    image.column(),
                    IntStream.range(0, image.height())
                            .mapToObj(y -> line(image, y).boxed().toList())
                            .toList());
        }
        if (!pixels.isEmpty()) {
            facts.put("pixels", pixels);
        }
        return facts;
    }

    public static Map<String, Object> facts(Importance importance) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("labelled", importance.labelled());
        facts.put("rows", importance.rows());
        facts.put("error", importance.error());
        facts.put("columns", byName(importance.columns()));
        return facts;
    }

    private static Map<String, Object> byName(List<Weight> columns) {
        Map<String, Object> weights = new LinkedHashMap<>();
        columns.forEach(column -> weights.put(column.name(), column.weight()));
        return weights;
    }

    private static DoubleStream line(Pixels image, int y) {
        return Arrays.stream(image.weights(), y * image.width(), (y + 1) * image.width());
    }

    public static void print(@Nullable Object answer, Explanation explanation, int count, Terminal terminal)
            throws IOException {
        if (answer == null) {
            terminal.print("What the model relies on, as shares of 1:");
        } else if (answer instanceof Double number) {
            terminal.print("The prediction is %.6g. What moved it from the training mean:", number);
        } else if (answer instanceof Finding found) {
            terminal.print(
                    "The answer is '%s', with an anomaly score of %.4g. What is strange about the row:",
                    found.label(), found.score());
        } else if (explanation.rival() == null) {
            terminal.print("The answer is '%s'. Votes for it:", answer);
        } else {
            terminal.print("The answer is '%s'. Votes for it (+) and for '%s' (-):", answer, explanation.rival());
        }
        List<Weight> parts = explanation.top(count);
        if (parts.isEmpty()) {
            terminal.print(answer == null ? "  nothing: no input makes a difference" : "  none: no RAM decided it");
            return;
        }
        printBars(parts, answer == null ? "%.4f" : "%+11.4g", answer == null ? "#" : "+", terminal);
        for (Pixels image : explanation.images()) {
            if (image.width() <= WIDEST_IMAGE) {
                draw(image, terminal);
            }
        }
    }

    public static void print(Importance importance, Task task, int count, Terminal terminal) throws IOException {
        boolean numbers = task.answersWithNumbers();
        String effect = importance.labelled()
                ? "What is added to " + (numbers ? "an RMSE" : "an error rate") + " of "
                        + Words.figure(importance.error())
                : (numbers ? "How far predictions move (root mean square)" : "The share of answers that change");
        terminal.print("%s when a column is shuffled among %s:", effect, Words.count(importance.rows(), "row"));
        printBars(importance.columns().stream().limit(count).toList(), numbers ? "%+11.4g" : "%+.4f", "#", terminal);
    }

    private static void printBars(List<Weight> parts, String figure, String mark, Terminal terminal)
            throws IOException {
        int longest =
                parts.stream().mapToInt(part -> part.name().length()).max().orElse(0);
        double heaviest = parts.stream()
                .mapToDouble(part -> Math.abs(part.weight()))
                .max()
                .orElse(0);
        for (Weight part : parts) {
            int bar = heaviest == 0 ? 0 : (int) Math.round(LONGEST_BAR * Math.abs(part.weight()) / heaviest);
            terminal.print(
                    "  %-" + Math.max(1, longest) + "s  " + figure + "  %s",
                    part.name(),
                    part.weight(),
                    (part.weight() < 0 ? "-" : mark).repeat(bar));
        }
    }

    private static void draw(Pixels image, Terminal terminal) throws IOException {
        double heaviest = DoubleStream.of(image.weights()).map(Math::abs).max().orElse(0);
        int zero = SHADES.length() / 2;
        terminal.print("%s, from = (most below 0) to # (most above):", image.column());
        for (int y = 0; y < image.height(); y++) {
            StringBuilder text = new StringBuilder();
            line(image, y).forEach(weight -> {
                char shade = SHADES.charAt(zero + (int) Math.round(zero * weight / heaviest));
                text.append(shade).append(shade);
            });
            terminal.print("  |%s|", text);
        }
    }
}
