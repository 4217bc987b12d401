package org.wisard4j.picture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Wisard;
import org.wisard4j.encode.Digits;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.PixelEncoder;
import org.wisard4j.encode.ShiftedGrids;
import org.wisard4j.encode.Thermometer;
import org.wisard4j.encode.kernel.Axis;
import org.wisard4j.encode.kernel.ColumnSum;
import org.wisard4j.encode.kernel.Scale;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;

class PainterTest {
    private static final int BLACK = 0xFF000000;
    private static final int WHITE = 0xFFFFFFFF;
    private static final int GREY = 0xFF808080;

    private static Picture paint(Encoder encoder, Table rows) {
        Wisard model = Wisard.builder().tupleSize(3).build();
        model.train(encoder.encode(rows), Collections.nCopies(rows.rows(), "a"));
        return new Painter(encoder).paint(model.mentalImages());
    }

    private static int[] pixels(Picture picture) {
        return IntStream.range(0, picture.width() * picture.height())
                .map(i -> picture.argb(i % picture.width(), i / picture.width()))
                .toArray();
    }

    @Test
    void aGridShowsAsABar() {
        Scale scale = new Scale(new double[] {1, 2, 3, 4, 5}, 0, 6);
        Encoder grids = new ShiftedGrids(1, List.of(Axis.complete(ColumnSum.of(0), scale)));
        assertThat(pixels(paint(grids, Table.of(new double[][] {{1.5}, {3.5}}))))
                .containsExactly(WHITE, GREY, GREY, BLACK, BLACK);
    }

    @Test
    void aTableOfBitsIsASquareInWhichAnUnreadBitIsTransparent() throws IOException {
        Wisard model =
                Wisard.builder().mapping(Mapping.of(4, new int[] {0, 1, 1, 2})).build();
        model.train(BitMatrix.of(new byte[] {1, 1, 0, 1}, new byte[] {1, 0, 0, 1}), List.of("a", "a"));
        Picture picture = new Painter(new Digits(4, 2)).paint(model.mentalImages());
        assertThat(pixels(picture)).containsExactly(WHITE, GREY, BLACK, 0);

        var png = ImageIO.read(new ByteArrayInputStream(picture.png(3)));
        assertThat(png.getWidth()).isEqualTo(6);
        assertThat(png.getRGB(3, 2)).isEqualTo(GREY);
        assertThat(new Painter(new Digits(4, 2), 4).paint(model.mentalImages()).height())
                .isEqualTo(1);
    }

    @Test
    void anotherTableGetsALineForEachColumn() {
        Encoder encoder = Thermometer.of(new double[][] {{1, 2, 3}, {5}});
        Picture picture = paint(encoder, Table.of(new double[] {1.5, 9}, new double[] {2.5, 9}));
        assertThat(pixels(picture)).containsExactly(WHITE, GREY, BLACK, WHITE, 0, 0);
    }

    @Test
    void colourComesBackFromThresholds() {
        Shape shape = new Shape(1, 2, 3);
        Encoder encoder = new PixelEncoder(
                shape,
                IntStream.range(0, 6)
                        .mapToObj(pixel -> PixelEncoder.Test.above(pixel, 127))
                        .toList());
        ImageColumn redAndBlue = new ImageColumn(shape, new byte[] {-1, 0, 0, 0, 0, -1});
        assertThat(pixels(paint(
                        encoder, Table.builder().images("image", redAndBlue).build())))
                .containsExactly(0xFFFF0000, 0xFF0000FF);
    }

    @Test
    void whitePaperStaysWhiteWhereFewTestsReach() {
        Shape shape = new Shape(20, 20, 1);
        byte[] paper = new byte[400];
        Arrays.fill(paper, (byte) 255);
        PixelEncoder encoder =
                new PixelEncoder(shape, List.of(PixelEncoder.Test.above(210, 100), new PixelEncoder.Test(0, 1, 10)));
        Table rows =
                Table.builder().images("image", new ImageColumn(shape, paper)).build();
        assertThat(pixels(paint(encoder, rows))[0] & 0xFF).isGreaterThan(240);
    }

    @Test
    void aShapeComesBackFromComparisonsAndAFewThresholds() {
        Shape shape = new Shape(8, 8, 1);
        Random random = new Random(3);
        List<PixelEncoder.Test> tests = new ArrayList<>();
        byte[] cross = new byte[64];
        for (int pixel = 0; pixel < 64; pixel++) {
            cross[pixel] = (byte) (pixel / 8 == 3 || pixel % 8 == 5 ? 250 : 0);
            for (int i = 0; i < 6; i++) {
                tests.add(new PixelEncoder.Test(pixel, random.nextInt(64), 10));
            }
            if (pixel % 5 == 0) {
                tests.add(PixelEncoder.Test.above(pixel, 100));
            }
        }
        Table rows =
                Table.builder().images("image", new ImageColumn(shape, cross)).build();
        int[] pixels = pixels(paint(new PixelEncoder(shape, tests), rows));
        for (int pixel = 0; pixel < 64; pixel++) {
            assertThat((pixels[pixel] & 0xFF) > 127).as("pixel %d", pixel).isEqualTo(cross[pixel] != 0);
        }
    }
}
