package org.wisard4j.train.wisard;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Wisard;
import org.wisard4j.encode.Encoder;
import org.wisard4j.model.Model;
import org.wisard4j.model.OnlineModel;
import org.wisard4j.regress.RegressionWisard;
import org.wisard4j.stream.Window;
import org.wisard4j.stream.WindowedClassifier;
import org.wisard4j.stream.WindowedRegressor;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.TextColumn;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;
import org.wisard4j.train.regression.RegressionSearch;
import org.wisard4j.train.search.Choice;
import org.wisard4j.train.search.Estimates;
import org.wisard4j.train.search.HeldOut;
import org.wisard4j.train.search.ModelFamily;
import org.wisard4j.train.stream.EvenChains;

/**
 * Chooses the design and tuple size for a sliding window of a given length, by test-then-train on the latest rows. What
 * suits a model of all rows is far too sharp for one that knows a few.
 */
public final class WindowSearch {
    private static final int RECENT_ROWS = 10_000;

    private static final int TESTED_ROWS = 2000;
    private static final int ROWS_FOR_A_TRIAL_RECIPE = 1000;
    private static final List<Integer> TUPLE_SIZES = List.of(2, 4, 8, 16, 32);

    public static final ModelFamily FAMILY = new ModelFamily(
            "a window, which must forget rows exactly",
            Option.union(ClassifierSearch.OPTIONS, Set.of(Option.WINDOW, Option.MEAN, Option.MIN_ZERO, Option.MIN_ONE)),
            (rows, options) -> rows.task.isSupervised()
                    && options.has(Option.WINDOW)
                    && !options.followsStream()
                    && !options.grows(),
            (rows, options) -> new WindowSearch(rows.all, rows.layout, options).choose(rows.examples));

    private final Examples recent;
    private final Options options;

    private WindowSearch(TableSource source, Layout layout, Options options) throws IOException {
        this.recent = lastRows(source, layout);
        this.options = options;
    }

    /** A uniform sample would not do: its neighbours are further apart than the stream's. */
    private static Examples lastRows(TableSource source, Layout layout) throws IOException {
        Deque<Table> batches = new ArrayDeque<>();
        int[] held = {0};
        layout.readLabelled(source, layout.labelIn(source), batch -> {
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

    private Choice choose(Examples sample) {
        if (sample.hasNumbers() && RegressionSearch.fitsChains(options)) {
            RegressionSearch.check(sample, options);
            List<Choice> candidates = EvenChains.candidates(RegressionSearch.encoderFor(sample, options), options);
            return windowed(best(candidates, candidate -> candidate));
        }
        List<BiFunction<Examples, Options, Choice>> searches = new ArrayList<>();
        if (sample.hasNumbers()) {
            searches.add(RegressionSearch::choose);
        } else {
            Designs.of(sample, options)
                    .forEach(design ->
                            searches.add((rows, settings) -> ClassifierSearch.choose(List.of(design), rows, settings)));
        }
        List<Integer> sizes = options.has(Option.TUPLE_SIZE) ? List.of(options.get(Option.TUPLE_SIZE)) : TUPLE_SIZES;
        Examples few = sample.atMost(ROWS_FOR_A_TRIAL_RECIPE);
        BiFunction<Examples, Options, Choice> search =
                best(searches, each -> each.apply(few, options.with(Option.TUPLE_SIZE, sizes.get(sizes.size() / 2))));
        int size = best(sizes, each -> search.apply(few, options.with(Option.TUPLE_SIZE, each)));
        return windowed(search.apply(sample, options.with(Option.TUPLE_SIZE, size)));
    }

    /** The candidate whose model does best in the window, the last among equals. */
    private <T> T best(List<T> candidates, Function<T, Choice> trial) {
        if (candidates.size() == 1) {
            return candidates.get(0);
        }
        double[] scores = candidates.stream()
                .mapToDouble(each -> score(windowed(trial.apply(each))))
                .toArray();
        int best = 0;
        for (int i = 1; i < scores.length; i++) {
            best = scores[i] >= scores[best] ? i : best;
        }
        return candidates.get(best);
    }

    private Choice windowed(Choice plain) {
        int length = options.get(Option.WINDOW);
        Model model = plain.model() instanceof RegressionWisard regressor
                ? WindowedRegressor.of(regressor, length)
                : WindowedClassifier.of((Wisard) plain.model(), length);
        return new Choice(plain.encoder(), model, plain.summary() + "; window " + length)
                .testedBy((trained, rows) -> test(trained.encoder(), trained.model()));
    }

    private double score(Choice choice) {
        return Estimates.score(test(choice.encoder(), choice.model()));
    }

    /** A copy of the model answers each of the last rows, and then learns it. */
    private HeldOut test(Encoder encoder, Model like) {
        BitMatrix bits = encoder.encode(recent.inputs(), options.threads());
        int firstTested = recent.rows() - Math.min(TESTED_ROWS, recent.rows() * 3 / 4);
        int first = Math.max(0, firstTested - ((Window<?, ?>) like).size());
        Model model = ((OnlineModel) like).emptyCopy();
        recent.select(IntStream.range(first, firstTested).toArray()).teach(model, bits.slice(first, firstTested));
        HeldOut answers = new HeldOut("test-then-train on the last %,d rows");
        for (int row = firstTested; row < bits.rows(); row++) {
            byte[] digits = bits.row(row);
            int[] group = {row};
            if (model instanceof WindowedRegressor regressor) {
                double target = recent.targets()[row];
                answers.add(new double[] {regressor.predict(digits)}, new double[] {target}, group);
                regressor.train(digits, target);
            } else if (model instanceof WindowedClassifier classifier) {
                String label = ((TextColumn) recent.answers().column(0)).get(row);
                answers.add(List.of(classifier.rank(digits)), List.of(label), group);
                classifier.train(digits, label);
            }
        }
        return answers;
    }
}
