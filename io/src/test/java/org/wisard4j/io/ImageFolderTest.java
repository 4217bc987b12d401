package org.wisard4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.wisard4j.io.Read.refusal;
import static org.wisard4j.io.Read.with;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wisard4j.table.Shape;

class ImageFolderTest {
    @TempDir
    Path folder;

    /** One line of pixels, given as the samples that the type stores. */
    private Path image(String name, int type, int width, int... samples) throws IOException {
        BufferedImage image = new BufferedImage(width, 1, type);
        image.getRaster().setPixels(0, 0, width, 1, samples);
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        ImageIO.write(image, name.endsWith("png") ? "png" : "jpg", file.toFile());
        return file;
    }

    @Test
    void everyKindOfGreyGivesTheSameLevels() throws IOException {
        image("a/8.png", BufferedImage.TYPE_BYTE_GRAY, 2, 0, 100);
        image("a/16.png", BufferedImage.TYPE_USHORT_GRAY, 2, 0, 25_700);
        image("a/rgb.png", BufferedImage.TYPE_INT_RGB, 2, 0, 0, 0, 100, 100, 100);
        image("b/more/wide.png", BufferedImage.TYPE_BYTE_GRAY, 4, 0, 0, 90, 110);
        image("b/x.JPG", BufferedImage.TYPE_BYTE_GRAY, 2, 100, 100);
        Files.writeString(folder.resolve("b/notes.txt"), "x");
        Files.writeString(folder.resolve("b/._x.png"), "x");
        Read read = Read.file(folder, with());
        assertThat(read.rows())
                .containsExactly(
                        "a/16.png|[0, 100]|a",
                        "a/8.png|[0, 100]|a",
                        "a/rgb.png|[0, 100]|a",
                        "b/more/wide.png|[0, 100]|b",
                        "b/x.JPG|[100, 100]|b");
        assertThat(read.notes()).contains("2x1, in grey", "notes.txt");
    }

    /** The stored picture is 0 40 80 over 120 160 200, in blocks that JPEG keeps exactly. */
    @ParameterizedTest
    @CsvSource({
        "1, 3, 0 40 80 120 160 200",
        "2, 3, 80 40 0 200 160 120",
        "3, 3, 200 160 120 80 40 0",
        "4, 3, 120 160 200 0 40 80",
        "5, 2, 0 120 40 160 80 200",
        "6, 2, 120 0 160 40 200 80",
        "7, 2, 200 80 160 40 120 0",
        "8, 2, 80 200 40 160 0 120",
        "9, 3, 0 40 80 120 160 200"
    })
    void turnsAPhotoUpright(short orientation, int blocksWide, String levels) throws IOException {
        BufferedImage stored = new BufferedImage(24, 16, BufferedImage.TYPE_BYTE_GRAY);
        for (int pixel = 0; pixel < 24 * 16; pixel++) {
            stored.getRaster().setSample(pixel % 24, pixel / 24, 0, 40 * (pixel % 24 / 8 + pixel / 24 / 8 * 3));
        }
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        ImageIO.write(stored, "jpg", plain);
        byte[] exif = HexFormat.of()
                .parseHex("ffd8ffe10022" + "457869660000" + "4d4d002a00000008" + "0001011200030000" + "0001");
        ByteBuffer photo = ByteBuffer.allocate(exif.length + 8 + plain.size() - 2)
                .put(exif)
                .putShort(orientation)
                .put(new byte[6])
                .put(plain.toByteArray(), 2, plain.size() - 2);
        Path file = Files.write(folder.resolve("photo.jpg"), photo.array());

        assertThat(Read.file(file, with()).notes()).contains(8 * blocksWide + "x" + 48 / blocksWide);
        assertThat(Read.file(file, with().imageShape(new Shape(6 / blocksWide, blocksWide, 1)))
                        .rows())
                .containsExactly(file + "|[" + levels.replace(" ", ", ") + "]");
    }

    @Test
    void saysThatSomeKindsOfPictureNeedConverting() throws IOException {
        Path webp = Files.writeString(folder.resolve("x.webp"), "RIFF....WEBPVP8 ....");
        assertThat(refusal(() -> Read.file(webp, with()))).contains("convert them to JPEG");
        assertThat(refusal(() -> Read.file(folder, with()))).contains("convert them to JPEG");
        image("y.png", BufferedImage.TYPE_BYTE_GRAY, 1, 0);
        assertThat(Read.file(folder, with()).notes())
                .contains("x.webp", "convert them")
                .doesNotContain("not images");
    }

    @Test
    void keepsColourAndShowsWhatIsDrawnOnTransparency() throws IOException {
        Path red = image("a/red.png", BufferedImage.TYPE_INT_ARGB, 2, 255, 0, 0, 255, 0, 0, 0, 0);
        image("b/white.png", BufferedImage.TYPE_INT_ARGB, 2, 255, 255, 255, 255, 255, 255, 255, 0);
        assertThat(Read.file(folder, with()).rows())
                .containsExactly("a/red.png|[255, 0, 0, 255, 255, 255]|a", "b/white.png|[255, 255, 255, 0, 0, 0]|b");
        Read grey = Read.file(folder, with().imageShape(new Shape(1, 2, 1)));
        assertThat(Read.file(red, grey.expected()).rows()).containsExactly("[76, 255]");
    }

    @Test
    void refusesDamageAndHugeImagesByName() throws IOException {
        Path jpeg = image(
                "a/cut.jpg",
                BufferedImage.TYPE_BYTE_GRAY,
                999,
                new Random(3).ints(999, 0, 256).toArray());
        Files.write(jpeg, Arrays.copyOf(Files.readAllBytes(jpeg), (int) Files.size(jpeg) - 200));
        assertThat(refusal(() -> Read.file(folder, with()))).contains("cut.jpg: the image is cut short");
        Path png = image("huge.png", BufferedImage.TYPE_BYTE_GRAY, 1, 0);
        Files.write(
                png,
                ByteBuffer.wrap(Files.readAllBytes(png))
                        .putInt(16, 30_000)
                        .putInt(20, 30_000)
                        .array());
        assertThat(refusal(() -> Read.file(png, with()))).contains("30000x30000", "limit");
    }
}
