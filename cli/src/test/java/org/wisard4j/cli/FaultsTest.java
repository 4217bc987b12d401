package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Full disks, kills, rival writers, careless output names and other locales. */
class FaultsTest {
    private static final Path ROWS = SavedModel.FOLDER.resolve("classes.csv");
    private static final Path MODEL = SavedModel.FOLDER.resolve("classes-wisard.wisard");
    private static final Path BITS = SavedModel.FOLDER.resolve("bits-wisard.wisard");
    private static final long NO_PROCESS = Integer.MAX_VALUE;

    @TempDir
    Path folder;

    @Test
    void aFullDiskIsReportedWithTheFilesName() {
        assumeTrue(Files.isWritable(Path.of("/dev/full")), "needs a device that is always full");
        for (Object[] command : new Object[][] {
            {"predict", MODEL, ROWS, "-o", "/dev/full"},
            {"freeze", MODEL, ROWS, "-o", "/dev/full"},
            {"report", MODEL, "-o", "/dev/full"},
            {"export", BITS, "--format", "wisardpkg", "-o", "/dev/full"}
        }) {
            assertThat(Cli.fails(1, command)).contains("/dev/full: cannot write it");
        }
    }

    @Test
    void aWriteClearsAwayWhatKilledWritersLeft() throws IOException {
        long live = ProcessHandle.current().pid();
        leftover("out.csv", NO_PROCESS);
        Files.setLastModifiedTime(leftover("old.csv", NO_PROCESS), FileTime.fromMillis(0));
        Files.setLastModifiedTime(leftover("same-id.csv", live), FileTime.fromMillis(0));
        Path inUse = leftover("out.csv", live);
        Path perhapsInUseElsewhere = leftover("new.csv", NO_PROCESS);
        Path output = folder.resolve("out.csv");
        Cli.ok("predict", MODEL, ROWS, "-o", output);
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).containsExactlyInAnyOrder(output, inUse, perhapsInUseElsewhere);
        }
    }

    private Path leftover(String name, long pid) throws IOException {
        return Files.createFile(folder.resolve("." + name + ".wisard4j-" + pid + "-1.tmp"));
    }

    @Test
    void updatesAtOnceLoseNoRows() throws Exception {
        Path together = Files.copy(MODEL, folder.resolve("together.wisard"));
        Path inTurn = Files.copy(MODEL, folder.resolve("in-turn.wisard"));
        for (Process update : List.of(start("update", together, ROWS), start("update", together, ROWS))) {
            assertThat(update.waitFor()).isZero();
            Cli.ok("update", inTurn, ROWS);
        }
        assertThat(together).hasSameBinaryContentAs(inTurn);
    }

    @Test
    void aDamagedModelLargerThanTheHeapIsRefused() throws Exception {
        Path large = Files.copy(MODEL, folder.resolve("large.wisard"));
        try (RandomAccessFile file = new RandomAccessFile(large.toFile(), "rw")) {
            file.setLength(80 << 20);
        }
        Process inspect = start("inspect", large);
        assertThat(inspect.errorReader().lines().toList())
                .anyMatch(line -> line.contains("large.wisard: the model file is damaged"));
        assertThat(inspect.waitFor()).isEqualTo(1);
    }

    @Test
    void aClosedPipeEndsQuietly() throws Exception {
        Process predict = start("predict", MODEL, ROWS);
        predict.getInputStream().close();
        assertThat(predict.errorReader().lines().toList()).noneMatch(line -> line.startsWith("wisard:"));
        assertThat(predict.waitFor()).isZero();
    }

    private static Process start(Object... args) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        Stream.of(args).map(String::valueOf).forEach(command::add);
        return new ProcessBuilder(command).start();
    }

    @Test
    void anOutputNeverReplacesAnInput() throws IOException {
        Path rows = Files.copy(ROWS, folder.resolve("rows.csv"));
        Path model = Files.copy(MODEL, folder.resolve("model.wisard"));
        Path array =
                Files.write(folder.resolve("a-images-idx2-ubyte"), new byte[] {0, 0, 8, 2, 0, 0, 0, 1, 0, 0, 0, 1, 1});
        Path labels = Files.write(folder.resolve("a-labels-idx1-ubyte"), new byte[] {0, 0, 8, 1, 0, 0, 0, 1, 1});
        Path image = Files.createDirectories(folder.resolve("photos/cat")).resolve("1.png");
        ImageIO.write(new BufferedImage(4, 4, BufferedImage.TYPE_BYTE_GRAY), "png", image.toFile());
        for (Object[] command : new Object[][] {
            {"train", rows, "-o", folder.resolve("photos/../rows.csv")},
            {"train", rows, "--like", model, "-o", model},
            {"train", array, "-o", labels},
            {"train", folder.resolve("photos"), "-o", image},
            {"predict", model, rows, "-o", rows},
            {"predict", model, rows, "-o", model},
            {"encode", rows, "-o", rows},
            {"freeze", model, "-o", model},
            {"report", model, rows, "-o", rows},
            {"export", model, "--format", "wisardpkg", "-o", model},
            {"import", rows, "-o", rows}
        }) {
            assertThat(Cli.fails(2, command)).contains("would overwrite an input");
        }
    }

    @Test
    void noLocaleChangesAResult() throws IOException {
        Map<String, Object> plain = resultsUnder(Locale.US);
        for (String language : List.of("tr-TR", "de-DE", "ar-EG")) {
            assertThat(resultsUnder(Locale.forLanguageTag(language)))
                    .as(language)
                    .containsAllEntriesOf(plain);
        }
    }

    private Map<String, Object> resultsUnder(Locale locale) throws IOException {
        Path model = folder.resolve("m.wisard");
        Path json = folder.resolve("m.json");
        Path numbers = SavedModel.FOLDER.resolve("numbers.csv");
        Path regressor = SavedModel.FOLDER.resolve("numbers-regression.wisard");
        Object[][] commands = {
            {"train", SavedModel.FOLDER.resolve("mixed.csv"), "--tuple-size", 4, "-o", folder.resolve("mixed.wisard")},
            {"train", ROWS, "--task", "CLASSIFY", "--encoder", "QUANTILE:4", "--mapping", "INFORMATIVE", "-o", model},
            {"update", model, ROWS},
            {"untrain", model, ROWS},
            {"merge", model, model, "-o", folder.resolve("merged.wisard")},
            {"predict", model, ROWS, "--probabilities", "--top", 2, "--abstain", "0.25"},
            {"predict", regressor, numbers, "--scores"},
            {"evaluate", model, ROWS},
            {"evaluate", regressor, numbers},
            {"inspect", model},
            {"explain", model, ROWS, "--row", 1},
            {"cv", ROWS, "--folds", 2, "--tuple-size", 4},
            {"encode", ROWS, "--like", model},
            {"freeze", model, ROWS, "-o", folder.resolve("frozen.wisard")},
            {"report", model, ROWS, "-o", folder.resolve("report.html")},
            {"images", BITS, "-o", folder, "--width", 4, "--scale", 1},
            {"export", BITS, "--format", "wisardpkg", "-o", json},
            {"import", json, "-o", folder.resolve("imported.wisard")}
        };
        Map<String, Object> results = new TreeMap<>();
        Locale before = Locale.getDefault();
        Locale.setDefault(locale);
        try {
            for (Object[] command : commands) {
                results.put(List.of(command).toString(), Cli.ok(command).out());
            }
        } finally {
            Locale.setDefault(before);
        }
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                results.put(file.toString(), Files.readAllBytes(file));
            }
        }
        return results;
    }
}
