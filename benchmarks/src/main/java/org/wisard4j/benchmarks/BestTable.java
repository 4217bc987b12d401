package org.wisard4j.benchmarks;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.wisard4j.io.output.Json;

/**
 * The accuracy of {@code wisard train --best} on test rows, through the command itself, so that its times include the
 * JVM's start, reading and saving. Arguments: the rows or single sets to run (default all), and {@code seeds=N}.
 */
public final class BestTable {
    private static final List<Row> ROWS = List.of(
            new Row("mnist", "--best --time 120s", "mnist"),
            new Row("fashion", "--best --time 180s", "fashion-mnist"),
            new Row("mnist-100kb", "--max-size 100KB", "mnist"),
            new Row("mnist-25kb", "--max-size 25KB", "mnist"),
            new Row("mnist-1050-luts", "--max-luts 1050", "mnist"),
            new Row("mnist-2300-luts", "--max-luts 2300", "mnist"),
            new Row(
                    "tables",
                    "--best --time 30s --task classify",
                    "ecoli iris letter satimage shuttle vehicle vowel wine"),
            new Row("letter-luts", "--max-luts 5000", "letter"),
            new Row("satimage-luts", "--max-luts 1000", "satimage"),
            new Row("satimage-2kb", "--max-size 2KB", "satimage"),
            new Row("adult", "--best --time 30s", "adult"),
            new Row(
                    "regression",
                    "--best --time 30s --task regress",
                    "abalone california-housing concrete parkinsons"));

    private record Row(String name, String options, String sets) {}

    private BestTable() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        int seeds = 3;
        List<Row> rows = new ArrayList<>();
        for (String arg : args) {
            if (arg.startsWith("seeds=")) {
                seeds = Integer.parseInt(arg.substring("seeds=".length()));
            } else {
                rows.add(find(arg));
            }
        }
        // Builds the command now, if need be, and not inside the first timing.
        wisard("--version");
        Path model = Files.createTempFile("best", ".wisard");
        StringBuilder table = new StringBuilder("\n| data | options | mean | least | most |\n|---|---|---|---|---|\n");
        try {
            for (Row row : rows.isEmpty() ? ROWS : rows) {
                table.append(measure(row, seeds, model));
            }
        } finally {
            Files.deleteIfExists(model);
        }
        System.out.print(table);
    }

    private static Row find(String name) {
        for (Row row : ROWS) {
            if (row.name.equals(name)) {
                return row;
            }
        }
        return ROWS.stream()
                .filter(row -> List.of(row.sets.split(" ")).contains(name))
                .map(row -> new Row(name, row.options, name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("name a data set, or a row: "
                        + ROWS.stream().map(Row::name).collect(Collectors.joining(", "))));
    }

    /** A line for each set and, if there are several, one for their mean. The spread is over the seeds. */
    private static String measure(Row row, int seeds, Path model) throws IOException, InterruptedException {
        String[] sets = row.sets.split(" ", -1);
        double[] means = new double[seeds];
        StringBuilder lines = new StringBuilder();
        for (String set : sets) {
            double[] values = new double[seeds];
            for (int seed = 0; seed < seeds; seed++) {
                values[seed] = run(set, row.options + " --seed " + (seed + 1), model);
                means[seed] += values[seed] / sets.length;
            }
            lines.append(line(set, row.options, values));
        }
        if (sets.length > 1) {
            lines.append(line("**" + row.name + ", mean**", row.options, means));
        }
        System.out.print(lines);
        return lines.toString();
    }

    private static String line(String name, String options, double[] values) {
        DoubleSummaryStatistics all = Arrays.stream(values).summaryStatistics();
        return String.format(
                Locale.ROOT,
                "| %s | `%s` | %.4f | %.4f | %.4f |%n",
                name,
                options,
                all.getAverage(),
                all.getMin(),
                all.getMax());
    }

    /** The accuracy, or R2. */
    private static double run(String set, String options, Path model) throws IOException, InterruptedException {
        boolean adult = set.equals("adult");
        Path train = adult ? DataSets.path("adult/adult.data.gz") : DataSets.train(set);
        Path test = adult ? DataSets.path("adult/adult.test.gz") : DataSets.test(set);
        List<String> command = new ArrayList<>(List.of("train", train.toString(), "-o", model.toString()));
        command.addAll(List.of(options.split(" ")));
        long start = System.nanoTime();
        String report = wisard(command.toArray(String[]::new));
        double seconds = (System.nanoTime() - start) / 1e9;
        Map<?, ?> figures = (Map<?, ?>)
                Objects.requireNonNull(Json.read(wisard("evaluate", model.toString(), test.toString(), "--json")));
        String metric = figures.containsKey("r2") ? "r2" : "accuracy";
        double value = ((Number) Objects.requireNonNull(figures.get(metric))).doubleValue();
        System.out.printf(
                Locale.ROOT,
                "%s %s: %s %.4f%s, %.1f s, %,d bytes%n",
                set,
                options,
                metric,
                value,
                figures.get("calibrationError") instanceof Number error
                        ? String.format(Locale.ROOT, ", calibration error %.4f", error.doubleValue())
                        : "",
                seconds,
                Files.size(model));
        report.lines()
                .filter(line -> line.startsWith("settings") || line.startsWith("estimated"))
                .forEach(line -> System.out.println("    " + line));
        return value;
    }

    private static String wisard(String... args) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(args));
        command.add(
                0, Path.of(System.getProperty("wisard4j.root", "."), "wisard").toString());
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException("failed: " + String.join(" ", command));
        }
        return out;
    }
}
