package org.wisard4j.benchmarks;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import org.wisard4j.classify.Wisard;

/**
 * The headline figures in a few seconds, in nanoseconds a row.
 * Arguments: a set of {@link BinarySet}, then tuple sizes.
 */
public final class Headline {
    private Headline() {}

    public static void main(String[] args) throws IOException {
        BinarySet train = BinarySet.of(args[0], false);
        BinarySet test = BinarySet.of(args[0], true);
        byte[][] singleRows = test.singleRows();
        for (int i = 1; i < args.length; i++) {
            int tupleSize = Integer.parseInt(args[i]);
            long before = heapInUse();
            Wisard model = train(train, tupleSize, 1);
            long heap = heapInUse() - before;
            double training = Stopwatch.best(() -> train(train, tupleSize, 1))
                    / train.rows().rows();
            double batch = Stopwatch.best(() -> model.classify(test.rows())) / singleRows.length;
            double single = Stopwatch.best(() -> classifyEach(model, singleRows)) / singleRows.length;
            model.threads(2);
            double trainingOnTwo = Stopwatch.best(() -> train(train, tupleSize, 2))
                    / train.rows().rows();
            double batchOnTwo = Stopwatch.best(() -> model.classify(test.rows())) / singleRows.length;
            System.out.printf(
                    Locale.ROOT,
                    "wisard4j %s tuple=%d train=%.0f batch=%.0f single=%.0f accuracy=%.4f heap=%d"
                            + " twoThreadsTrain=%.2fx twoThreadsBatch=%.2fx%n",
                    args[0],
                    tupleSize,
                    training,
                    batch,
                    single,
                    model.score(test.rows(), test.labels()),
                    heap,
                    training / trainingOnTwo,
                    batch / batchOnTwo);
        }
    }

    private static Wisard train(BinarySet set, int tupleSize, int threads) {
        Wisard model = Wisard.builder()
                .base(set.rows().base())
                .tupleSize(tupleSize)
                .threads(threads)
                .build();
        model.train(set.rows(), set.labels());
        return model;
    }

    private static void classifyEach(Wisard model, byte[][] rows) {
        for (byte[] row : rows) {
            if (model.classify(row).isEmpty()) {
                throw new AssertionError("an empty label");
            }
        }
    }

    private static long heapInUse() {
        System.gc();
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
