package org.wisard4j.cli.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.cli.option.DataOptions;
import org.wisard4j.cli.option.ModelTarget;
import org.wisard4j.cli.option.TrainFlags;
import org.wisard4j.cli.print.Flags;
import org.wisard4j.cli.print.Outputs;
import org.wisard4j.cli.print.SearchWatch;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.cli.print.Words;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Layout;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.SearchOptions;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Trainer;
import org.wisard4j.train.Training;
import org.wisard4j.train.option.Option.Group;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Learn a model from a file. Settings that you do not give are chosen from the data.",
        footer = {
            "%nExamples:",
            "  wisard train penguins.csv --label species -o penguins.wisard",
            "  wisard train penguins.csv --label species --best --time 30s -o penguins.wisard",
            "  wisard train images.gz --label labels.gz --encoder threshold:128 --tuple-size 28 -o d.wisard",
            "  wisard train normal-days.csv --task detect --no-label -o days.wisard",
            "  wisard train shard2.csv --like shard1.wisard -o shard2.wisard"
        })
public final class Train extends Subcommand {
    /** Fewer classes of one row each are a toy table or a set of examples, and no sign of a mistake. */
    private static final int DOUBTFUL_CLASSES = 50;

    @Parameters(paramLabel = "DATA", description = "The training rows; - for standard input.")
    private Path data;

    @Mixin
    private ModelTarget output;

    @Option(
            names = "--like",
            paramLabel = "MODEL",
            description = "Reuse that model's recipe, so that the two can merge.")
    private @Nullable Path like;

    @Mixin
    private final TrainFlags settings =
            new TrainFlags(Group.GENERAL, Group.MODEL, Group.GROWTH, Group.WEIGHTS, Group.SEARCH);

    @Mixin
    private DataOptions reading;

    @Override
    public void run(Terminal terminal) throws IOException {
        Outputs.check(output.file, data, like, reading.labelFile());
        try (SearchWatch watch = new SearchWatch(terminal)) {
            Training training = like == null ? trainAnew(watch, terminal) : trainLike(like, terminal);
            watch.endSearch();
            save(training, terminal);
        }
    }

    private void save(Training training, Terminal terminal) throws IOException {
        Pipeline pipeline = training.pipeline();
        Outputs.save(pipeline, output.file, threads(), Stream.ofNullable(like).toArray(Path[]::new));
        Layout layout = pipeline.layout();
        boolean unsupervised = !pipeline.task().isSupervised();
        boolean clusters = pipeline.task() == Task.CLUSTER;
        terminal.print(
                "task       %s%s",
                pipeline.task(),
                layout.hasLabel()
                        ? (unsupervised ? " without the column '" : " '")
                                + layout.columns().field(layout.label()).name() + "'"
                                + (unsupervised && like == null && reading.label == null
                                        ? ", taken for a label (see --no-label)"
                                        : "")
                        : "");
        int inputs = layout.inputPositions().length;
        int leftOut = layout.columns().size() - inputs - (layout.hasLabel() ? 1 : 0);
        terminal.print(
                "learned    %s, %s%s%s",
                Words.count(training.rows(), "row"),
                Words.count(inputs, "column"),
                pipeline.model() instanceof Classifier model && pipeline.task() != Task.DETECT
                        ? ", " + Words.count(model.labels().size(), clusters ? "cluster" : "class")
                        : "",
                leftOut > 0 ? "; " + Words.count(leftOut, "column") + " left out" : "");
        if (!clusters && pipeline.model() instanceof Classifier model) {
            doubtLabel(model.labels().size(), training.rows(), terminal);
        }
        terminal.print("settings   %s", Flags.in(training.settings()));
        for (Training.Estimate estimate : training.estimates()) {
            String margin =
                    Double.isNaN(estimate.margin()) ? "" : String.format(Locale.ROOT, " +/- %.4f", estimate.margin());
            terminal.print("estimated  %s %.4f%s (%s)", estimate.metric(), estimate.value(), margin, estimate.method());
        }
        terminal.print("saved      %s (%s)", output.file, Words.bytes(Files.size(output.file)));
    }

    private static void doubtLabel(int classes, long rows, Terminal terminal) {
        if (classes >= DOUBTFUL_CLASSES && 2L * classes > rows) {
            terminal.note(
                    "most classes have a single row, so the label may be wrong: a name or an id, perhaps (--label)");
        }
    }

    private Training trainAnew(SearchWatch watch, Terminal terminal) throws IOException {
        TrainOptions options = settings.toOptions(threads());
        if (options.searches()) {
            options.search(watch.watch(new SearchOptions()));
        }
        try (TableSource source = reading.open(data, null, terminal, threads())) {
            return Trainer.train(source, settings.withLabel(options, reading, source));
        }
    }

    private Training trainLike(Path recipe, Terminal terminal) throws IOException {
        settings.refuseBeside("--like");
        Pipeline pipeline = load(recipe).emptyCopy();
        try (TableSource source = reading.open(data, pipeline.layout(), terminal, threads())) {
            long rows = pipeline.train(source, reading.labels(source, pipeline));
            if (rows == 0) {
                throw new WisardException(source.name() + ": there are no rows to learn from");
            }
            return new Training(pipeline, rows, "those of " + recipe, List.of());
        }
    }
}
