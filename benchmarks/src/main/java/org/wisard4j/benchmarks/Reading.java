package org.wisard4j.benchmarks;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.wisard4j.io.DataFiles;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Trainer;

/**
 * From a CSV file to a trained model at tuple size 24 with 50 RAMs, beside only cutting the file into strings with
 * FastCSV, and only reading it as typed columns. Each is the best of three runs. Arguments: the files.
 */
public final class Reading {
    private static final int RUNS = 3;

    private interface Job {
        long rows(Path file) throws IOException;
    }

    private Reading() {}

    public static void main(String[] args) throws IOException {
        for (String name : args) {
            Path file = Path.of(name);
            double parse = megabytesPerSecond(file, Reading::parse);
            double read = megabytesPerSecond(file, Reading::read);
            double train = megabytesPerSecond(file, Reading::train);
            System.out.printf(
                    Locale.ROOT,
                    "%s MB/s: FastCSV=%.0f read=%.0f train=%.0f (%.0f%% of FastCSV)%n",
                    file.getFileName(),
                    parse,
                    read,
                    train,
                    100 * train / parse);
        }
    }

    private static double megabytesPerSecond(Path file, Job job) throws IOException {
        long best = Long.MAX_VALUE;
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            if (job.rows(file) == 0) {
                throw new AssertionError("no rows in " + file);
            }
            best = Math.min(best, System.nanoTime() - start);
        }
        return 1e3 * Files.size(file) / best;
    }

    private static long parse(Path file) throws IOException {
        long rows = 0;
        try (CsvReader<CsvRecord> csv = CsvReader.builder().ofCsvRecord(file)) {
            for (CsvRecord row : csv) {
                rows += row.getFieldCount() > 0 ? 1 : 0;
            }
        }
        return rows;
    }

    private static long read(Path file) throws IOException {
        long[] rows = {0};
        try (TableSource source = DataFiles.open(file)) {
            source.read(Selection.all(source.schema()), batch -> rows[0] += batch.rows());
        }
        return rows[0];
    }

    private static long train(Path file) throws IOException {
        TrainOptions settings =
                new TrainOptions().encoder("thermometer:16").tupleSize(24).rams(50);
        try (TableSource source = DataFiles.open(file)) {
            return Trainer.train(source, settings).rows();
        }
    }
}
