package org.wisard4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.testing.DocExamples;

/** Tries the built jar and the Unix launcher, laid out as in the archive. */
@DisabledOnOs(OS.WINDOWS)
class DistributionIT {
    @TempDir
    static Path folder;

    @BeforeAll
    static void unpack() throws IOException, InterruptedException {
        shell("""
                mkdir 'my app' && cp -R "$ROOT"/cli/src/dist/bin "$ROOT"/cli/src/dist/lib 'my app'
                cp "$ROOT/cli/target/wisard.jar" 'my app/lib'
                chmod +x 'my app/bin/wisard' && ln -s 'my app/bin/wisard' wisard
                _JAVA_OPTIONS=-XX:+UseG1GC ./wisard --version || true
                """);
    }

    @Test
    void aClassArchiveThatWasCutShortIsMadeAgain() throws IOException, InterruptedException {
        Path archive = classArchive();
        byte[] whole = Files.readAllBytes(archive);
        assertThat(whole).isNotEmpty();
        Files.delete(archive);
        Files.write(archive, Arrays.copyOf(whole, whole.length / 2));

        assertThat(shell("JAVA_OPTS='-Xshare:on -Xlog:cds' ./wisard --version"))
                .contains(classArchive().getFileName().toString());
        assertThat(Files.size(classArchive())).isGreaterThan(whole.length / 2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "_JAVA_OPTIONS=-XX:+UseG1GC",
                "JAVA_TOOL_OPTIONS=-XX:+UseG1GC",
                "JDK_JAVA_OPTIONS=@options",
                "JAVA_OPTS=-XX:VMOptionsFile=options"
            })
    void theUserMayChooseTheCollector(String setting) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("options"), "-XX:+UseG1GC");
        assertThat(shell(setting + " ./wisard --help")).contains("train");
    }

    @ParameterizedTest
    @ValueSource(strings = {"LANG=C", "LANG=xx_YY.UTF-8", "LANG=C.UTF-8 LC_TIME=xx_YY.UTF-8"})
    void accentedNamesOpenInAnyLocale(String setting) throws IOException, InterruptedException {
        assertThat(shell("""
                unset LC_ALL LC_CTYPE
                name=$(printf '\\303\\251')
                printf 'x,kind\\n1,a\\n2,b\\n' > "$name.csv"
                SETTING ./wisard train "$name.csv" --tuple-size 2 --rams 2 -o "$name.wisard"
                rm "$name.csv" "$name.wisard" && echo removed
                """.replace("SETTING", setting))).endsWith("removed\n");
    }

    @Test
    void linksAreFollowedWithoutRealpath() throws IOException, InterruptedException {
        assertThat(shell("""
                mkdir -p deep/down && ln -s ../../wisard deep/down/link && ln -s deep/down tools
                printf '#!/bin/sh\\nexit 127\\n' > tools/realpath && chmod +x tools/realpath
                PATH=$PWD/tools:$PATH tools/link --help
                """)).contains("train");
    }

    @Test
    void theJarNamesWhatItBundles() throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(folder.resolve("my app/lib/wisard.jar"))) {
            List<String> libraries = Files.readAllLines(jar.getPath("META-INF/THIRD-PARTY.txt"));
            assertThat(libraries).anyMatch(line -> line.contains("picocli"));
            assertThat(libraries).noneMatch(line -> line.contains("junit"));
            assertThat(jar.getPath("META-INF/sbom/wisard4j.cdx.json"))
                    .content(UTF_8)
                    .contains("CycloneDX", "pkg:maven/info.picocli/picocli@")
                    .doesNotContain("junit");
            assertThat(jar.getPath("META-INF/THIRD-PARTY-LICENSES.txt")).isNotEmptyFile();
        }
    }

    @Test
    void theWrapperRefusesAnotherMaven() throws IOException, InterruptedException {
        assertThat(shell("""
                # This wget writes a word in place of the download.
                mkdir stubs && printf '#!/bin/sh\\nfor last; do :; done\\necho other > "$last"\\n' > stubs/wget
                chmod +x stubs/wget
                PATH=$PWD/stubs:$PATH MAVEN_USER_HOME=$PWD/maven "$ROOT/mvnw" --version || true
                """)).contains("Failed to validate Maven distribution SHA-256");
    }

    private static Path classArchive() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("my app/lib"))) {
            List<Path> archives =
                    files.filter(file -> file.toString().endsWith(".jsa")).toList();
            assertThat(archives).hasSize(1);
            return archives.get(0);
        }
    }

    /** Returns what the script prints. It must succeed. */
    private static String shell(String script) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder("sh", "-ec", script)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().put("ROOT", DocExamples.ROOT.toAbsolutePath().toString());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process process = builder.start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
        return printed;
    }
}
