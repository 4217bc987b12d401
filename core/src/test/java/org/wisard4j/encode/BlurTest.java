package org.wisard4j.encode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.encode.kernel.Blur;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;
import org.wisard4j.train.Trainer;

class BlurTest {
    private static final int SIDE = 64;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 9})
    void isTheMeanOfASquare(int radius) {
        byte[] pixels = new byte[2 * 5 * 7 * 3];
        new Random(radius).nextBytes(pixels);
        byte[] blurred =
                Blur.of(new ImageColumn(new Shape(5, 7, 3), pixels), radius).pixels();
        for (int at = 0; at < pixels.length; at++) {
            double sum = 0;
            for (int y = at / 21 % 5 - radius; y <= at / 21 % 5 + radius; y++) {
                for (int x = at / 3 % 7 - radius; x <= at / 3 % 7 + radius; x++) {
                    sum += pixels[
                                    at / 105 * 105
                                            + Math.max(0, Math.min(4, y)) * 21
                                            + Math.max(0, Math.min(6, x)) * 3
                                            + at % 3]
                            & 0xFF;
                }
            }
            assertThat((double) (blurred[at] & 0xFF)).isCloseTo(sum / Math.pow(2 * radius + 1, 2), within(1.0));
        }
    }

    /** Each class has three dots of its own, which a hand misses by a few pixels. */
    private static Table dots(int rows, long seed) {
        Random hand = new Random(seed);
        byte[] pixels = new byte[rows * SIDE * SIDE];
        for (int row = 0; row < rows; row++) {
            Random places = new Random(1000L * (row % 8));
            for (int dot = 0; dot < 3; dot++) {
                int y = places.nextInt(SIDE - 8) + hand.nextInt(8);
                pixels[(row * SIDE + y) * SIDE + places.nextInt(SIDE - 8) + hand.nextInt(8)] = (byte) 255;
            }
        }
        return Table.builder()
                .images("image", new ImageColumn(new Shape(SIDE, SIDE, 1), pixels))
                .categories(
                        "kind",
                        IntStream.range(0, rows)
                                .mapToObj(row -> "kind" + row % 8)
                                .toArray(String[]::new))
                .build();
    }

    @Test
    void trainingBlursAFewThinDrawingsAndTheFileRemembersIt() throws IOException {
        Pipeline pipeline =
                Pipeline.fromBytes(Trainer.train(dots(48, 1)).pipeline().toBytes());
        assertThat(pipeline.encoder().toString()).contains("blur");
        assertThat(Evaluation.of(pipeline, dots(200, 2)).figures().get("accuracy"))
                .isGreaterThan(0.9);
    }
}
