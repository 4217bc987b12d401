package org.wisard4j.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.classify.CountingClassifier;
import org.wisard4j.classify.Decision;
import org.wisard4j.cli.print.Outputs;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.encode.Digits;
import org.wisard4j.io.wisardpkg.Wisardpkg;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.regress.CellRegressor;
import org.wisard4j.regress.Mean;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Write a model as JSON that wisardpkg 2.0.0a7 loads and gives the same answers with.",
        footer = {
            "%nExample:",
            "  wisard export iris.wisard --format wisardpkg -o iris.json",
            "  wisard encode new.csv --like iris.wisard -o new.wpkds"
        })
public final class Export extends Subcommand {
    @Parameters(paramLabel = "MODEL", description = "A model file.")
    private Path model;

    @Option(names = "--format", paramLabel = "FORMAT", description = "wisardpkg, the default and only one.")
    private String format = "wisardpkg";

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE.json",
            description = "The file to write.")
    private Path output = Path.of("");

    @Option(
            names = "--decide",
            paramLabel = "WAY",
            description = "bleaching or none, in place of a way that wisardpkg lacks.")
    private @Nullable String decision;

    @Option(names = "--mean", paramLabel = "MEAN", description = "Such as power:1, in place of a mean that it lacks.")
    private @Nullable String mean;

    @Override
    public void run(Terminal terminal) throws IOException {
        if (!format.equalsIgnoreCase("wisardpkg")) {
            throw new IllegalArgumentException("'" + format + "' is no export format; use --format wisardpkg");
        }
        Outputs.check(output, model);
        Pipeline pipeline = load(model);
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
