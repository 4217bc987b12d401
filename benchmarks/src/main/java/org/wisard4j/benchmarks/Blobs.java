package org.wisard4j.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.wisard4j.encode.Thermometer;

/** Generated rows that never repeat: 20 normal columns around the centres of 10 classes. */
final class Blobs {
    static final int COLUMNS = 20;
    static final Thermometer ENCODER = Thermometer.of(COLUMNS, 16, -4, 4);

    private static final List<String> NAMES =
            IntStream.range(0, 10).mapToObj(Integer::toString).toList();
    private static final double[] CENTRES =
            new Random(1).doubles((long) NAMES.size() * COLUMNS, -1.5, 1.5).toArray();

    final double[][] values;
    final List<String> labels = new ArrayList<>();

    Blobs(int rows, long seed) {
        Random random = new Random(seed);
        values = new double[rows][COLUMNS];
        for (double[] row : values) {
            int label = random.nextInt(NAMES.size());
            labels.add(NAMES.get(label));
            for (int column = 0; column < COLUMNS; column++) {
                row[column] = CENTRES[label * COLUMNS + column] + random.nextGaussian();
            }
        }
    }

    BinarySet encoded() {
        return new BinarySet(ENCODER.encode(values), labels);
    }
}
