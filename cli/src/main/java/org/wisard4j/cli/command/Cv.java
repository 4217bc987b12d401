package org.wisard4j.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.wisard4j.cli.option.DataOptions;
import org.wisard4j.cli.option.TrainFlags;
import org.wisard4j.cli.print.LinePlot;
import org.wisard4j.cli.print.Outputs;
import org.wisard4j.cli.print.Sweep;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.cli.print.Words;
import org.wisard4j.evaluate.CrossValidation;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.evaluate.FoldResults;
import org.wisard4j.evaluate.Learner;
import org.wisard4j.evaluate.StreamValidation;
import org.wisard4j.evaluate.TestThenTrain;
import org.wisard4j.evaluate.Validation;
import org.wisard4j.io.output.FactText;
import org.wisard4j.io.output.Json;
import org.wisard4j.mapping.Wiring;
import org.wisard4j.model.Task;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Trainer;
import org.wisard4j.train.Training;
import org.wisard4j.train.option.Option.Group;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description = "Measure how well train does on rows that it has not seen: by folds, or as a stream.",
        footer = {
            "%nExamples:",
            "  wisard cv penguins.csv --label species --folds 10",
            "  wisard cv voices.csv --group speaker --sweep 8,16,32 --plot sizes.svg",
            "  wisard cv prices.csv --stream --window auto --warm-up 0 --plot accuracy.svg"
        })
public final class Cv extends Subcommand {
    private static final int USUAL_FOLDS = 5;
    private static final String USUAL_SWEEP = "2,4,8,12,16,24,32,48,64";

    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "DATA", description = "Labelled rows; - for standard input.")
    private Path data;

    @Option(names = "--folds", paramLabel = "N", description = "How many stratified folds. Default: 5.")
    private int folds = USUAL_FOLDS;

    @Option(
            names = "--group",
            paramLabel = "COLUMN",
            description = "Keep rows with the same value of this column in one fold. It is then no input.")
    private @Nullable String group;

    @Option(names = "--stream", description = "No folds: test each row and then learn it, in the order of the file.")
    private boolean stream;

    @Option(
            names = "--warm-up",
            paramLabel = "N",
            description = "With --stream, the first N rows decide the encoder and settings, and are not tested."
                    + " Default: a tenth, at most 5000. With --window auto it may be 0.")
    private @Nullable Long warmUp;

    @Option(
            names = "--sweep",
            paramLabel = "SIZES",
            arity = "0..1",
            fallbackValue = USUAL_SWEEP,
            description = "Measure each of these tuple sizes. Default: " + USUAL_SWEEP + ".")
    private @Nullable String sweep;

    @Option(
            names = "--plot",
            paramLabel = "FILE.svg",
            description = "Draw the sweep, or the accuracy or error along the stream.")
    private @Nullable Path plot;

    @Option(names = "--json", description = "Write the figures as JSON.")
    private boolean json;

    @Mixin
    private final TrainFlags settings = new TrainFlags(Group.GENERAL, Group.MODEL, Group.GROWTH, Group.WEIGHTS);

    @Mixin
    private DataOptions reading;

    /** What the last training chose. */
    private String chosen = "";

    @Override
    public void run(Terminal terminal) throws IOException {
        checkOptions();
        SortedSet<Integer> sizes = sizes();
        TrainOptions options = settings.toOptions(threads());
        try (TableSource source = reading.open(data, null, terminal, threads())) {
            int label = reading.labelColumn(source);
            Task task = Trainer.taskOf(source, options.labelAt(label));
            if (plot != null && sweep == null && task == Task.CLUSTER) {
                throw new IllegalArgumentException("clusters have no figure for each row to plot; leave out --plot");
            }
            Validation validation =
                    split(source, label, task, options.task(task).seed());
            if (sizes.isEmpty()) {
                Evaluation result = validation.run(learner(options));
                if (plot != null && result instanceof TestThenTrain streamed) {
                    terminal.write(plot, out -> out.write(LinePlot.of(streamed).svg()));
                }
                print(validation, task, result, terminal);
                return;
            }
            Sweep results = new Sweep(task);
            for (int size : sizes) {
                results.add(size, validation.run(learner(options.tupleSize(size))));
            }
            results.write(json, plot, terminal);
        }
    }

    private Learner learner(TrainOptions options) {
        return rows -> {
            Training training = Trainer.train(rows, options);
            chosen = training.settings();
            return training.pipeline();
        };
    }

    private void checkOptions() throws IOException {
        refuseTogether("--stream", "--folds");
        refuseTogether("--stream", "--group");
        refuseTogether("--sweep", "--tuple-size");
        refuseWithout("--warm-up", "--stream");
        refuseWithout("--window", "--stream");
        if (plot != null && sweep == null && !stream) {
            throw new IllegalArgumentException("--plot goes with --sweep or --stream");
        }
        CrossValidation.checkFolds(folds);
        StreamValidation.checkWarmUp(warmUp == null ? 1 : warmUp);
        if (plot != null && !plot.toString().matches("(?is).*\\.svg")) {
            throw new IllegalArgumentException("--plot writes SVG; name a file that ends in .svg");
        }
        Outputs.check(plot, data, reading.labelFile());
    }

    private boolean has(String option) {
        return command.commandLine().getParseResult().hasMatchedOption(option);
    }

    private void refuseTogether(String option, String other) {
        if (has(option) && has(other)) {
            throw new IllegalArgumentException("give " + option + " or " + other + ", not both");
        }
    }

    private void refuseWithout(String option, String needed) {
        if (has(option) && !has(needed)) {
            throw new IllegalArgumentException(option + " goes with " + needed);
        }
    }

    private SortedSet<Integer> sizes() {
        SortedSet<Integer> sizes = new TreeSet<>();
        if (sweep != null && !sweep.matches("\\d{1,9}(, ?\\d{1,9})*")) {
            throw new IllegalArgumentException("--sweep takes tuple sizes such as 8,16,32, not '" + sweep + "'");
        }
        for (String size : sweep == null ? new String[0] : sweep.split(", ?", -1)) {
            sizes.add(Wiring.checkTupleSize(Integer.parseInt(size)));
        }
        return sizes;
    }

    private Validation split(TableSource source, int label, Task task, long seed) throws IOException {
        if (stream) {
            return warmUp == null ? StreamValidation.of(source, label) : new StreamValidation(source, warmUp);
        }
        return group == null
                ? CrossValidation.stratified(source, label, task, folds, seed)
                : CrossValidation.grouped(source, label, source.schema().find(group), task, folds, seed);
    }

    private void print(Validation validation, Task task, Evaluation result, Terminal terminal) throws IOException {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("task", task.toString());
        if (validation instanceof StreamValidation streamed) {
            facts.put("settings", chosen);
            facts.put("warmUpRows", streamed.warmUp());
        }
        facts.putAll(result.describe());
        if (json) {
            terminal.out().write(Json.writeIndented(facts) + "\n");
            return;
        }
        Map<String, Double> spread = result instanceof FoldResults byFold ? byFold.spread() : Map.of();
        for (Map.Entry<String, Object> fact : facts.entrySet()) {
            if (fact.getValue() instanceof Number || fact.getValue() instanceof String) {
                Double own = spread.get(fact.getKey());
                terminal.print(
                        "%-20s %s%s",
                        FactText.name(fact.getKey()),
                        fact.getValue() instanceof Double figure ? Words.figure(figure) : fact.getValue(),
                        own == null ? "" : " +/- " + Words.figure(own));
            }
        }
    }
}
