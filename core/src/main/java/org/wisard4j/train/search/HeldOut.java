package org.wisard4j.train.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Wisard;
import org.wisard4j.evaluate.split.Folds;
import org.wisard4j.model.Capability;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.Model;
import org.wisard4j.model.Ranking;
import org.wisard4j.model.Regressor;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.regress.RegressionWisard;
import org.wisard4j.train.Training.Estimate;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.data.TrainingRows;

/** What models answered for rows that they had not learned, and the ways to get such answers from a sample. */
public final class HeldOut {
    /** More rows would narrow the margin, but take longer to score and to calibrate on. */
    private static final int MOST_ROWS = 5000;

    /** An answer has a score for every class, so very many classes get fewer rows: 40 MB of scores in all. */
    private static final int MOST_SCORES = 5_000_000;

    /** More folds would each learn more of the rows, but take longer. */
    private static final int FOLDS = 4;

    final List<String> labels = new ArrayList<>();
    final List<Ranking> rankings = new ArrayList<>();
    final DoubleStream.Builder targets = DoubleStream.builder();
    final DoubleStream.Builder predictions = DoubleStream.builder();
    final IntStream.Builder groups = IntStream.builder();
    final List<Estimate> figures;
    final String method;

    /** No answers yet. {@code method} says how they are got, with {@code %,d} for their number. */
    public HeldOut(String method) {
        this.method = method;
        this.figures = List.of();
    }

    /** For a task with no right answers, which has its own figures, if any. */
    public HeldOut(List<Estimate> figures) {
        this.method = "";
        this.figures = figures;
    }

    /** Adds a classifier's answers for rows with these labels and these groups. */
    public HeldOut add(List<Ranking> answers, List<String> truths, int[] groupOfRow) {
        rankings.addAll(answers);
        labels.addAll(truths);
        IntStream.of(groupOfRow).forEach(groups);
        return this;
    }

    /** Adds a regressor's answers for rows with these targets and these groups. */
    public HeldOut add(double[] answers, double[] truths, int[] groupOfRow) {
        Arrays.stream(answers).forEach(predictions);
        Arrays.stream(truths).forEach(targets);
        IntStream.of(groupOfRow).forEach(groups);
        return this;
    }

    /** Adds a model's answers for some rows; if it has {@code learned} them, with each one's own counts taken off. */
    HeldOut ask(Model model, BitMatrix bits, Examples rows, boolean learned) {
        int[] groupOfRow = rows.splitter().groups();
        if (model instanceof Regressor regressor) {
            double[] truths = rows.targets();
            return add(
                    learned ? ((RegressionWisard) model).leaveOneOut(bits, truths) : regressor.predict(bits),
                    truths,
                    groupOfRow);
        }
        List<String> truths = rows.labels();
        return add(
                learned ? ((Wisard) model).leaveOneOut(bits, truths) : ((Classifier) model).rank(bits),
                truths,
                groupOfRow);
    }

    /** Tests a trained pipeline on the rows that chose its settings. */
    public static HeldOut ofSample(Pipeline trained, TrainingRows rows) {
        Examples sample = rows.examples;
        if (!leavesOneOut(trained.model(), sample)) {
            return byFolds(rows, sample.folds(FOLDS, FOLDS), known -> copyOf(trained));
        }
        return sample.hasTooManyCategories()
                ? leftOut(
                        trained,
                        rows,
                        sample.select(sample.reserve().held(0)),
                        "leave-one-out on %,d rows that the encoder had not seen")
                : leftOut(trained, rows, sample, "leave-one-out on %,d rows");
    }

    /**
     * Tests a pipeline whose search picks so much that the rows it saw would flatter it. The {@code search} must have
     * been kept from the {@link Examples#reserve}; where there is none, it is run again for each fold.
     */
    public static HeldOut ofSearch(Pipeline trained, TrainingRows rows, Function<Examples, Choice> search) {
        Folds reserve = rows.examples.reserve();
        if (reserve.count() == 0) {
            return byFolds(rows, rows.examples.folds(FOLDS, FOLDS), search);
        }
        return leavesOneOut(trained.model(), rows.examples)
                ? leftOut(
                        trained,
                        rows,
                        rows.examples.select(reserve.held(0)),
                        "on %,d rows, each left out of training and of the search")
                : byFolds(rows, reserve, known -> copyOf(trained));
    }

    /**
     * Tests each fold on the model that {@code search} chooses from the other rows. Where leave-one-out is true, that
     * model learns the fold too, so that it has as many rows as the real one.
     */
    public static HeldOut byFolds(TrainingRows rows, Folds folds, Function<Examples, Choice> search) {
        Examples sample = rows.examples;
        HeldOut answers = new HeldOut("on %,d held-out rows" + remark(rows));
        for (int fold = 0; fold < folds.count(); fold++) {
            Examples known = sample.select(folds.training(fold));

            Choice choice = search.apply(known);
            boolean learnsAll = leavesOneOut(choice.model(), sample);
            Examples taught = learnsAll ? sample : known;
            taught.teach(choice.model(), choice.encoder().encode(taught.inputs(), rows.threads));
            Examples held = sample.select(folds.held(fold)).atMost(mostRows(choice.model()) / folds.count());
            answers.ask(choice.model(), choice.encoder().encode(held.inputs(), rows.threads), held, learnsAll);
        }
        return answers;
    }

    /** A model that has learned a row's copies would still know the row, so then one that has not is asked. */
    private static HeldOut leftOut(Pipeline trained, TrainingRows rows, Examples some, String method) {
        Examples tested = some.atMost(mostRows(trained.model()));
        Model model = rows.hasRepeats ? copyOf(trained).model() : trained.model();
        if (rows.hasRepeats) {
            rows.examples.teach(model, trained.encoder().encode(rows.examples.inputs(), rows.threads));
        }
        return new HeldOut(method + remark(rows))
                .ask(model, trained.encoder().encode(tested.inputs(), rows.threads), tested, true);
    }

    private static int mostRows(Model trained) {
        int classes =
                trained instanceof Classifier classifier ? classifier.labels().size() : 1;
        return Math.min(MOST_ROWS, MOST_SCORES / classes);
    }

    /** What the splitter found, for the end of a method. */
    public static String remark(TrainingRows rows) {
        return (rows.hasRepeats ? ", with repeats kept together" : "")
                + (rows.examples.splitter().hasRuns() ? ", with runs of neighbouring rows kept together" : "");
    }

    private static boolean leavesOneOut(Model model, Examples sample) {
        return !sample.splitter().hasRuns() && model.can(Capability.LEAVE_ONE_OUT);
    }

    private static Choice copyOf(Pipeline trained) {
        return new Choice(trained.encoder(), trained.emptyCopy().model(), "");
    }
}
