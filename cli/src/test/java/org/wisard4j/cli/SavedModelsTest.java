package org.wisard4j.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.wisard4j.classify.Ram;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.pipeline.Pipeline;

/** Later releases must open these files and answer alike. Add to them; never make them anew. */
class SavedModelsTest {
    private static final Path RAM = SavedModel.FOLDER.resolve("lone.ram");

    @ParameterizedTest
    @MethodSource("org.wisard4j.cli.SavedModel#all")
    void answersTheSameAndIsSavedWhole(SavedModel saved, @TempDir Path folder) throws IOException {
        assertThat(Cli.ok("predict", saved.file(), saved.rows(), "--scores").out())
                .isEqualTo(saved.expected());
        Path again = folder.resolve("again.wisard");
        Pipeline.load(saved.file()).save(again);
        assertThat(Cli.ok("predict", again, saved.rows(), "--scores").out()).isEqualTo(saved.expected());
        assertThat(Pipeline.load(again).describe())
                .isEqualTo(Pipeline.load(saved.file()).describe());
        // A file of an earlier format gains that format's missing fields, once.
        boolean current = saved.bytes()[8] == ModelFile.VERSION;
        assertThat(Pipeline.load(again).toBytes()).isEqualTo(current ? saved.bytes() : Files.readAllBytes(again));
    }

    @Test
    void aModelOfFormat1KeepsItsRuleForTimesWhenSavedAgain() throws IOException {
        Pipeline old = Pipeline.load(RAM.resolveSibling("mixed-wisard.wisard"));
        assertThat(Pipeline.fromBytes(old.toBytes())
                        .layout()
                        .columns()
                        .notation()
                        .hasLegacyTimes())
                .isTrue();
    }

    @Test
    void aLoneRamOpens() throws IOException {
        Ram ram = Ram.load(RAM);
        assertThat(ram.tuple()).containsExactly(0, 3, 6);
        assertThat(ram.cells().values().stream().mapToInt(count -> count).sum()).isEqualTo(20);
        assertThat(content(ModelFile.toBytes(ram))).isEqualTo(content(Files.readAllBytes(RAM)));
    }

    /** Without the envelope, which has the version that wrote the file. */
    private static byte[] content(byte[] file) {
        return Arrays.copyOfRange(file, 12, file.length - Integer.BYTES);
    }

    @Test
    void everyKindHasASavedExample() throws IOException {
        StringBuilder files = new StringBuilder(Files.readString(RAM, ISO_8859_1));
        for (SavedModel saved : SavedModel.all()) {
            files.append(new String(saved.bytes(), ISO_8859_1));
        }
        // A part starts with its kind's length and letters.
        assertThat(kinds().stream().filter(kind -> files.indexOf((char) kind.length() + kind) < 0))
                .isEmpty();
    }

    @Test
    void everyKindIsSpecified() throws IOException {
        String page = Files.readString(Path.of("../docs/model-file.md"));
        assertThat(kinds().stream().filter(kind -> !page.contains("`" + kind + "`")))
                .isEmpty();
    }

    /** The registries are switches over these constants, and cannot be listed. */
    private static List<String> kinds() throws IOException {
        Pattern constant = Pattern.compile("String KIND = \"(.+)\"");
        List<String> kinds = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of("../core/src/main/java"))) {
            for (Path source : files.filter(Files::isRegularFile).toList()) {
                constant.matcher(Files.readString(source)).results().forEach(match -> kinds.add(match.group(1)));
            }
        }
        assertThat(kinds).contains("wisard", "thermometer");
        return kinds;
    }
}
