package org.wisard4j.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.DataFiles;
import org.wisard4j.io.ReadOptions;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;
import picocli.CommandLine.Option;

/** The options that say how to read a data file. */
final class DataOptions {
    @Option(
            names = "--label",
            paramLabel = "COLUMN|FILE",
            description = "The label column, by name or number from 1. Default: the model's, or the last."
                    + " For IDX and .npy, the file of labels.")
    @Nullable
    String label;

    /** Opens a file, for the model with these columns if there is one. */
    TableSource open(Path file, @Nullable Layout expected, Terminal terminal, int threads) throws IOException {
        return Progress.watch(
                DataFiles.open(
                        file,
                        options()
                                .expect(expected)
                                .notes(terminal::note)
                                .threads(threads)
                                .build()),
                terminal);
    }

    /** The position of the label column of a file that a model is to be made from. */
    int labelColumn(TableSource source) {
        return DataFiles.labelColumn(source, options().build());
    }

    /** The labels of a file for an existing model. */
    Selection labels(TableSource source, Layout layout) {
        return label == null ? layout.labelIn(source) : layout.labelAt(source, labelColumn(source));
    }

    /** What {@code --label} would mean as a file. */
    @Nullable
    Path labelFile() {
        return label == null || !new File(label).isFile() ? null : Path.of(label);
    }

    private ReadOptions.Builder options() {
        return ReadOptions.builder().label(label);
    }
}
