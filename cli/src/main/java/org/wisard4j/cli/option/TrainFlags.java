package org.wisard4j.cli.option;

import org.jspecify.annotations.Nullable;
import org.wisard4j.encode.EncoderSpec;
import org.wisard4j.memory.Bloom;
import org.wisard4j.model.Task;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.TrainOptions.MappingKind;
import org.wisard4j.train.TrainOptions.ModelKind;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that fix a model's settings. One that is not given is chosen from the data. */
public final class TrainFlags {
    @Spec
    private CommandSpec own;

    @Option(
            names = "--task",
            paramLabel = "TASK",
            description = "classify, regress or cluster. Default: from the labels.")
    private @Nullable Task task;

    @Option(
            names = "--encoder",
            paramLabel = "SPEC",
            description = "For numbers, pixels and series: " + EncoderSpec.FORMS + ".")
    private @Nullable String encoder;

    @Option(names = "--tuple-size", paramLabel = "N", description = "How many bits each RAM reads, from 1 to 1024.")
    private @Nullable Integer tupleSize;

    @Option(names = "--rams", paramLabel = "N", description = "How many RAMs there are.")
    private @Nullable Integer rams;

    @Option(
            names = "--mapping",
            paramLabel = "KIND",
            description = "random, ordered, informative, or local for images.")
    private @Nullable MappingKind mapping;

    @Option(names = "--mapping-per-class", description = "Draw a mapping for each class. Slower to predict with.")
    private boolean mappingPerClass;

    @Option(
            names = "--decide",
            paramLabel = "WAY",
            description = "bleaching[:CONFIDENCE], none, fixed[:LEVEL], best or share.")
    private @Nullable String decision;

    @Option(
            names = "--memory",
            paramLabel = "KIND",
            description = "exact, or " + Bloom.FORMS + " for RAMs of a fixed size.")
    private @Nullable String memory;

    @Option(names = "--balanced", description = "Score every class as if it were as small as the smallest.")
    private boolean balanced;

    @Option(names = "--ignore-zero", description = "An address of all zeros never adds to a score.")
    private boolean ignoreZero;

    @Option(
            names = "--model",
            paramLabel = "KIND",
            description = "wisard, or cluswisard: several discriminators a class, and an empty label means unlabelled."
                    + " For numbers: regression or clusregression.")
    private @Nullable ModelKind model;

    @Option(
            names = "--clusters",
            paramLabel = "N",
            description = "Find this many clusters. Default: the clearest number.")
    private @Nullable Integer clusters;

    @Mixin
    private GrowthFlags growth;

    @Option(
            names = "--window",
            paramLabel = "N|auto",
            description = "Know only the latest N rows, and forget the rest.")
    private @Nullable String window;

    @Option(names = "--seed", paramLabel = "N", description = "Decides every random choice. Default: 1.")
    private @Nullable Long seed;

    @Mixin
    private RegressionFlags regression;

    /** The given settings. A bad one is refused here, before any data is read. */
    public TrainOptions toOptions(int threads) {
        TrainOptions options = new TrainOptions()
                .threads(threads)
                .mappingPerClass(mappingPerClass)
                .balanced(balanced)
                .ignoreZero(ignoreZero);
        if (task != null) {
            options.task(task);
        }
        if (encoder != null) {
            options.encoder(encoder);
        }
        if (tupleSize != null) {
            options.tupleSize(tupleSize);
        }
        if (rams != null) {
            options.rams(rams);
        }
        if (mapping != null) {
            options.mapping(mapping);
        }
        if (decision != null) {
            options.decision(decision);
        }
        if (memory != null) {
            options.memory(memory);
        }
        if (seed != null) {
            options.seed(seed);
        }
        addGrowth(options);
        regression.addTo(options);
        if (window != null) {
            if (!window.matches("auto|\\d{1,9}")) {
                throw new IllegalArgumentException("--window takes a number of rows or auto, not '" + window + "'");
            }
            options.window(window.equals("auto") ? TrainOptions.BEST_WINDOW : Integer.parseInt(window));
        }
        return options;
    }

    private void addGrowth(TrainOptions options) {
        if (model != null) {
            options.model(model);
        }
        if (clusters != null) {
            if (growth.limit != null || (task != null && task != Task.CLUSTER)) {
                throw new IllegalArgumentException(
                        "--clusters sets the task and the limit; leave out the other option");
            }
            options.clusters(clusters);
        }
        growth.addTo(options);
    }

    /** Adds the label column, which clustering needs only if the user names one. */
    public TrainOptions withLabel(TrainOptions options, DataOptions reading, TableSource source) {
        boolean open = (task == Task.CLUSTER || clusters != null) && reading.label == null;
        return open ? options : options.labelAt(reading.labelColumn(source));
    }

    /** Refuses settings beside an option that fixes them all. */
    public void refuseBeside(String option, CommandSpec command) {
        for (OptionSpec given : command.commandLine().getParseResult().matchedOptions()) {
            if (own.findOption(given.longestName()) != null) {
                throw new IllegalArgumentException(
                        option + " copies every setting, so leave out " + given.longestName());
            }
        }
    }
}
