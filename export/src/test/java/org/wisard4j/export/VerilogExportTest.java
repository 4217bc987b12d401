package org.wisard4j.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wisard4j.export.Samples.Sample;
import org.wisard4j.multipass.LutClassifier;
import org.wisard4j.multipass.lut.LutTables;
import org.wisard4j.pipeline.Pipeline;

class VerilogExportTest {
    @TempDir
    Path folder;

    private static Exporter exporter(Sample sample) {
        return new Exporter(sample.pipeline()).test(sample.test(), Integer.MAX_VALUE);
    }

    private String simulate() throws IOException, InterruptedException {
        assertThat(Tools.run(folder, "iverilog -g2001 -Wall -o sim wisard_tb.v wisard_top.v wisard_core.v")
                        .orFail())
                .isEmpty();
        return Tools.run(folder, "vvp sim").orFail();
    }

    /** Random RAMs on the sample's encoder, whose counts often tie. */
    private static Sample random(int classes, int ramsPerClass) {
        Sample trained = Samples.get("luts");
        int width = trained.pipeline().encoder().width();
        Random random = new Random(ramsPerClass);
        int[][] tuples = new int[classes * ramsPerClass][];
        for (int ram = 0; ram < tuples.length; ram++) {
            tuples[ram] = random.ints(0, width).distinct().limit(6).toArray();
        }
        LutTables tables =
                new LutTables(classes, tuples, random.longs(tuples.length).toArray());
        LutClassifier model = new LutClassifier(tables, Samples.LABELS.subList(0, classes), width, 0.3);
        return new Sample(
                new Pipeline(trained.pipeline().layout(), trained.pipeline().encoder(), model), trained.test());
    }

    @ParameterizedTest
    @CsvSource({"luts,1", "luts,3", "luts,7", "image-luts,2"})
    void answersAsTheLibraryDoesWithAnyStages(String name, int stages) throws Exception {
        exporter(Samples.get(name)).stages(stages).writeVerilog(folder);
        assertThat(simulate()).endsWith("PASS\n");
    }

    @ParameterizedTest
    @CsvSource({"2,1", "3,2", "5,6", "4,7", "2,8", "3,13", "2,14", "5,20", "2,21", "3,28", "2,64", "2,131"})
    void countsAnyNumberOfVotes(int classes, int ramsPerClass) throws Exception {
        exporter(random(classes, ramsPerClass)).writeVerilog(folder);
        assertThat(simulate()).endsWith("PASS\n");
    }

    @ParameterizedTest
    @CsvSource({"UINT8", "INT8", "INT32"})
    void takesAnyWholeInputs(InputType type) throws Exception {
        exporter(Samples.get("luts")).input(type).writeVerilog(folder);
        assertThat(simulate()).endsWith("PASS\n");
    }

    @Test
    void theBenchCatchesAWrongCircuit() throws Exception {
        exporter(Samples.get("luts")).writeVerilog(folder);
        assertThat(new Exporter(random(5, 15).pipeline()).writeVerilog(folder).notes())
                .anyMatch(note -> note.contains("from an earlier export"));
        assertThat(simulate()).endsWith("FAIL\n");
    }

    @Test
    void theCoreIsWithinItsLuts() throws Exception {
        Sample sample = random(3, 27);
        exporter(sample).writeVerilog(folder);
        String script = "synth_xilinx -top wisard_core; tee -o luts select -count t:LUT* t:INV t:SRL*";
        Tools.run(folder, "yosys -q wisard_core.v -p", script).orFail();
        int luts = Integer.parseInt(Files.readString(folder.resolve("luts")).replaceAll("\\D", ""));
        assertThat(luts).isBetween(3 * 27, ((LutClassifier) sample.pipeline().model()).luts());
    }

    @Test
    void refusesWhatItCannotBuild() {
        Path circuit = folder.resolve("circuit");
        assertThatThrownBy(() -> exporter(Samples.get("boost")).writeVerilog(circuit))
                .isInstanceOf(ExportRefusal.class);
        assertThatThrownBy(() -> exporter(Samples.get("luts")).stages(8).writeVerilog(circuit))
                .hasMessageContaining("can be 1 to 7");
        assertThatThrownBy(() ->
                        exporter(Samples.get("luts")).input(InputType.FLOAT).writeVerilog(circuit))
                .hasMessageContaining("whole numbers");
        assertThat(folder).isEmptyDirectory();
    }
}
