package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands around the export module, whose own tests compile and simulate what they write. */
class ChipsTest {
    private static final Path ROWS = SavedModel.FOLDER.resolve("classes.csv");

    @TempDir
    Path folder;

    @Test
    void trainsACircuitAndWritesItBothWays() throws IOException {
        Path model = folder.resolve("m.wisard");
        Cli.ok("train", ROWS, "--max-luts", 60, "--trials", 1, "-o", model);
        assertThat(Cli.ok("inspect", model, "--json").number("luts")).isBetween(50.0, 60.0);
        assertThat(Cli.ok("export", model, "--format", "c", "--testbench", ROWS, "-o", folder.resolve("fruit.h"))
                        .out())
                .contains("bytes of flash", "of RAM", "fruit_test.c");
        assertThat(Files.readString(folder.resolve("fruit.h"))).contains("int fruit_classify(const fruit_input *");
        Path circuit = folder.resolve("circuit");
        assertThat(Cli.ok("export", model, "--format=verilog", "--stages=2", "--testbench", ROWS, "-o", circuit)
                        .out())
                .contains("in 2 stages");
        assertThat(circuit.toFile().list()).containsOnly("wisard_core.v", "wisard_top.v", "wisard_tb.v");
    }

    @ParameterizedTest
    @CsvSource({
        "classes-wisard,c,",
        "classes-window,c,",
        "classes-mean,verilog,",
        "numbers-regression,c,",
        "classes-slants,c,int16"
    })
    void theCommandInARefusalMakesAModelThatExports(String name, String format, String input) {
        SavedModel saved = new SavedModel(SavedModel.FOLDER.resolve(name + ".wisard"));
        Path small = folder.resolve("small.wisard");
        String output = "-o=" + folder.resolve("out");
        String type = "--input=" + (input != null ? input : "int32");
        String refusal = Cli.fails(1, "export", saved.file(), "--format", format, output, type)
                .strip();
        Cli.ok(Stream.of(refusal.substring(refusal.indexOf("with: wisard ") + "with: wisard ".length())
                        .split(" "))
                .map(word -> word.equals("DATA") ? saved.rows() : word.equals("small.wisard") ? small : word)
                .map(word -> word.equals("1000") ? "50" : word)
                .toArray());
        Cli.ok("export", small, "--format", format, output, type);
    }

    @Test
    void optionsOfAnotherFormatAreRefused() {
        Path model = SavedModel.FOLDER.resolve("classes-multi-pass.wisard");
        Path header = folder.resolve("m.h");
        assertThat(Cli.fails(2, "export", model, "--stages", 2, "-o", header)).contains("--format verilog");
        assertThat(Cli.fails(2, "export", model, "--format=c", "--stages=2", "-o", header))
                .contains("--stages is for Verilog");
        assertThat(Cli.fails(2, "export", model, "--format=c", "--decide=none", "-o", header))
                .contains("--format wisardpkg");
        assertThat(Cli.fails(2, "export", model, "--format=c", "--input=long", "-o", header))
                .contains("no input type");
        assertThat(folder).isEmptyDirectory();
    }
}
