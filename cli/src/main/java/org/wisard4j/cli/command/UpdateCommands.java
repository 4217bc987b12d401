package org.wisard4j.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.wisard4j.WisardException;
import org.wisard4j.cli.option.DataOptions;
import org.wisard4j.cli.print.Outputs;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.cli.print.Words;
import org.wisard4j.internal.file.AtomicFile;
import org.wisard4j.internal.file.WriterLock;
import org.wisard4j.internal.format.JournalFile;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.LivePipeline;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The commands that change a model file's cells: wholly or not at all, and one writer at a time. */
public abstract class UpdateCommands extends Subcommand {
    @Parameters(index = "0", paramLabel = "MODEL", description = "The model file to change.")
    private Path model;

    @Parameters(
            index = "1",
            paramLabel = "DATA",
            description = "Labelled rows; - for standard input. For update, also a journal.")
    private Path data;

    @Mixin
    private DataOptions reading;

    /** Changes the pipeline, and says what was done. */
    abstract String change(Pipeline pipeline, TableSource source, Selection labels) throws IOException;

    @Override
    public final void run(Terminal terminal) throws IOException {
        AtomicFile.checkWritable(model);
        String done;
        try (WriterLock unused = Outputs.lockIfPresent(model)) {
            Pipeline pipeline = load(model);
            Set<String> before = classes(pipeline);
            if (this instanceof Update && JournalFile.isJournal(data)) {
                done = "replayed " + Words.count(replay(pipeline), "row");
            } else {
                try (TableSource source = reading.open(data, pipeline.layout(), terminal, threads())) {
                    done = change(pipeline, source, reading.labels(source, pipeline));
                }
            }
            pipeline.save(model);
            Set<String> added = classes(pipeline);
            added.removeAll(before);
            if (!added.isEmpty()) {
                terminal.note("new classes: " + Words.few(added));
            }
        }
        terminal.print("%s: %s", model, done);
    }

    private long replay(Pipeline pipeline) throws IOException {
        if (data.toRealPath().equals(JournalFile.of(model)) && !JournalFile.isForeign(model)) {
            throw new WisardException(data + ": this is the model's own journal, whose rows it has already");
        }
        return LivePipeline.replay(data, pipeline);
    }

    private static Set<String> classes(Pipeline pipeline) {
        return new TreeSet<>(
                pipeline.task() == Task.CLASSIFY ? pipeline.classifier().labels() : List.of());
    }

    @Command(
            description = "Learn more rows, in place. New classes are welcome.",
            footer = {"%nExample:", "  wisard update penguins.wisard more.csv"})
    public static final class Update extends UpdateCommands {
        @Override
        String change(Pipeline pipeline, TableSource source, Selection labels) throws IOException {
            return "learned " + Words.count(pipeline.train(source, labels), "row");
        }
    }

    @Command(
            description = "Take learned rows out, in place, leaving the cells as if they had never been learned.",
            footer = {"%nExample:", "  wisard untrain penguins.wisard mislabelled.csv"})
    public static final class Untrain extends UpdateCommands {
        @Override
        String change(Pipeline pipeline, TableSource source, Selection labels) throws IOException {
            return "took out " + Words.count(pipeline.untrain(source, labels), "row");
        }
    }
}
