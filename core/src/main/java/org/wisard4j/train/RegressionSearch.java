package org.wisard4j.train;

import java.util.Objects;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.EncoderSpec;
import org.wisard4j.evaluate.RegressionMetrics;
import org.wisard4j.regress.RegressionWisard;

/** Chooses a Regression WiSARD's settings by leave-one-out. */
final class RegressionSearch {
    private RegressionSearch() {}

    static Choice choose(Examples examples, TrainOptions options) {
        examples.requireAnswers();
        Encoder encoder =
                (options.encoder != null ? options.encoder : EncoderSpec.parse("mixed:32")).fit(examples.inputs());
        BitMatrix bits = encoder.encode(examples.inputs(), options.threads);
        RegressionWisard best = null;
        double least = Double.POSITIVE_INFINITY;
        for (int size : options.tupleSize > 0 ? new int[] {options.tupleSize} : new int[] {8, 16, 24, 32, 48}) {
            RegressionWisard model = RegressionWisard.builder()
                    .tupleSize(size)
                    .rams(options.rams > 0 ? options.rams : 200)
                    .base(encoder.base())
                    .ignoreZero(options.ignoreZero)
                    .seed(options.seed)
                    .threads(options.threads)
                    .build();
            model.train(bits, examples.targets());
            RegressionMetrics metrics = new RegressionMetrics();
            metrics.add(examples.targets(), model.leaveOneOut(bits, examples.targets()));
            if (best == null || metrics.rmse() < least) {
                least = metrics.rmse();
                best = model.emptyCopy();
            }
        }
        RegressionWisard chosen = Objects.requireNonNull(best);
        return new Choice(
                encoder, chosen, encoder + "; tuple size " + chosen.describe().get("tupleSize"));
    }
}
