package org.wisard4j.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.wisard4j.io.Read.with;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.wisard4j.WisardException;
import org.wisard4j.table.Shape;

/**
 * Any input gives a table or a {@link WisardException}. The test tries seeded mutations of a sample of each format;
 * {@code io/fuzz} hands the same target and samples to Jazzer.
 */
public final class ReaderFuzzTest {
    private static final int MODES = 8;
    private static final String CSV =
            "Title\nid;size;day;ok;kind\n1;1.200,5;31/01/2024;yes;\"a\"\n2;(3) ;1 Feb 24 3pm;no;b\n";
    private static final Read TABLE = Read.text(CSV);
    private static final Read SERIES = Read.text(CSV, with().seriesId("id"));
    private static final Read IMAGES = Read.bytes(Samples.idx(2, 2, 2), with());

    /** The last byte picks the options. */
    public static void fuzzerTestOneInput(byte[] data) {
        isRead(data);
    }

    /** Writes the samples into a folder. */
    public static void main(String[] args) throws IOException {
        List<byte[]> samples = samples();
        for (int i = 0; i < samples.size(); i++) {
            Files.write(Path.of(args[0], "sample" + i), samples.get(i));
        }
    }

    private static boolean isRead(byte[] data) {
        ReadOptions.Builder options = switch (data.length == 0 ? 0 : data[data.length - 1] & (MODES - 1)) {
            case 1 -> TABLE.expected();
            case 2 -> SERIES.expected();
            case 3 -> IMAGES.expected();
            case 4 -> with().seriesId("1");
            case 5 -> with().skipRows(1).header(true).missing("1");
            case 6 -> with().imageShape(new Shape(1, 2, 1));
            default -> with();
        };
        try {
            Read.bytes(Arrays.copyOf(data, Math.max(0, data.length - 1)), options.threads(1));
            return true;
        } catch (WisardException e) {
            return false;
        }
    }

    private static List<byte[]> samples() throws IOException {
        List<byte[]> files = new ArrayList<>();
        for (String text : List.of(CSV, "1 2 a\n3 4 b\n", Samples.ARFF, Samples.LIBSVM, Samples.JSON, Samples.TS)) {
            files.add(text.getBytes(UTF_8));
        }
        files.add(Samples.idx(2, 2, 2));
        files.add(Samples.npy("<f2", true, "2, 1, 2", "003c 0038 0000 003c"));
        files.add(Samples.npy("<U1", false, "1, 2", "61000000 62000000"));
        files.add(Samples.zip("x.npy", Samples.npy("|u1", false, "1, 2", "0102"), "y.npy", Samples.idx(1)));
        files.add(Samples.gzip(CSV.getBytes(UTF_8)));
        return files.stream().map(file -> Arrays.copyOf(file, file.length + 1)).toList();
    }

    @Test
    void mutatedFilesAreReadOrRefused() throws IOException {
        Random random = new Random(5);
        byte[] telling = "\n\r,;:\t \"'{}[]#%@-.019e?\0".getBytes(UTF_8);
        int read = 0;
        int trials = 0;
        for (byte[] sample : samples()) {
            assertThat(isRead(sample)).isTrue();
            for (int trial = 0; trial < 300; trial++, trials++) {
                byte[] data = Arrays.copyOf(sample, trial % 5 == 0 ? 1 + random.nextInt(sample.length) : sample.length);
                for (int left = random.nextInt(4); left > 0; left--) {
                    data[random.nextInt(data.length)] =
                            random.nextInt(4) == 0 ? (byte) random.nextInt() : telling[random.nextInt(telling.length)];
                }
                data[data.length - 1] = (byte) random.nextInt(MODES);
                try {
                    read += isRead(data) ? 1 : 0;
                } catch (RuntimeException e) {
                    throw new AssertionError(HexFormat.of().formatHex(data), e);
                }
            }
        }
        assertThat(read).isBetween(trials / 20, trials - trials / 20);
    }
}
