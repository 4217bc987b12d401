package org.wisard4j.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.wisard4j.io.DataFiles;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;

/** Finds the public data sets: in {@code ../shared/data}, or the folder that {@code WISARD_DATA} names. */
final class DataSets {
    private DataSets() {}

    static Path path(String relative) {
        String folder = System.getenv("WISARD_DATA");
        return (folder != null ? Path.of(folder) : Path.of(System.getProperty("wisard4j.root", "."), "../shared/data"))
                .resolve(relative);
    }

    /** A set's {@code train.csv}, or its IDX training images. */
    static Path train(String set) {
        Path csv = path(set + "/train.csv");
        return Files.exists(csv) ? csv : path(set + "/train-images-idx3-ubyte.gz");
    }

    static Path test(String set) {
        Path csv = path(set + "/test.csv");
        return Files.exists(csv) ? csv : path(set + "/t10k-images-idx3-ubyte.gz");
    }

    /** A whole file in memory, its last column as class labels. */
    static Table readClasses(Path file) throws IOException {
        try (TableSource source = DataFiles.open(file)) {
            List<Table> batches = new ArrayList<>();
            source.read(
                    Selection.all(source.schema().withType(source.schema().size() - 1, ColumnType.CATEGORY)),
                    batches::add);
            return Table.concat(batches);
        }
    }
}
