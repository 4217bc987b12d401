package org.wisard4j.cli.build;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.wisard4j.cli.Main;

/** Runs the common commands once, so that the launcher can archive their classes and later runs start sooner. */
public final class CdsWarmup {
    private static final int ROWS = 60;
    private static final int SIDE = 8;

    private CdsWarmup() {}

    /** The one argument is a folder for scratch files. */
    public static void main(String[] args) throws IOException {
        Path folder = Files.createDirectories(Path.of(args[0]));
        Path model = folder.resolve("model.wisard");
        Path table = writeTable(folder.resolve("table.csv"));
        Path images = writeIdx(folder.resolve("images-idx3-ubyte.gz"), ROWS, SIDE, SIDE);
        Path labels = writeIdx(folder.resolve("labels-idx1-ubyte.gz"), ROWS);
        Object[][] commands = {
            {"train", table, "-o", model},
            {"predict", model, table},
            {"predict", model, table, "--json", "--scores"},
            {"predict", model, table, "--probabilities", "-o", folder.resolve("answers.csv")},
            {"evaluate", model, table},
            {"evaluate", model, table, "--json"},
            {"update", model, table},
            {"untrain", model, table},
            {"inspect", model},
            {"train", table, "--label", "weight", "--tuple-size", 4, "--rams", 8, "-o", model},
            {"predict", model, table},
            {"train", images, "--label", labels, "--rams", 8, "-o", model},
            {"predict", model, images},
            {"train", images, "--encoder", "threshold:128", "--tuple-size", 28, "--rams", 8, "-o", model},
            {"evaluate", model, images},
            {"--help"}
        };
        for (Object[] command : commands) {
            String[] words = Stream.of(command).map(String::valueOf).toArray(String[]::new);
            Main.run(OutputStream.nullOutputStream(), System.err, words);
        }
    }

    /** Has the usual types of column, and gaps. */
    private static Path writeTable(Path file) throws IOException {
        StringBuilder text = new StringBuilder("weight,count,colour,ripe,kind\n");
        for (int row = 0; row < ROWS; row++) {
            text.append(String.join(
                    ",",
                    Double.toString(row / 8.0),
                    row % 11 == 0 ? "NA" : Integer.toString(row % 7),
                    row % 3 == 0 ? "red" : "\"green\"",
                    row % 4 == 0 ? "yes" : "no",
                    row % 2 == 0 ? "apple\n" : "pear\n"));
        }
        return Files.writeString(file, text);
    }

    private static Path writeIdx(Path file, int... sizes) throws IOException {
        try (DataOutputStream out = new DataOutputStream(new GZIPOutputStream(Files.newOutputStream(file)))) {
            out.write(new byte[] {0, 0, 8, (byte) sizes.length});
            int values = 1;
            for (int size : sizes) {
                out.writeInt(size);
                values *= size;
            }
            for (int value = 0; value < values; value++) {
                out.write(value % 3 * 100);
            }
        }
        return file;
    }
}
