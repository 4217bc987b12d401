package org.wisard4j.cli.command;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.cli.option.DataOptions;
import org.wisard4j.cli.option.KeptColumns;
import org.wisard4j.cli.print.ExplanationText;
import org.wisard4j.cli.print.ExplanationText.Finding;
import org.wisard4j.cli.print.RowWriter;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.cli.print.Words;
import org.wisard4j.explain.Explanation;
import org.wisard4j.explain.Explanation.Weight;
import org.wisard4j.explain.Explanations;
import org.wisard4j.explain.Importance;
import org.wisard4j.io.output.Json;
import org.wisard4j.model.Detector;
import org.wisard4j.model.Ranking;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Show the columns or pixels that weigh most: for a model, for one row, or as CSV for every row.",
        footer = {
            "%nExamples:",
            "  wisard explain penguins.wisard",
            "  wisard explain penguins.wisard test.csv --importance",
            "  wisard explain penguins.wisard new.csv --row 7",
            "  wisard explain penguins.wisard new.csv --top 2 > reasons.csv"
        })
public final class Explain extends Subcommand {
    private static final int SHOWN_FOR_ONE = 20;
    private static final int SHOWN_FOR_EACH = 3;

    @Parameters(index = "0", paramLabel = "MODEL", description = "A model file.")
    private Path model;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "DATA",
            description = "The rows to explain; - for standard input. Without it, the model as a whole.")
    private @Nullable Path data;

    @Option(names = "--row", paramLabel = "N", description = "Explain only this row. The first below any header is 1.")
    private @Nullable Long row;

    @Option(
            names = "--importance",
            description = "Measure what each column is worth, by shuffling it among DATA's rows.")
    private boolean importance;

    @Option(names = "--top", paramLabel = "K", description = "How many to name. Default: 20, or 3 for every row.")
    private @Nullable Integer top;

    @Option(names = "--json", description = "Write JSON with every weight, or JSON Lines for every row.")
    private boolean json;

    @Mixin
    private KeptColumns.Flag keep;

    @Mixin
    private DataOptions reading;

    private long rowsSeen;

    @Override
    public void run(Terminal terminal) throws IOException {
        if ((top != null && top < 1) || (row != null && row < 1)) {
            throw new IllegalArgumentException("--top and --row must be 1 or more");
        }
        if (row != null && data == null) {
            throw new IllegalArgumentException("--row needs a DATA file to take the row from");
        }
        if (importance && (data == null || row != null)) {
            throw new IllegalArgumentException("--importance needs a DATA file, and no --row");
        }
        if (!keep.columns.isEmpty() && (row != null || data == null || importance)) {
            throw new IllegalArgumentException("--keep is for explaining every row of a DATA file");
        }
        Pipeline pipeline = load(model);
        if (data == null) {
            show(null, Explanations.of(pipeline).overall(), terminal);
            if (!json && pipeline.encoder().columns() > 1) {
                terminal.print("This is an estimate from the model alone. To measure it, add DATA and --importance.");
            }
            return;
        }
        try (TableSource source = reading.open(data, pipeline.layout(), terminal, threads())) {
            if (importance) {
                measure(pipeline, source, terminal);
            } else if (row == null) {
                writeAll(pipeline, Explanations.of(pipeline), source, terminal.out());
            } else {
                byte[] bits = find(row, pipeline, source);
                show(answer(pipeline, bits), Explanations.of(pipeline).explain(bits), terminal);
            }
        }
    }

    private void measure(Pipeline pipeline, TableSource source, Terminal terminal) throws IOException {
        Importance measured = Importance.of(pipeline, source, reading.labelsIfAny(source, pipeline.layout()));
        if (json) {
            terminal.out().write(Json.writeIndented(ExplanationText.facts(measured)) + "\n");
        } else {
            ExplanationText.print(measured, pipeline.task(), top != null ? top : SHOWN_FOR_ONE, terminal);
        }
    }

    private static Object answer(Pipeline pipeline, byte[] bits) {
        if (pipeline.model() instanceof Detector detector) {
            Ranking ranking = detector.rank(bits);
            return new Finding(ranking.label(), ranking.score(Detector.ANOMALY));
        }
        return pipeline.task().answersWithNumbers()
                ? (Object) pipeline.regressor().predict(bits)
                : pipeline.classifier().classify(bits);
    }

    private byte[] find(long wanted, Pipeline pipeline, TableSource source) throws IOException {
        List<byte[]> found = new ArrayList<>();
        pipeline.encode(source, Selection.NONE, batch -> {
            if (wanted > rowsSeen && wanted <= rowsSeen + batch.bits().rows()) {
                found.add(batch.bits().row((int) (wanted - rowsSeen - 1)));
            }
            rowsSeen += batch.bits().rows();
        });
        if (found.isEmpty()) {
            throw new WisardException(
                    source.name() + ": there is no row " + wanted + " in its " + Words.count(rowsSeen, "row"));
        }
        return found.get(0);
    }

    private void show(@Nullable Object answer, Explanation explanation, Terminal terminal) throws IOException {
        if (json) {
            terminal.out().write(Json.writeIndented(ExplanationText.facts(answer, explanation)) + "\n");
        } else {
            ExplanationText.print(answer, explanation, top != null ? top : SHOWN_FOR_ONE, terminal);
        }
    }

    private void writeAll(Pipeline pipeline, Explanations why, TableSource source, Writer out) throws IOException {
        int count = Math.min(top != null ? top : SHOWN_FOR_EACH, why.parts());
        boolean classes = !pipeline.task().answersWithNumbers();
        List<String> columns = new ArrayList<>(
                classes
                        ? List.of("prediction", pipeline.model() instanceof Detector ? "anomaly_score" : "rival")
                        : List.of("prediction"));
        for (int place = 1; place <= count; place++) {
            columns.addAll(List.of("why" + place, "why" + place + "_weight"));
        }
        KeptColumns kept = new KeptColumns(source, keep.columns);
        RowWriter rows = new RowWriter(out, kept.after(columns), json);
        pipeline.encode(source, kept.selection(), batch -> {
            Consumer<List<@Nullable Object>> lines = kept.appending(batch, rows::write);
            for (int index = 0; index < batch.bits().rows(); index++) {
                byte[] bits = batch.bits().row(index);
                Explanation explanation = why.explain(bits);
                List<@Nullable Object> cells = new ArrayList<>();
                Object answer = answer(pipeline, bits);
                cells.add(answer instanceof Finding found ? found.label() : answer);
                if (classes) {
                    cells.add(answer instanceof Finding found ? (Object) found.score() : explanation.rival());
                }
                for (Weight part : explanation.top(count)) {
                    cells.add(part.name());
                    cells.add(part.weight());
                }
                while (cells.size() < columns.size()) {
                    cells.add(null);
                }
                lines.accept(cells);
            }
        });
        rows.finish();
    }
}
