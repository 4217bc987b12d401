package org.wisard4j.cli.print;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wisard4j.cli.print.LinePlot.Point;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.evaluate.FoldResults;
import org.wisard4j.io.output.FactText;
import org.wisard4j.io.output.Json;
import org.wisard4j.model.Task;

/** The results of a sweep over tuple sizes, as a table, JSON and a plot. */
public final class Sweep {
    private final Task task;
    private final String metric;
    private final List<Point> points = new ArrayList<>();
    private final List<Map<String, Object>> details = new ArrayList<>();

    public Sweep(Task task) {
        this.task = task;
        this.metric = switch (task) {
            case CLASSIFY -> "accuracy";
            case REGRESS -> "r2";
            case CLUSTER -> "adjustedRandIndex";
            case DETECT -> "rocAuc";
        };
    }

    public void add(int tupleSize, Evaluation result) {
        double spread = result instanceof FoldResults folds ? folds.spread().getOrDefault(metric, 0.0) : Double.NaN;
        points.add(new Point(tupleSize, result.figures().getOrDefault(metric, Double.NaN), spread));
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("tupleSize", tupleSize);
        facts.putAll(result.describe());
        details.add(facts);
    }

    public void write(boolean json, @Nullable Path plot, Terminal terminal) throws IOException {
        if (plot != null) {
            terminal.write(
                    plot,
                    out -> out.write(
                            LinePlot.bySize(FactText.name(metric), points).svg()));
        }
        Point best =
                points.stream().max(Comparator.comparingDouble(Point::value)).orElseThrow();
        if (json) {
            Map<String, Object> facts = new LinkedHashMap<>();
            facts.put("task", task.toString());
            facts.put("bestTupleSize", best.place());
            facts.put("sweep", details);
            terminal.out().write(Json.writeIndented(facts) + "\n");
            return;
        }
        terminal.print("tuple size  %s", FactText.name(metric));
        for (Point point : points) {
            terminal.print(
                    "%10d  %s%s%s",
                    point.place(),
                    Words.figure(point.value()),
                    Double.isNaN(point.spread()) ? "" : " +/- " + Words.figure(point.spread()),
                    point.equals(best) ? "  best" : "");
        }
    }
}
