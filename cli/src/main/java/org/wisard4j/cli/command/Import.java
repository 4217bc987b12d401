package org.wisard4j.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.cli.option.ModelTarget;
import org.wisard4j.cli.print.Outputs;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.cli.print.Words;
import org.wisard4j.io.wisardpkg.Wisardpkg;
import org.wisard4j.model.Model;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Convert a model saved by wisardpkg 1.6.3 or 2.0.0a7. It then reads a table of digits, in order.",
        footer = {"%nExample:", "  wisard import old.json -o old.wisard", "  wisard predict old.wisard test.wpkds"})
public final class Import extends Subcommand {
    @Parameters(paramLabel = "FILE.json", description = "The model, with any .wdpkg files beside it.")
    private Path json;

    @Mixin
    private ModelTarget output;

    @Option(
            names = "--task",
            paramLabel = "TASK",
            description = "classify (the default) or cluster, for a ClusWisard that has learned both.")
    private @Nullable Task task;

    private Model choose(List<Model> models, Terminal terminal) {
        if (task == null && models.size() > 1) {
            terminal.note(
                    json + " holds classes and clusters; this takes the classes, and --task cluster the clusters");
        }
        return models.stream()
                .filter(model -> task == null || model.task() == task)
                .findFirst()
                .orElseThrow(() -> new WisardException(json + ": it holds no model for --task " + task));
    }

    @Override
    public void run(Terminal terminal) throws IOException {
        Outputs.check(output.file, json);
        if (output.file.toString().endsWith(".wdpkg")) {
            throw new IllegalArgumentException("-o " + output.file + " may overwrite a side file; name another file");
        }
        Model model = choose(Wisardpkg.readAll(json), terminal);
        if (model.width() == 0) {
            throw new WisardException(json + ": the model has learned no rows, so there is nothing to import");
        }
        model.threads(threads());
        Outputs.save(Pipeline.of(model), output.file, threads(), json);
        terminal.print(
                "%s: a %s model for rows of %s",
                output.file, model.kind(), Words.count(model.width(), model.base() == 2 ? "bit" : "digit"));
    }
}
