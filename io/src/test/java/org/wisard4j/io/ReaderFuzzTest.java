package org.wisard4j.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.wisard4j.io.Read.with;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.wisard4j.WisardException;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Shape;
import org.wisard4j.table.TableSource;

/**
 * Any input gives a table or a {@link WisardException}. The test tries seeded mutations of samples of each format;
 * {@code io/fuzz} hands the same target and samples to Jazzer.
 */
public final class ReaderFuzzTest {
    private static final int MODES = 8;
    /** A few bytes can stand for a large table, of which the start is enough. */
    private static final int ENOUGH_CELLS = 100_000;

    private static final Layout TABLE = layout(Read.text(FuzzSamples.CSV));
    private static final Layout SERIES = layout(Read.text(FuzzSamples.CSV, with().seriesId("id")));
    private static final Layout IMAGES = layout(Read.bytes(Samples.idx(2, 2, 2), with()));

    private static Format fuzzed;

    private static Layout layout(Read read) {
        return new Layout(read.table().schema(), read.label());
    }

    public static void fuzzerInitialize(String[] args) {
        fuzzed = Format.valueOf(args[0].toUpperCase(Locale.ROOT));
    }

    /** The last byte picks the options. */
    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        isRead(fuzzed, data);
    }

    /** Writes the samples of a format into a folder. */
    public static void main(String[] args) throws IOException {
        fuzzerInitialize(args);
        List<byte[]> samples = samples(fuzzed);
        for (int i = 0; i < samples.size(); i++) {
            Files.write(Path.of(args[1], "sample" + i), samples.get(i));
        }
    }

    private static List<byte[]> samples(Format format) throws IOException {
        return FuzzSamples.of(format).stream()
                .map(file -> Arrays.copyOf(file, file.length + 1))
                .toList();
    }

    private static boolean isRead(Format format, byte[] data) throws IOException {
        int mode = data.length == 0 ? 0 : data[data.length - 1] & (MODES - 1);
        Layout model = mode == 1 ? TABLE : mode == 2 ? SERIES : mode == 3 ? IMAGES : null;
        ReadOptions.Builder options = switch (mode) {
            case 4 -> with().seriesId("1");
            case 5 -> with().skipRows(1).header(true).missing("1");
            case 6 -> with().imageShape(new Shape(1, 2, 1));
            case 7 -> with().format(format);
            default -> with().expect(model);
        };
        // Some images are known by their extension.
        Path file = Files.createTempFile("fuzz", format == Format.IMAGES ? ".tif" : "");
        try {
            Files.write(file, FuzzSamples.file(format, Arrays.copyOf(data, Math.max(0, data.length - 1))));
            read(file, options.threads(1).build(), model);
            return true;
        } catch (WisardException e) {
            return false;
        } catch (CancellationException e) {
            return true;
        } finally {
            Files.delete(file);
        }
    }

    private static void read(Path file, ReadOptions options, Layout model) throws IOException {
        try (TableSource source = DataFiles.open(file, options)) {
            long[] cells = {0};
            source.read(model == null ? Selection.all(source.schema()) : model.inputsIn(source), batch -> {
                for (int column = 0; column < batch.schema().size() && cells[0] <= ENOUGH_CELLS; column++) {
                    cells[0] += batch.column(column).size();
                }
                if (cells[0] > ENOUGH_CELLS) {
                    throw new CancellationException();
                }
            });
        }
    }

    @ParameterizedTest
    @EnumSource
    void mutatedFilesAreReadOrRefused(Format format) throws IOException {
        Random random = new Random(5);
        byte[] telling = "\n\r,;:\t \"'{}[]#%@-.019e?\0".getBytes(UTF_8);
        List<byte[]> samples = samples(format);
        for (byte[] sample : samples) {
            assertThat(isRead(format, sample)).isTrue();
        }
        int read = 0;
        int trials = Math.max(400, 300 * Math.min(3, samples.size()));
        for (int trial = 0; trial < trials; trial++) {
            byte[] sample = samples.get(trial % samples.size());
            byte[] data =
                    Arrays.copyOf(sample, random.nextInt(5) == 0 ? 1 + random.nextInt(sample.length) : sample.length);
            for (int left = random.nextInt(4); left > 0; left--) {
                data[random.nextInt(data.length)] =
                        random.nextInt(4) == 0 ? (byte) random.nextInt() : telling[random.nextInt(telling.length)];
            }
            data[data.length - 1] = (byte) random.nextInt(MODES);
            try {
                read += isRead(format, data) ? 1 : 0;
            } catch (RuntimeException e) {
                throw new AssertionError(HexFormat.of().formatHex(data), e);
            }
        }
        assertThat(read).isBetween(trials / 20, trials - trials / 20);
    }
}
