package org.wisard4j.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.wisard4j.classify.Wisard;
import org.wisard4j.encode.Thermometer;
import org.wisard4j.format.ModelFile;

/** How a model of 50 RAMs grows with rows that never repeat: 20 normal columns around the centres of 10 classes. */
public final class ModelGrowth {
    private static final int COLUMNS = 20;
    private static final int BATCH = 10_000;

    private ModelGrowth() {}

    public static void main(String[] args) {
        Thermometer encoder = Thermometer.of(COLUMNS, 16, -4, 4);
        for (int tupleSize : new int[] {16, 24, 32, 48}) {
            Wisard model = Wisard.builder().tupleSize(tupleSize).rams(50).build();
            Random random = new Random(1);
            double[] centres = random.doubles(10L * COLUMNS, -1.5, 1.5).toArray();
            for (int rows = BATCH, next = BATCH; rows <= 10_000_000; rows += BATCH) {
                double[][] values = new double[BATCH][COLUMNS];
                List<String> labels = new ArrayList<>();
                for (double[] row : values) {
                    int label = random.nextInt(10);
                    labels.add(Integer.toString(label));
                    for (int column = 0; column < COLUMNS; column++) {
                        row[column] = centres[label * COLUMNS + column] + random.nextGaussian();
                    }
                }
                model.train(encoder.encode(values), labels);
                if (rows == next) {
                    next *= 10;
                    System.out.printf(
                            Locale.ROOT,
                            "tuple %d, %,d rows: heap %.1f MB, file %.1f MB%n",
                            tupleSize,
                            rows,
                            model.sizeInBytes() / 1e6,
                            ModelFile.toBytes(model).length / 1e6);
                    if (model.sizeInBytes() > 500e6) {
                        break;
                    }
                }
            }
        }
    }
}
