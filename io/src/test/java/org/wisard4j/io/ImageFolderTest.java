package org.wisard4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.wisard4j.io.Read.refusal;
import static org.wisard4j.io.Read.with;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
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
