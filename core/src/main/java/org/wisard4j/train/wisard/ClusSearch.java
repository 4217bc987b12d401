package org.wisard4j.train.wisard;

import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.classify.ClusWisard;
import org.wisard4j.classify.Wisard;
import org.wisard4j.encode.Encoder;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.model.Calibration;
import org.wisard4j.model.Growth;
import org.wisard4j.model.Ranking;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Training.Estimate;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.search.Choice;
import org.wisard4j.train.search.Estimates;

/** Chooses a supervised ClusWiSARD: a WiSARD's settings from the labelled rows, then the growth on held-out ones. */
public final class ClusSearch {
    private static final int MOST_ROWS = 5000;
    private static final double[] MIN_SCORES = {0, 0.03, 0.1, 0.3};
    private static final int ONE_HELD_OUT_IN = 4;

    private ClusSearch() {}

    public static Choice choose(Examples examples, TrainOptions options) {
        Examples labelled = examples.select(IntStream.range(0, examples.rows())
                .filter(row -> !examples.answers().column(0).isMissing(row))
                .toArray());
        if (labelled.rows() == 0) {
            throw examples.answers()
                    .error(0, 0, "no row has a label; label a few, or find clusters with --task cluster");
        }
        Choice plain = ClassifierSearch.choose(labelled, options);
        Wisard recipe = recipe(plain, "ClusWiSARD");
        // On this scale a class's first discriminator starts to turn rows away within the data at hand.
        long perClass =
                examples.allRows() / labelled.labels().stream().distinct().count();
        Growth usual = Growth.DEFAULT.withThreshold((int) Math.max(1, Math.min(Integer.MAX_VALUE, perClass)));
        Growth best = options.growth(usual);
        double most = -1;
        for (int i = 0; options.growth.minScore() == null && i < MIN_SCORES.length; i++) {
            Growth growth = options.growth(usual.withMinScore(MIN_SCORES[i]));
            double accuracy = holdOut(ClusWisard.supervised(recipe, growth), plain.encoder(), examples, options.threads)
                    .accuracy();
            if (accuracy > most) {
                most = accuracy;
                best = growth;
            }
        }
        return new Choice(plain.encoder(), ClusWisard.supervised(recipe, best), plain.summary() + "; " + summary(best));
    }

    /** The WiSARD that a search chose, for a model that is built on one. */
    public static Wisard recipe(Choice choice, String user) {
        if (choice.model() instanceof Wisard model) {
            return model;
        }
        throw new IllegalArgumentException(
                user + " needs exact counts, which a " + choice.model().kind() + " model does not keep");
    }

    public static String summary(Growth growth) {
        return "min score " + growth.minScore() + ", threshold " + growth.threshold() + ", limit " + growth.limit();
    }

    /** Calibrates the pipeline too. */
    public static List<Estimate> estimate(Pipeline pipeline, ClusWisard model, Examples sample, int threads) {
        Trial trial = holdOut(model, pipeline.encoder(), sample, threads);
        if (trial.labels.isEmpty()) {
            return List.of();
        }
        pipeline.calibration(Calibration.fit(trial.rankings, trial.labels));
        return List.of(Estimates.accuracy(trial.rankings, trial.labels, "on %,d held-out rows of a sample"));
    }

    private record Trial(List<Ranking> rankings, List<String> labels) {
        double accuracy() {
            return Estimates.metrics(rankings, labels).accuracy();
        }
    }

    /** Trains a copy on most of a sample, and asks it for the other labelled rows. */
    private static Trial holdOut(ClusWisard like, Encoder encoder, Examples sample, int threads) {
        Examples examples = sample.atMost(MOST_ROWS);
        List<String> labels = examples.labels();
        Examples tested = examples.select(IntStream.range(0, examples.rows())
                .filter(row -> isHeldOut(row) && !labels.get(row).isEmpty())
                .toArray());
        Examples learned = examples.select(IntStream.range(0, examples.rows())
                .filter(row -> !isHeldOut(row) || labels.get(row).isEmpty())
                .toArray());
        if (tested.rows() == 0 || learned.labels().stream().allMatch(String::isEmpty)) {
            return new Trial(List.of(), List.of());
        }
        ClusWisard model = like.emptyCopy();
        model.train(encoder.encode(learned.inputs(), threads), learned.labels());
        return new Trial(model.rank(encoder.encode(tested.inputs(), threads)), tested.labels());
    }

    private static boolean isHeldOut(int row) {
        return Math.floorMod(Hashes.mix(row + 1L), ONE_HELD_OUT_IN) == 0;
    }
}
