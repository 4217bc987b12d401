package org.wisard4j.cli.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wisard4j.cli.option.DataOptions;
import org.wisard4j.cli.option.ModelTarget;
import org.wisard4j.cli.print.Outputs;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.cli.print.Words;
import org.wisard4j.internal.util.Sizes;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.Freezer;
import org.wisard4j.train.Training.Estimate;
import org.wisard4j.train.freeze.ChainFreezing;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Write a small copy of a one-pass classifier, with one bit a cell. The copy learns no more.",
        footer = {
            "%nExamples:",
            "  wisard freeze letters.wisard train.csv -o small.wisard",
            "  wisard freeze letters.wisard train.csv --max-size 100KB -o smaller.wisard",
            "  wisard freeze bloom.wisard -o small.wisard"
        })
public final class Freeze extends Subcommand {
    @Parameters(index = "0", paramLabel = "MODEL", description = "A model file.")
    private Path model;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "DATA",
            description = "Labelled rows to choose the bits and calibrate on: the training rows, or others.")
    private @Nullable Path data;

    @Mixin
    private ModelTarget output;

    @Option(
            names = "--level",
            paramLabel = "N",
            description = "Keep the cells with a count above this. The higher, the smaller the file.")
    private @Nullable Integer level;

    @Option(
            names = "--max-size",
            paramLabel = "SIZE",
            description = "Such as 100KB: keep the RAMs and cells that do best in a file of this size.")
    private @Nullable String maxSize;

    @Mixin
    private DataOptions reading;

    @Override
    public void run(Terminal terminal) throws IOException {
        Outputs.check(output.file, model, data, reading.labelFile());
        Pipeline pipeline = load(model);
        Freezer.Frozen frozen = freeze(pipeline, terminal);
        Outputs.save(frozen.pipeline(), output.file, threads(), model);
        if (pipeline.calibration().isFitted()
                && !frozen.pipeline().calibration().isFitted()) {
            terminal.note("the frozen model's probabilities are not calibrated, since no rows were given for that");
        }
        if (ChainFreezing.suits(pipeline.model()) && level == null) {
            terminal.print(
                    "frozen     by class shares, with %s RAMs made of the model's %s",
                    rams(frozen.pipeline()), rams(pipeline));
        } else {
            terminal.print(
                    "frozen     at level %d, with %s of %s RAMs",
                    frozen.level(), rams(frozen.pipeline()), rams(pipeline));
        }
        List<Estimate> estimates = frozen.estimates();
        if (!estimates.isEmpty()) {
            terminal.print(
                    "estimated  accuracy %.4f, and %.4f before (%s)",
                    estimates.get(0).value(),
                    estimates.get(1).value(),
                    estimates.get(0).method());
        }
        terminal.print(
                "saved      %s (%s, from %s)",
                output.file, Words.bytes(Files.size(output.file)), Words.bytes(Files.size(model)));
    }

    private static String rams(Pipeline pipeline) {
        return String.valueOf(pipeline.model().describe().get("rams"));
    }

    private Freezer.Frozen freeze(Pipeline pipeline, Terminal terminal) throws IOException {
        Freezer freezer = new Freezer(pipeline);
        if (level != null) {
            freezer.level(level);
        }
        if (maxSize != null) {
            freezer.maxSize(Sizes.parse(maxSize));
        }
        if (data == null) {
            return freezer.freeze();
        }
        try (TableSource source = reading.open(data, pipeline.layout(), terminal, threads())) {
            return freezer.freeze(source, reading.labels(source, pipeline.layout()));
        }
    }
}
