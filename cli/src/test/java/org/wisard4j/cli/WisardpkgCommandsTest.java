package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WisardpkgCommandsTest {
    /** Two RAMs that each know address 3 twice. */
    private static final String DISCRIMINATOR = """
            {"count":2,"entrySize":4,"mapping":[[0,1],[2,3]],"data":"AwAAAAAAAAACAAAA.AwAAAAAAAAACAAAA"}""";

    @TempDir
    Path folder;

    private Path data;
    private Path model;
    private Path json;

    @BeforeEach
    void files() throws IOException {
        data = Files.writeString(folder.resolve("data.csv"), "x,y,kind\n1,2,low\n2,1,low\n8,9,high\n9,8,high\n");
        model = folder.resolve("model.wisard");
        json = folder.resolve("model.json");
    }

    private void train(Object... options) {
        List<Object> args = new ArrayList<>(List.of("train", data, "-o", model, "--encoder", "thermometer:4"));
        args.addAll(List.of(options));
        Cli.ok(args.toArray());
    }

    @Test
    void anExportedModelAnswersAlikeForEncodedRows() {
        train("--tuple-size", 2, "--decide", "bleaching");
        Path bits = folder.resolve("bits.wpkds");
        Path back = folder.resolve("back.wisard");
        assertThat(Cli.ok("export", model, "--format", "wisardpkg", "-o", json).err())
                .contains("holds no encoder");
        Cli.ok("encode", data, "--like", model, "-o", bits);
        Cli.ok("import", json, "-o", back);
        assertThat(Cli.ok("predict", back, bits).out().lines())
                .containsExactly("prediction", "low", "low", "high", "high");
        assertThat(Cli.ok("evaluate", back, bits, "--json").number("accuracy")).isEqualTo(1);
    }

    @Test
    void theWayOutThatExportNamesForADefaultRegressorWorks() throws IOException {
        Files.writeString(data, "x,y\n1,1.5\n2,2.5\n3,3.5\n4,4.5\n5,5.5\n");
        Cli.ok("train", data, "-o", model);
        assertThat(Cli.fails(1, "export", model, "-o", json)).contains("train it with --mean power:1");
        Cli.ok("train", data, "-o", model, "--mean", "power:1");
        Cli.ok("export", model, "-o", json);
    }

    @Test
    void trainsOnAWpkdsFile() {
        Path bits = folder.resolve("bits.wpkds");
        Cli.ok("encode", data, "--encoder", "thermometer:4", "-o", bits);
        Cli.ok("train", bits, "-o", model);
        assertThat(Cli.ok("evaluate", model, bits, "--json").number("accuracy")).isEqualTo(1);
    }

    @Test
    void aLoneDiscriminatorAnswersWithItsScore() throws IOException {
        Cli.ok("import", Files.writeString(json, DISCRIMINATOR), "-o", model);
        Files.writeString(data, "a,b,c,d\n1,1,1,1\n1,1,0,1\n0,0,0,0\n");
        assertThat(Cli.ok("predict", model, data).out().lines()).containsExactly("prediction", "2", "1", "0");
    }

    @Test
    void labelsKeepTheirSpelling() throws IOException {
        Files.writeString(json, "{\"addressSize\":2,\"classes\":{\"1.0\":" + DISCRIMINATOR + "}}");
        Cli.ok("import", json, "-o", model);
        Files.writeString(data, "a,b,c,d,y\n1,1,1,1,1.0\n");
        assertThat(Cli.ok("evaluate", model, data, "--json").number("accuracy")).isEqualTo(1);
        assertThat(Cli.ok("predict", model, data).out().lines()).containsExactly("prediction", "1.0");
    }

    @Test
    void takesTheClassesOrTheClustersOfAClusWisard() throws IOException {
        String pool = "{\"discriminators\":[" + DISCRIMINATOR + "]}";
        Files.writeString(json, """
                {"addressSize":2,"minScore":0,"threshold":9,"discriminatorsLimit":2,
                 "clusters":{"a":POOL},"unsupervisedCluster":POOL}""".replace("POOL", pool));
        Path labelled = Files.writeString(folder.resolve("rows.wpkds"), "C$YQ==#BPA=");
        assertThat(Cli.ok("import", json, "-o", model).err()).contains("--task cluster");
        assertThat(Cli.ok("predict", model, labelled).out().lines()).containsExactly("prediction", "a");
        Cli.ok("import", json, "--task", "cluster", "-o", model);
        assertThat(Cli.ok("predict", model, labelled).out().lines()).containsExactly("prediction", "0");
    }

    @Test
    void aRefusedExportNamesTheWayOutAndLeavesNoFile() {
        train("--tuple-size", 2, "--decide", "share");
        assertThat(Cli.fails(1, "export", model, "-o", json)).contains("'share'", "--decide bleaching");
        assertThat(json).doesNotExist();
        assertThat(Cli.fails(2, "export", model, "--format", "onnx", "-o", json))
                .contains("--format wisardpkg");
        Cli.ok("export", model, "--decide", "bleaching", "-o", json);
        assertThat(json).content().contains("\"Bleaching\"");
    }

    @Test
    void aFailedImportLeavesNoModel() throws IOException {
        Files.writeString(json, DISCRIMINATOR.replace("AAAA\"}", "\"}"));
        assertThat(Cli.fails(1, "import", json, "-o", model)).contains("model.json", "RAM 1", "truncated");
        assertThat(model).doesNotExist();
    }
}
