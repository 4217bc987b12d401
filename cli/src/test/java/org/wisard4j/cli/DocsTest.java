package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wisard4j.testing.DocExamples;

class DocsTest {
    private static List<Path> pages() throws IOException {
        try (Stream<Path> files = Files.list(DocExamples.ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of(DocExamples.ROOT.resolve("README.md")), files)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
    }

    @Test
    void theJavaExamplesRun(@TempDir Path scratch) throws IOException, InterruptedException {
        List<String> imports = Stream.concat(
                        Stream.of("java.io", "java.net", "java.nio.file", "java.util"),
                        Stream.of(
                                        "bits classify encode evaluate explain export io io.wisardpkg mapping memory model picture pipeline predict regress stream table train web"
                                                .split(" "))
                                .map(name -> "org.wisard4j." + name))
                .map(name -> name + ".*")
                .toList();
        // The spark module compiles its own page.
        List<Path> pages =
                pages().stream().filter(page -> !page.endsWith("spark.md")).toList();
        assertThat(DocExamples.compile(pages, imports, "", scratch)).isPositive();
        for (String file : List.of("penguins.csv", "test.csv")) {
            Files.writeString(
                    scratch.resolve(file), "species,grams\nAdelie,3700\nAdelie,-999\nGentoo,5000\nGentoo,5200\n");
        }
        DocExamples.run(scratch);
    }

    @Test
    void theCommandExamplesParse() throws IOException {
        Pattern command = Pattern.compile("(?m)^(?:\\./)?wisard ([a-z][^#|>&\\n]*)");
        int count = 0;
        for (Path page : pages()) {
            for (String line : command.matcher(Files.readString(page).replace("\\\n", ""))
                    .results()
                    .map(found -> found.group(1))
                    .toList()) {
                String[] words = line.strip().split(" +");
                assertThat(Main.parser(words[0]).parseArgs(words).hasSubcommand())
                        .as(line)
                        .isTrue();
                count++;
            }
        }
        assertThat(count).isPositive();
    }

    @Test
    void linksLeadToFiles() throws IOException {
        Pattern link = Pattern.compile("]\\((?!https?:|#)([^)#]+)");
        for (Path page : pages()) {
            link.matcher(Files.readString(page))
                    .results()
                    .forEach(found -> assertThat(page.resolveSibling(found.group(1)))
                            .as("a link in " + page)
                            .exists());
        }
    }
}
