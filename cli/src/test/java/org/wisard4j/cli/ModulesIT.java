package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wisard4j.classify.Wisard;
import org.wisard4j.testing.JdkTool;

/** Uses the built jars as modules, as a modular application would. */
class ModulesIT {
    /** The library's jars and their dependencies, among those of the tests, which nothing then requires. */
    private static final String MODULES = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> entry.endsWith(".jar") && !entry.endsWith("-tests.jar"))
            .filter(entry -> !isParquet(entry))
            .collect(Collectors.joining(File.pathSeparator));

    @TempDir
    Path folder;

    /** The command adds these jars, which are optional for the library and cannot be modules. */
    private static boolean isParquet(String jar) {
        return Path.of(jar).getFileName().toString().startsWith("parquet-");
    }

    private JdkTool.Result compile(String requires, String body) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("module-info.java"), "module app { " + requires + " }");
        Files.writeString(
                folder.resolve("App.java"),
                "package app; import java.nio.file.Path; public class App {"
                        + " public static void main(String[] args) throws Exception {" + body + "}}");
        return JdkTool.run(folder, "javac", "-p", MODULES, "-d", "app", "module-info.java", "App.java");
    }

    @Test
    void aModularProgramReadsACsvFileAndTrains() throws Exception {
        Files.writeString(folder.resolve("fruit.csv"), "grams,kind\n150,apple\n160,apple\n50,plum\n55,plum\n");
        compile("requires org.wisard4j.io; requires org.wisard4j.web;", """
                try (var rows = org.wisard4j.io.DataFiles.open(Path.of("fruit.csv"))) {
                    org.wisard4j.train.Trainer.train(rows).pipeline().save(Path.of("fruit.wisard"));
                    System.out.print(org.wisard4j.pipeline.Pipeline.load(Path.of("fruit.wisard")).classify(rows));
                }""").orFail();
        assertThat(JdkTool.run(folder, "java", "-p", "app" + File.pathSeparator + MODULES, "-m", "app/app.App")
                        .orFail())
                .isEqualTo("[apple, apple, plum, plum]");
    }

    @Test
    void aModularProgramReadsParquetWithItsJarsOnTheClassPath() throws Exception {
        Files.copy(BundledReadersIT.PARQUET.resolve("frame.parquet"), folder.resolve("frame.parquet"));
        compile("requires org.wisard4j.io;", """
                try (var rows = org.wisard4j.io.DataFiles.open(Path.of("frame.parquet"))) {
                    System.out.print(rows.schema().field(1));
                }""").orFail();
        String modules = "app" + File.pathSeparator + MODULES;
        assertThat(JdkTool.run(folder, "java", "-p", modules, "-m", "app/app.App")
                        .output())
                .contains("needs org.apache.parquet:parquet-column");
        String parquet = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(ModulesIT::isParquet)
                .collect(Collectors.joining(File.pathSeparator));
        assertThat(JdkTool.run(folder, "java", "-p", modules, "-cp", parquet, "-m", "app/app.App")
                        .orFail())
                .endsWith("at: time");
    }

    @Test
    void internalsAreOutOfReach() throws Exception {
        assertThat(compile("requires org.wisard4j.core;", "org.wisard4j.internal.util.Workers.allCores();")
                        .output())
                .contains("org.wisard4j.internal.util is not visible");
    }

    @Test
    void jlinkMakesAnImageOfCoreThatLearns() throws Exception {
        compile("requires org.wisard4j.core;", """
                var model = org.wisard4j.classify.Wisard.builder().tupleSize(2).build();
                model.train(new byte[] {1, 0}, "left");
                model.save(Path.of("left.wisard"));""").orFail();
        JdkTool.run(
                        folder,
                        "jlink",
                        "-p",
                        "app" + File.pathSeparator + MODULES,
                        "--add-modules",
                        "app",
                        "--output",
                        "image")
                .orFail();
        String java = folder.resolve("image/bin/java").toString();
        assertThat(JdkTool.run(folder, java, "--list-modules").orFail().lines().map(line -> line.split("@", 2)[0]))
                .filteredOn(name -> !name.startsWith("java."))
                .containsExactly("app", "org.wisard4j.core");
        JdkTool.run(folder, java, "-m", "app/app.App").orFail();
        assertThat(Wisard.load(folder.resolve("left.wisard")).labels()).containsExactly("left");
    }
}
