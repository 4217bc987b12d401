package org.wisard4j.train.wisard;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.evaluate.RegressionMetrics;
import org.wisard4j.model.Calibration;
import org.wisard4j.model.Model;
import org.wisard4j.model.Ranking;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.regress.RegressionWisard;
import org.wisard4j.stream.WindowedClassifier;
import org.wisard4j.stream.WindowedRegressor;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.TextColumn;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Training.Estimate;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.search.Choice;
import org.wisard4j.train.search.Estimates;

/**
 * Chooses the design and tuple size for a sliding window, and if asked its length, by test-then-train on the latest rows. What
 * suits a model of all rows is far too sharp for one that knows a few.
 */
public final class WindowSearch {
    private static final int RECENT_ROWS = 10_000;

    private static final int TESTED_ROWS = 2000;
    private static final int ROWS_FOR_A_TRIAL_RECIPE = 1000;
    private static final int[] TUPLE_SIZES = {2, 4, 8, 16, 32};
    private static final int[] LENGTHS = {4, 8, 16, 32, 64, 128, 512, 2048, 8192};

    private final Examples recent;
    private final TrainOptions options;

    public WindowSearch(TableSource source, Layout layout, TrainOptions options) throws IOException {
        if (options.grows() || options.bloom) {
            throw new IllegalArgumentException((options.bloom ? "Bloom RAMs" : "ClusWiSARD")
                    + " cannot forget a row exactly, which a window needs; leave out one of the two");
        }
        this.recent = lastRows(source, layout);
        this.options = options;
        recent.requireAnswers();
    }

    /** A uniform sample would not do: its neighbours are further apart than the stream's. */
    private static Examples lastRows(TableSource source, Layout layout) throws IOException {
        Deque<Table> batches = new ArrayDeque<>();
        int[] held = {0};
        layout.read(source, layout.labelIn(source), batch -> {
            batches.addLast(batch);
            held[0] += batch.rows();
            while (held[0] - batches.getFirst().rows() >= RECENT_ROWS) {
                held[0] -= batches.removeFirst().rows();
            }
        });
        Table rows = Table.concat(List.copyOf(batches))
                .selectRows(IntStream.range(Math.max(0, held[0] - RECENT_ROWS), held[0])
                        .toArray());
        int inputs = layout.inputs().size();
        return new Examples(
                rows.selectColumns(IntStream.range(0, inputs).toArray()), rows.selectColumns(inputs), rows.rows());
    }

    /** Puts a window on what {@code usual} chooses, or for classes on the design that suits a window best. */
    public Choice choose(Examples sample, BiFunction<Examples, TrainOptions, Choice> usual) {
        List<BiFunction<Examples, TrainOptions, Choice>> searches = new ArrayList<>();
        if (sample.answers().column(0) instanceof TextColumn) {
            sample.requireAnswers();
            Designs.of(sample, options)
                    .forEach(design ->
                            searches.add((rows, settings) -> ClassifierSearch.choose(List.of(design), rows, settings)));
        } else {
            searches.add(usual);
        }
        int[] sizes = options.tupleSize > 0 ? new int[] {options.tupleSize} : TUPLE_SIZES;
        Examples few = sample.atMost(ROWS_FOR_A_TRIAL_RECIPE);
        List<Choice> trials = searches.stream()
                .map(search -> search.apply(few, options.copy().tupleSize(sizes[sizes.length / 2])))
                .toList();
        int roughLength = options.window == TrainOptions.BEST_WINDOW ? bestLength(trials.get(0)) : options.window;
        int design = best(
                IntStream.range(0, trials.size()).toArray(), each -> score(windowed(trials.get(each), roughLength)));
        int length =
                options.window == TrainOptions.BEST_WINDOW && design > 0 ? bestLength(trials.get(design)) : roughLength;
        BiFunction<Examples, TrainOptions, Choice> search = searches.get(design);
        int size = best(
                sizes, each -> score(windowed(search.apply(few, options.copy().tupleSize(each)), length)));
        return windowed(search.apply(sample, options.copy().tupleSize(size)), length);
    }

    private int bestLength(Choice plain) {
        return best(LENGTHS, each -> score(windowed(plain, each)));
    }

    private static int best(int[] candidates, IntToDoubleFunction score) {
        if (candidates.length == 1) {
            return candidates[0];
        }
        double[] scores = IntStream.of(candidates).mapToDouble(score).toArray();
        int best = 0;
        for (int i = 1; i < scores.length; i++) {
            best = scores[i] >= scores[best] ? i : best;
        }
        return candidates[best];
    }

    private static Choice windowed(Choice plain, int length) {
        Model model = plain.model() instanceof RegressionWisard regressor
                ? WindowedRegressor.of(regressor, length)
                : WindowedClassifier.of(ClusSearch.recipe(plain, "a sliding window"), length);
        return new Choice(plain.encoder(), model, plain.summary() + "; window " + length);
    }

    private double score(Choice choice) {
        BitMatrix bits = choice.encoder().encode(recent.inputs(), options.threads);
        return choice.model() instanceof WindowedRegressor model
                ? r2(model, bits)
                : accuracy(rank((WindowedClassifier) choice.model(), bits));
    }

    /** Calibrates the pipeline too. */
    public List<Estimate> estimate(Pipeline pipeline) {
        int tested = recent.rows() - firstTested();
        if (tested == 0) {
            return List.of();
        }
        BitMatrix bits = pipeline.encoder().encode(recent.inputs(), options.threads);
        String method = String.format(Locale.ROOT, "test-then-train on the last %,d rows", tested);
        if (pipeline.model() instanceof WindowedRegressor model) {
            return List.of(new Estimate("R2", r2(model, bits), method));
        }
        List<Ranking> rankings = rank((WindowedClassifier) pipeline.model(), bits);
        pipeline.calibration(Calibration.fit(rankings, testedLabels()));
        return List.of(new Estimate("accuracy", accuracy(rankings), method));
    }

    private int firstTested() {
        return recent.rows() - Math.min(TESTED_ROWS, recent.rows() * 3 / 4);
    }

    private List<String> testedLabels() {
        return recent.labels().subList(firstTested(), recent.rows());
    }

    private List<Ranking> rank(WindowedClassifier like, BitMatrix bits) {
        List<String> labels = recent.labels();
        int first = Math.max(0, firstTested() - like.size());
        WindowedClassifier model = like.emptyCopy();
        model.train(bits.slice(first, firstTested()), labels.subList(first, firstTested()));
        List<Ranking> rankings = new ArrayList<>();
        for (int row = firstTested(); row < bits.rows(); row++) {
            byte[] digits = bits.row(row);
            rankings.add(model.rank(digits));
            model.train(digits, labels.get(row));
        }
        return rankings;
    }

    private double accuracy(List<Ranking> rankings) {
        return Estimates.metrics(rankings, testedLabels()).accuracy();
    }

    private double r2(WindowedRegressor like, BitMatrix bits) {
        double[] targets = recent.targets();
        int first = Math.max(0, firstTested() - like.size());
        WindowedRegressor model = like.emptyCopy();
        model.train(bits.slice(first, firstTested()), Arrays.copyOfRange(targets, first, firstTested()));
        RegressionMetrics metrics = new RegressionMetrics();
        for (int row = firstTested(); row < bits.rows(); row++) {
            byte[] digits = bits.row(row);
            metrics.add(targets[row], model.predict(digits));
            model.train(digits, targets[row]);
        }
        return metrics.r2();
    }
}
