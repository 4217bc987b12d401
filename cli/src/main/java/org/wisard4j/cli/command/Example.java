package org.wisard4j.cli.command;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.io.output.CsvOutput;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = "Make a small data set of noisy 8x8 letters, train on it and show the result.",
        footer = {"%nExample:", "  wisard example"})
public final class Example extends Subcommand {
    private static final int SIDE = 8;
    private static final double NOISE = 0.12;
    private static final String LETTERS = "AEHOTX";
    private static final List<String> DRAWINGS = List.of(
            "...##... .######. .##..##. ..####.. .######. .##..##.",
            "..####.. .######. .##..##. .######. .######. .##..##.",
            ".##..##. .##..... .##..##. .##..##. ...##... ..####..",
            ".##..##. .#####.. .######. .##..##. ...##... ...##...",
            ".######. .#####.. .######. .##..##. ...##... ...##...",
            ".######. .##..... .##..##. .##..##. ...##... ..####..",
            ".##..##. .######. .##..##. .######. ...##... .##..##.",
            ".##..##. .######. .##..##. ..####.. ...##... .##..##.");

    @Parameters(arity = "0..1", paramLabel = "FOLDER", description = "Where the files go. Default: wisard-example.")
    private Path folder = Path.of("wisard-example");

    @Override
    public void run(Terminal terminal) throws IOException {
        Files.createDirectories(folder);
        Path train = create("letters-train.csv", 600, terminal);
        Path test = create("letters-test.csv", 300, terminal);
        String model = folder.resolve("letters.wisard").toString();
        terminal.print("Wrote noisy 8x8 letters to %s and %s.", train, test);
        show(terminal, new Train(), "train", train.toString(), "-o", model);
        show(terminal, new Evaluate(), "evaluate", model, test.toString());
    }

    private static void show(Terminal terminal, Subcommand subcommand, String name, String... args) throws IOException {
        terminal.print("");
        terminal.print("$ wisard %s %s", name, String.join(" ", args));
        terminal.out().flush();
        new CommandLine(subcommand).setExpandAtFiles(false).parseArgs(args);
        subcommand.run(terminal);
    }

    /** A file from an earlier run is left alone, since the user may have edited it. */
    private Path create(String name, int rows, Terminal terminal) throws IOException {
        Path file = folder.resolve(name);
        if (!Files.exists(file)) {
            terminal.write(file, out -> write(out, rows));
        }
        return file;
    }

    private static void write(Writer out, int rows) throws IOException {
        SeededRandom random = new SeededRandom(rows);
        CsvOutput csv = new CsvOutput(out);
        csv.row(Stream.concat(IntStream.range(0, SIDE * SIDE).mapToObj(pixel -> "pixel" + pixel), Stream.of("letter"))
                .toList());
        for (int row = 0; row < rows; row++) {
            int letter = row % LETTERS.length();
            int shift = random.nextInt(3) - 1;
            String[] cells = new String[SIDE * SIDE + 1];
            for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
                int x = Math.floorMod(pixel + shift, SIDE);
                boolean ink = DRAWINGS.get(pixel / SIDE).charAt(letter * (SIDE + 1) + x) == '#';
                cells[pixel] = ink == (random.nextDouble() >= NOISE) ? "1" : "0";
            }
            cells[SIDE * SIDE] = LETTERS.substring(letter, letter + 1);
            csv.row(cells);
        }
        csv.flush();
    }
}
