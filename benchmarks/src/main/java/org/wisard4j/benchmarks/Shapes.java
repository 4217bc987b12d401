package org.wisard4j.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Wisard;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.pipeline.Pipeline;

/**
 * The classifier on shapes that nothing was tuned on, in nanoseconds for each row and RAM, so that a cost that grows
 * faster than the job stands out. The second of two runs is shown.
 */
public final class Shapes {
    private record Shape(int rows, int width, int classes, int tupleSize, double density, double noise) {}

    private static final List<Shape> SHAPES = List.of(
            new Shape(100, 64, 2, 8, 0.5, 0.1),
            new Shape(4_000_000, 32, 2, 2, 0.5, 0.4),
            new Shape(2_000_000, 128, 2, 32, 0.5, 0.2),
            new Shape(100, 1_800_000, 10, 28, 0.5, 0.02),
            new Shape(50_000, 1024, 1000, 12, 0.5, 0.1),
            new Shape(50_000, 1024, 1000, 128, 0.5, 0.005),
            new Shape(20_000, 8192, 5, 64, 0.002, 0.002));

    private Shapes() {}

    public static void main(String[] args) {
        for (Shape shape : SHAPES) {
            Random random = new Random(1);
            byte[][] prototypes = new byte[shape.classes][];
            for (int label = 0; label < shape.classes; label++) {
                prototypes[label] = flip(new byte[shape.width], shape.density, random);
            }
            byte[][] rows = new byte[shape.rows][];
            List<String> labels = new ArrayList<>();
            for (int row = 0; row < rows.length; row++) {
                labels.add(Integer.toString(row % shape.classes).intern());
                rows[row] = flip(prototypes[row % shape.classes].clone(), shape.noise, random);
            }
            time(shape, rows, labels);
            System.out.println(shape + "\n   " + time(shape, rows, labels));
        }
    }

    private static byte[] flip(byte[] row, double share, Random random) {
        for (int flips = (int) (share * row.length); flips > 0; flips--) {
            row[random.nextInt(row.length)] ^= 1;
        }
        return row;
    }

    private static String time(Shape shape, byte[][] rows, List<String> labels) {
        Wisard model = Wisard.builder()
                .width(shape.width)
                .tupleSize(shape.tupleSize)
                .threads(1)
                .build();
        double rams = Math.ceil((double) shape.width / shape.tupleSize);
        BitMatrix matrix = BitMatrix.of(rows);
        int singles = Math.min(rows.length, 20_000);
        byte[][] file = new byte[1][];
        double steps = rams * rows.length;
        return String.format(
                Locale.ROOT,
                "train %.1f, classify %.1f, one row a call %.1f, save %.1f, load %.1f, untrain %.1f",
                nanos(() -> model.train(matrix, labels)) / steps,
                nanos(() -> model.classify(matrix)) / steps,
                nanos(() -> List.of(rows).subList(0, singles).forEach(model::classify)) / (rams * singles),
                nanos(() -> file[0] = ModelFile.toBytes(model)) / steps,
                nanos(() -> Pipeline.fromBytes(file[0])) / steps,
                nanos(() -> model.untrain(matrix, labels)) / steps);
    }

    private static double nanos(Runnable job) {
        long start = System.nanoTime();
        job.run();
        return (double) (System.nanoTime() - start);
    }
}
