package org.wisard4j.cli.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.classify.CountingClassifier;
import org.wisard4j.classify.Decision;
import org.wisard4j.cli.option.ChipOptions;
import org.wisard4j.cli.option.DataOptions;
import org.wisard4j.cli.print.Outputs;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.encode.Digits;
import org.wisard4j.export.ExportRefusal;
import org.wisard4j.export.Exporter;
import org.wisard4j.io.wisardpkg.Wisardpkg;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.regress.CellRegressor;
import org.wisard4j.regress.Mean;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.text.Values;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Write a model as a C header, a Verilog circuit, or JSON for wisardpkg 2.0.0a7.",
        footer = {
            "%nExamples:",
            "  wisard export iris.wisard --format c --testbench test.csv -o iris.h",
            "  wisard export digits.wisard --format verilog --stages 4 -o circuit",
            "  wisard export iris.wisard --format wisardpkg -o iris.json",
            "  wisard encode new.csv --like iris.wisard -o new.wpkds"
        })
public final class Export extends Subcommand {
    @Parameters(paramLabel = "MODEL", description = "A model file.")
    private Path model;

    @Option(names = "--format", paramLabel = "FORMAT", description = "c, verilog, or wisardpkg, the default.")
    private String format = "wisardpkg";

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "PATH",
            description = "The file to write, or for verilog the folder.")
    private Path output = Path.of("");

    @Option(
            names = "--decide",
            paramLabel = "WAY",
            description = "bleaching or none, in place of a way that wisardpkg lacks.")
    private @Nullable String decision;

    @Option(names = "--mean", paramLabel = "MEAN", description = "Such as power:1, in place of a mean that it lacks.")
    private @Nullable String mean;

    @Mixin
    private ChipOptions chip = new ChipOptions();

    @Mixin
    private DataOptions data = new DataOptions();

    @Override
    public void run(Terminal terminal) throws IOException {
        switch (format.toLowerCase(Locale.ROOT)) {
            case "wisardpkg" -> writeJson(terminal);
            case "c" -> writeCode(terminal, false);
            case "verilog" -> writeCode(terminal, true);
            default ->
                throw new IllegalArgumentException(
                        "'" + format + "' is no export format; use --format wisardpkg, c or verilog");
        }
    }

    private void writeCode(Terminal terminal, boolean circuit) throws IOException {
        if (decision != null || mean != null) {
            throw new IllegalArgumentException("--decide and --mean are for --format wisardpkg");
        }
        if (!circuit) {
            Outputs.check(output, model, chip.testData);
            Outputs.check(chip.testData == null ? null : Exporter.testOf(output), model, chip.testData);
        } else if (Files.exists(output) && !Files.isDirectory(output)) {
            throw new IllegalArgumentException("-o " + output + " is a file; name a folder for the circuit");
        }
        Pipeline pipeline = load(model);
        Exporter exporter = new Exporter(pipeline, model);
        try (TableSource rows =
                chip.testData == null ? null : data.open(chip.testData, pipeline.layout(), terminal, threads())) {
            chip.applyTo(exporter, rows);
            Exporter.Result result = circuit ? exporter.writeVerilog(output) : exporter.writeC(output);
            result.notes().forEach(terminal::note);
            terminal.print("%s: %s", output, result.summary());
            if (rows != null) {
                terminal.print(
                        "%s: its test, which ends by printing PASS or FAIL",
                        result.files().get(result.files().size() - 1));
            }
        } catch (ExportRefusal e) {
            throw new WisardException(model + ": " + e.getMessage() + wayOut(e, pipeline), e);
        }
    }

    /** The command that makes a model which can be exported. */
    private String wayOut(ExportRefusal refusal, Pipeline pipeline) {
        boolean circuit = format.equalsIgnoreCase("verilog");
        String train = "wisard train DATA " + (circuit ? "--max-luts 1000" : "--method boost:slants=0 --max-size 32KB");
        if (circuit && pipeline.task() == Task.REGRESS) {
            return "; a circuit gives classes only, so use --format c";
        }
        if (pipeline.layout().inputs().fields().stream().allMatch(field -> field.type() == ColumnType.IMAGE)) {
            train = train.replace(
                    "boost:slants=0", pipeline.task() == Task.CLASSIFY ? "votes" : "boost --encoder quantile:4");
        }
        String command = switch (refusal.remedy()) {
            case FREEZE -> "wisard freeze " + model + " DATA --max-size 32KB";
            case RETRAIN -> train;
            case LEAVE_OUT -> train + " --type " + Values.quote(refusal.column() + "=id");
            case NONE -> "";
        };
        return command.isEmpty() ? "" : "; make a model for a chip with: " + command + " -o small.wisard";
    }

    private void writeJson(Terminal terminal) throws IOException {
        if (chip.areGiven()) {
            throw new IllegalArgumentException("the options for chips need --format c or --format verilog");
        }
        Outputs.check(output, model);
        Pipeline pipeline = load(model);
        pipeline.classWeights().requireNone();
        if (decision != null) {
            if (!(pipeline.model() instanceof CountingClassifier classifier)) {
                throw new IllegalArgumentException(
                        "--decide is not for a " + pipeline.model().kind() + " model");
            }
            classifier.decision(Decision.parse(decision));
        }
        if (mean != null) {
            if (!(pipeline.model() instanceof CellRegressor regressor)) {
                throw new IllegalArgumentException(
                        "--mean is not for a " + pipeline.model().kind() + " model");
            }
            regressor.mean(Mean.parse(mean));
        }
        try {
            Wisardpkg.write(pipeline.model(), output, model);
        } catch (WisardException e) {
            throw new WisardException(model + ": " + e.getMessage(), e);
        }
        if (!(pipeline.encoder() instanceof Digits)) {
            terminal.note("the JSON holds no encoder; make its rows with: wisard encode DATA --like " + model
                    + " -o DATA.wpkds");
        }
        terminal.print(
                "%s: a %s model for wisardpkg %s", output, pipeline.model().kind(), Wisardpkg.VERSION);
    }
}
