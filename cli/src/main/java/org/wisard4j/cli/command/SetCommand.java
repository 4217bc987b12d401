package org.wisard4j.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.cli.option.TrainFlags;
import org.wisard4j.cli.print.Outputs;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.internal.file.AtomicFile;
import org.wisard4j.internal.file.WriterLock;
import org.wisard4j.model.Growing;
import org.wisard4j.model.Model;
import org.wisard4j.pipeline.ClassWeights;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.regress.CellRegressor;
import org.wisard4j.regress.Mean;
import org.wisard4j.train.option.Option.Group;
import org.wisard4j.train.option.Options;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Change, in place, a setting that leaves a model's cells as they are.",
        footer = {
            "%nExamples:",
            "  wisard set letters.wisard --limit 8",
            "  wisard set prices.wisard --mean median",
            "  wisard set loans.wisard --decision-threshold bad=0.2"
        })
public final class SetCommand extends Subcommand {
    @Parameters(paramLabel = "MODEL", description = "The model file to change.")
    private Path file;

    @Mixin
    private final TrainFlags growth = new TrainFlags(Group.GROWTH);

    @Mixin
    private final TrainFlags weights = new TrainFlags(Group.WEIGHTS);

    @Option(names = "--mean", paramLabel = "MEAN", description = "Regression: " + Mean.FORMS + ".")
    private @Nullable String mean;

    @Override
    public void run(Terminal terminal) throws IOException {
        if (mean == null && !growth.anyIsGiven() && !weights.anyIsGiven()) {
            throw new IllegalArgumentException("name a setting to change, such as --class-weight, --limit or --mean");
        }
        Options given = growth.given();
        Options weighting = weights.given();
        Mean wanted = mean == null ? null : Mean.parse(mean);
        AtomicFile.checkWritable(file);
        try (WriterLock unused = Outputs.lockIfPresent(file)) {
            Pipeline pipeline = load(file);
            Model model = pipeline.model();
            if (model instanceof Growing pools) {
                pools.growth(given.growth(pools.growth()));
            } else if (growth.anyIsGiven()) {
                throw new WisardException(file + ": a " + model.kind() + " model grows no discriminators");
            }
            if (wanted != null && model instanceof CellRegressor regressor) {
                regressor.mean(wanted);
            } else if (wanted != null) {
                throw new WisardException(file + ": a " + model.kind() + " model has no mean to change");
            }
            if (weights.anyIsGiven()) {
                pipeline.classWeights(weighting.classWeights(pipeline.classWeights()));
                weighting
                        .classWeights(ClassWeights.NONE)
                        .requireAmong(pipeline.classifier().labels());
            }
            pipeline.save(file);
        }
        terminal.print("%s: changed", file);
    }
}
