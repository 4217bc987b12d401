package org.wisard4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.wisard4j.io.Read.refusal;
import static org.wisard4j.io.Read.with;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Images whose samples are not bytes of light. */
class WideImagesTest {
    private static final int GREY = 1;
    private static final int UNSIGNED = 1;
    private static final int SIGNED = 2;
    private static final int FLOAT = 3;

    @TempDir
    Path folder;

    /** A big-endian TIFF file of one line of pixels. */
    static byte[] tiff(int photometric, int channels, int bits, int format, String hex) {
        byte[] samples = HexFormat.of().parseHex(hex.replace(" ", ""));
        int width = 8 * samples.length / bits / channels;
        int[][] tags = {
            {256, width},
            {257, 1},
            {258, bits},
            {262, photometric},
            {273, 8},
            {277, channels},
            {278, 1},
            {279, samples.length},
            {339, format}
        };
        ByteBuffer file = ByteBuffer.allocate(8 + samples.length + 6 + 12 * tags.length);
        file.putInt(0x4d4d002a).putInt(8 + samples.length).put(samples).putShort((short) tags.length);
        for (int[] tag : tags) {
            file.putShort((short) tag[0]).putShort((short) 3).putInt(1).putInt(tag[1] << 16);
        }
        return file.array();
    }

    private Path put(String name, byte[] content) throws IOException {
        return Files.write(folder.resolve(name), content);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 1, 32, 3, 00000000 3e4ccccd 3f000000, '[0, 51, 128]'",
        "1, 1, 64, 3, 3fe0000000000000 3ff0000000000000, '[128, 255]'",
        "1, 1, 16, 3, 3400 3c00, '[64, 255]'",
        "1, 1, 32, 3, bf800000 00000000 40800000, '[0, 51, 255]'",
        "1, 1, 8, 2, 9c c4 64, '[0, 51, 255]'",
        "1, 1, 16, 2, fc18 fda8 03e8, '[0, 51, 255]'",
        "1, 1, 32, 2, ffffffff 00000000 00000004, '[0, 51, 255]'",
        "1, 1, 16, 1, 0000 0333 0fff, '[0, 51, 255]'",
        "1, 1, 32, 1, 33333333 ffffffff, '[51, 255]'",
        "2, 3, 32, 3, 3f800000 3e4ccccd 00000000, '[255, 51, 0]'",
        "2, 3, 16, 1, ffff 3333 0000, '[255, 51, 0]'",
        "5, 4, 8, 1, 37 c3 e1 33, '[160, 48, 24]'"
    })
    void readsTheirOwnGreysAndColours(int photometric, int channels, int bits, int format, String hex, String levels)
            throws IOException {
        Path file = put("a.tif", tiff(photometric, channels, bits, format, hex));
        assertThat(Read.file(file, with()).rows().get(0)).endsWith("|" + levels);
    }

    @Test
    void allFilesShareOneScaleWhichTheModelRemembers() throws IOException {
        put("a.tif", tiff(GREY, 1, 16, SIGNED, "ff9c 0000"));
        Path second = put("b.tif", tiff(GREY, 1, 16, SIGNED, "0000 0190"));
        Read read = Read.file(folder, with());
        assertThat(read.rows()).containsExactly("a.tif|[0, 51]", "b.tif|[51, 255]");
        assertThat(read.notes()).contains("from -100 to 400");
        assertThat(Read.file(second, read.expected()).rows()).containsExactly("[51, 255]");
        Read brighter = Read.file(put("c.tif", tiff(GREY, 1, 16, SIGNED, "0064 7000")), read.expected());
        assertThat(brighter.rows()).containsExactly("[102, 255]");
        assertThat(brighter.notes()).contains("outside the model's range of -100 to 400");
    }

    @Test
    void refusesWhatHasNoGreys() throws IOException {
        Read bytes = Read.file(put("a.tif", tiff(GREY, 1, 8, UNSIGNED, "00 ff")), with());
        Path floats = put("b.tif", tiff(GREY, 1, 32, FLOAT, "bf800000 40800000"));
        assertThat(refusal(() -> Read.file(floats, bytes.expected()))).contains("b.tif: its values run from -1 to 4");
        Path bands = put("c.tif", tiff(GREY, 6, 8, UNSIGNED, "010203040506"));
        assertThat(refusal(() -> Read.file(bands, with()))).contains("6 channels");
        Path colours = put("d.tif", tiff(2, 3, 16, SIGNED, "ffff 0000 0001"));
        assertThat(refusal(() -> Read.file(colours, with()))).contains("signed colours");
    }
}
