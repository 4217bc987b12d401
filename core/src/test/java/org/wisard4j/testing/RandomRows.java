package org.wisard4j.testing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.wisard4j.bits.BitMatrix;

/** Seeded rows for property tests: noisy copies of one prototype a class, or of fewer, so that classes tie. */
public final class RandomRows {
    public final byte[][] rows;
    public final List<String> labels;
    public final int base;

    private RandomRows(byte[][] rows, List<String> labels, int base) {
        this.rows = rows;
        this.labels = labels;
        this.base = base;
    }

    public static RandomRows of(Random random, int count, int width, int classes, int base, double noise) {
        byte[][] prototypes = new byte[random.nextBoolean() ? classes : 1 + random.nextInt(classes)][width];
        for (byte[] prototype : prototypes) {
            for (int i = 0; i < width; i++) {
                prototype[i] = (byte) (random.nextBoolean() ? 0 : random.nextInt(base));
            }
        }
        byte[][] rows = new byte[count][];
        List<String> labels = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            int label = random.nextInt(classes);
            labels.add("class " + label);
            rows[row] = prototypes[label % prototypes.length].clone();
            for (int i = 0; i < width; i++) {
                rows[row][i] = random.nextDouble() < noise ? (byte) random.nextInt(base) : rows[row][i];
            }
        }
        return new RandomRows(rows, labels, base);
    }

    public RandomRows slice(int from, int to) {
        return new RandomRows(Arrays.copyOfRange(rows, from, to), labels.subList(from, to), base);
    }

    public BitMatrix matrix() {
        return BitMatrix.of(rows, base);
    }
}
