package org.wisard4j.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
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

    /** A set's {@code train.csv}, its training series or folder, or its IDX training images. */
    static Path train(String set) {
        return part(set, "train", "train");
    }

    static Path test(String set) {
        return part(set, "test", "t10k");
    }

    /** The training rows; of adult only the first 14,000, on which the peers were measured. */
    static TableSource openTrain(String set) throws IOException {
        return set.equals("adult") ? firstRows("adult/adult.data.gz", 14_000) : DataFiles.open(train(set));
    }

    /** The test rows; of adult the first 7,000. */
    static TableSource openTest(String set) throws IOException {
        return set.equals("adult") ? firstRows("adult/adult.test.gz", 7000) : DataFiles.open(test(set));
    }

    private static Table firstRows(String file, int count) throws IOException {
        return readClasses(path(file)).selectRows(IntStream.range(0, count).toArray());
    }

    private static Path part(String set, String part, String idxName) {
        Path table = path("tables/" + set + "/" + part + ".csv.gz");
        if (Files.exists(table)) {
            return table;
        }
        String series = "_" + part.toUpperCase(Locale.ROOT) + ".ts";
        File[] found = path(set)
                .toFile()
                .listFiles((folder, name) -> name.equals(part + ".csv")
                        || name.endsWith(series)
                        || name.endsWith(series + ".gz")
                        || name.equals(part));
        return found != null && found.length > 0
                ? found[0].toPath()
                : path(set + "/" + idxName + "-images-idx3-ubyte.gz");
    }

    /** All columns but the last. */
    static Table inputs(Table table) {
        return table.selectColumns(IntStream.range(0, table.schema().size() - 1).toArray());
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
