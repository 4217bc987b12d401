package org.wisard4j.train;

import java.util.Arrays;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Decision;
import org.wisard4j.classify.Wisard;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.EncoderSpec;
import org.wisard4j.mapping.Wiring;
import org.wisard4j.model.Ranking;

/** Chooses a WiSARD's settings by exact leave-one-out. */
final class ClassifierSearch {
    private ClassifierSearch() {}

    static Choice choose(Examples examples, TrainOptions options) {
        examples.requireAnswers();
        Encoder encoder =
                (options.encoder != null ? options.encoder : EncoderSpec.parse("mixed:32")).fit(examples.inputs());
        BitMatrix bits = encoder.encode(examples.inputs(), options.threads);
        double[] weights = Arrays.stream(
                        Information.of(bits, Information.classesOf(examples.labels()), options.threads))
                .map(information -> Math.sqrt(information) + 1e-12)
                .toArray();
        Wisard best = null;
        long most = -1;
        for (int size : options.tupleSize > 0 ? new int[] {options.tupleSize} : new int[] {8, 16, 24, 32, 48}) {
            Wisard model = Wisard.builder()
                    .wiring(Wiring.weighted(weights))
                    .tupleSize(size)
                    .rams(options.rams > 0 ? options.rams : 200)
                    .base(encoder.base())
                    .decision(options.decision != null ? options.decision : Decision.share())
                    .ignoreZero(options.ignoreZero)
                    .balanced(options.balanced)
                    .seed(options.seed)
                    .threads(options.threads)
                    .build();
            model.train(bits, examples.labels());
            int row = 0;
            int right = 0;
            for (Ranking ranking : model.leaveOneOut(bits, examples.labels())) {
                right += ranking.label().equals(examples.labels().get(row++)) ? 1 : 0;
            }
            if (right > most) {
                most = right;
                best = model.emptyCopy();
            }
        }
        Wisard chosen = java.util.Objects.requireNonNull(best);
        return new Choice(
                encoder, chosen, encoder + "; tuple size " + chosen.describe().get("tupleSize"));
    }
}
