package org.wisard4j.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.wisard4j.cli.option.DataOptions;
import org.wisard4j.cli.option.TrainFlags;
import org.wisard4j.cli.print.Outputs;
import org.wisard4j.cli.print.RowWriter;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.io.Wpkds;
import org.wisard4j.pipeline.Batch;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.TextColumn;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Trainer;
import org.wisard4j.train.option.Option.Group;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Write the bits that a model would see, as CSV: b0, b1 and so on, then the label.",
        footer = {
            "%nExamples:",
            "  wisard encode iris.csv --encoder thermometer:8",
            "  wisard encode new.csv --like iris.wisard -o bits.csv"
        })
public final class Encode extends Subcommand {

    @Parameters(paramLabel = "DATA", description = "The rows; - for standard input.")
    private Path data;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write here, not to standard output. A name that ends in .wpkds gets wisardpkg's format.")
    private @Nullable Path output;

    @Option(names = "--like", paramLabel = "MODEL", description = "Use that model's encoder, not one fitted to DATA.")
    private @Nullable Path like;

    @Mixin
    private final TrainFlags settings = new TrainFlags(Group.GENERAL, Group.MODEL, Group.GROWTH);

    @Mixin
    private DataOptions reading;

    @Override
    public void run(Terminal terminal) throws IOException {
        Outputs.check(output, data, like, reading.labelFile());
        TrainOptions options = settings.toOptions(threads());
        Pipeline given = null;
        if (like != null) {
            settings.refuseBeside("--like");
            given = load(like);
        }
        try (TableSource source = reading.open(data, given == null ? null : given.layout(), terminal, threads())) {
            Pipeline pipeline =
                    given != null ? given : Trainer.recipe(source, settings.withLabel(options, reading, source));
            Layout layout = pipeline.layout();
            Selection labels = reading.label != null || layout.hasLabelIn(source)
                    ? reading.labels(source, layout)
                    : Selection.NONE;
            if (output != null && output.toString().toLowerCase(Locale.ROOT).endsWith("." + Wpkds.EXTENSION)) {
                terminal.write(output, out -> {
                    Wpkds rows = new Wpkds(out);
                    boolean labelled = labels.schema().size() > 0;
                    pipeline.encode(
                            source, labels, batch -> rows.write(batch.bits(), labelled ? batch.extra(0) : null));
                });
                return;
            }
            List<String> columns = new ArrayList<>();
            for (int position = 0; position < pipeline.encoder().width(); position++) {
                columns.add("b" + position);
            }
            labels.schema().fields().forEach(field -> columns.add(field.name()));
            terminal.write(output, out -> {
                RowWriter rows = new RowWriter(out, columns, false);
                pipeline.encode(source, labels, batch -> write(batch, rows));
                rows.finish();
            });
        }
    }

    private static void write(Batch batch, RowWriter rows) {
        for (int row = 0; row < batch.bits().rows(); row++) {
            List<@Nullable Object> cells = new ArrayList<>();
            for (byte digit : batch.bits().row(row)) {
                cells.add(digit == 0 ? "0" : digit == 1 ? "1" : Integer.toString(digit & 0xFF));
            }
            if (batch.values().schema().size() > batch.inputs()) {
                cells.add(batch.extra(0) instanceof TextColumn text ? text.get(row) : (Object) batch.targets()[row]);
            }
            rows.write(cells);
        }
    }
}
