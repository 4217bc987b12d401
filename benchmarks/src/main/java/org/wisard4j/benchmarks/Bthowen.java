package org.wisard4j.benchmarks;

import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import org.wisard4j.evaluate.ClassificationMetrics;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Table;
import org.wisard4j.train.Freezer;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Trainer;

/** Bloom RAMs with the settings of BTHOWeN's three MNIST models, as a Markdown table. Argument: how many seeds. */
public final class Bthowen {
    private static final int PIXELS = 784;

    private record Published(int bits, int tupleSize, int entries, int hashes, double accuracy) {}

    private static final List<Published> MODELS = List.of(
            new Published(2, 28, 1024, 2, 93.4),
            new Published(3, 28, 2048, 2, 94.3),
            new Published(6, 49, 8192, 4, 95.2));

    private Bthowen() {}

    public static void main(String[] args) throws IOException {
        int seeds = args.length > 0 ? Integer.parseInt(args[0]) : 3;
        Table train = DataSets.readClasses(DataSets.train("mnist"));
        Table test = DataSets.readClasses(DataSets.test("mnist"));
        System.out.println(
                "| bits a pixel | tuple | entries | hashes | published | mean | range | cells | frozen file |");
        System.out.println("|---|---|---|---|---|---|---|---|---|");
        for (Published model : MODELS) {
            int rams = PIXELS * model.bits / model.tupleSize;
            DoubleSummaryStatistics accuracy = new DoubleSummaryStatistics();
            long bytes = 0;
            for (int seed = 1; seed <= seeds; seed++) {
                TrainOptions options = new TrainOptions()
                        .encoder("gaussian:" + model.bits)
                        .mapping(TrainOptions.MappingKind.RANDOM)
                        .tupleSize(model.tupleSize)
                        .rams(rams)
                        .memory("bloom:" + model.entries + ":" + model.hashes)
                        .seed(seed);
                Pipeline frozen = new Freezer(Trainer.train(train, options).pipeline())
                        .freeze()
                        .pipeline();
                accuracy.accept(100 * ((ClassificationMetrics) Evaluation.of(frozen, test)).accuracy());
                bytes = Math.max(bytes, frozen.toBytes().length);
            }
            System.out.printf(
                    Locale.ROOT,
                    "| %d | %d | %,d | %d | %.1f | %.2f | %.2f to %.2f | %d KiB | %d KiB |%n",
                    model.bits,
                    model.tupleSize,
                    model.entries,
                    model.hashes,
                    model.accuracy,
                    accuracy.getAverage(),
                    accuracy.getMin(),
                    accuracy.getMax(),
                    10 * rams * model.entries / Byte.SIZE / 1024,
                    Math.round(bytes / 1024.0));
        }
    }
}
