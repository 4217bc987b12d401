package org.wisard4j.benchmarks;

import java.util.Locale;
import org.wisard4j.classify.Wisard;
import org.wisard4j.internal.format.ModelFile;

/** How a model of 50 RAMs grows with {@link Blobs}, rows that never repeat. */
public final class ModelGrowth {
    private static final int BATCH = 10_000;

    private ModelGrowth() {}

    public static void main(String[] args) {
        for (int tupleSize : new int[] {16, 24, 32, 48}) {
            Wisard model = Wisard.builder().tupleSize(tupleSize).rams(50).build();
            for (int rows = BATCH, next = BATCH; rows <= 10_000_000; rows += BATCH) {
                BinarySet batch = new Blobs(BATCH, rows).encoded();
                model.train(batch.rows(), batch.labels());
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
