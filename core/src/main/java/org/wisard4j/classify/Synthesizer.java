package org.wisard4j.classify;

import java.util.Arrays;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.Checks;
import org.wisard4j.internal.util.SeededRandom;

/**
 * Draws new rows from a mental image: bit i is set with probability {@code image[i] / max(image)}. For one thread.
 *
 * <pre>{@code
 * byte[] another = new Synthesizer(model.discriminator("7").mentalImage(), seed).next();
 * }</pre>
 */
public final class Synthesizer {
    private final int[] image;
    private final int largest;
    private final SeededRandom random;

    /**
     * Draws with the default seed.
     *
     * @throws IllegalArgumentException if the image is empty, or has a negative count
     */
    public Synthesizer(int[] mentalImage) {
        this(mentalImage, SeededRandom.DEFAULT_SEED);
    }

    /**
     * The same image and seed always give the same rows.
     *
     * @throws IllegalArgumentException if the image is empty, or has a negative count
     */
    public Synthesizer(int[] mentalImage, long seed) {
        if (mentalImage.length == 0 || Arrays.stream(mentalImage).anyMatch(count -> count < 0)) {
            throw new IllegalArgumentException("a mental image needs at least one count, and none below 0");
        }
        this.image = mentalImage.clone();
        this.largest = Math.max(1, Arrays.stream(image).max().orElseThrow());
        this.random = new SeededRandom(seed);
    }

    /** A new row. */
    public byte[] next() {
        byte[] row = new byte[image.length];
        for (int position = 0; position < row.length; position++) {
            row[position] = (byte) (random.nextInt(largest) < image[position] ? 1 : 0);
        }
        return row;
    }

    /**
     * The rows that this many calls of {@link #next()} would give.
     *
     * @throws IllegalArgumentException if the number is negative
     */
    public BitMatrix next(int rows) {
        Checks.atLeast(0, rows, "the number of rows");
        byte[][] drawn = new byte[rows][];
        Arrays.setAll(drawn, row -> next());
        return BitMatrix.of(drawn);
    }
}
