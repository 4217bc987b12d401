package org.wisard4j.train.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.stream.DoubleStream;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.BloomWisard;
import org.wisard4j.classify.Wisard;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.Model;
import org.wisard4j.model.OnlineClassifier;
import org.wisard4j.model.OnlineRegressor;
import org.wisard4j.model.Regressor;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.Freezer;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Training;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.regression.RegressionSearch;
import org.wisard4j.train.wisard.ClassifierSearch;

/** The one-pass model as a search sees it: frozen if only that fits the size limit, and validated like a trial. */
final class OnePassEntry {
    private static final int MOST_ROWS_IN_DOUBT = 5000;

    private final TrainOptions options;
    private final Pipeline recipe;
    private final String source;
    private final int threads;
    private final long maxBytes;
    private Training training;
    private long bytes;

    /** The level at which it is frozen; -1 if it is not. */
    private int level = -1;

    OnePassEntry(Training plain, TableSource source, TrainOptions options, long maxBytes) throws IOException {
        this.recipe = plain.pipeline();
        this.source = source.name();
        this.options = options;
        this.threads = options.threads;
        this.maxBytes = maxBytes;
        this.training = plain;
        bytes = maxBytes == Long.MAX_VALUE ? 0 : recipe.toBytes().length;
        if (!fits() && (recipe.model() instanceof Wisard || recipe.model() instanceof BloomWisard)) {
            freeze(source);
        }
    }

    private void freeze(TableSource rows) throws IOException {
        Freezer freezer = new Freezer(recipe);
        Layout layout = recipe.layout();
        Freezer.Frozen frozen;
        try {
            frozen = recipe.model() instanceof BloomWisard
                    ? freezer.freeze()
                    : freezer.maxSize(maxBytes).freeze(rows, layout.labelAt(rows, layout.label()));
        } catch (IllegalArgumentException noRamFits) {
            return;
        }
        level = frozen.level();
        bytes = frozen.pipeline().toBytes().length;
        training = new Training(
                frozen.pipeline(),
                training.rows(),
                training.settings() + "; frozen at level " + level + " with " + keptRams(frozen.pipeline()) + " RAMs",
                frozen.estimates().isEmpty()
                        ? training.estimates()
                        : frozen.estimates().subList(0, 1));
    }

    private static int keptRams(Pipeline frozen) {
        return ((Number) Objects.requireNonNull(frozen.describe().get("rams"))).intValue();
    }

    /** A fold's model, frozen as the whole one was. */
    private Classifier shrunk(Wisard model, Examples any) {
        return level < 0
                ? model
                : model.tryFreezing(bits(any), any.labels())
                        .firstRams(keptRams(training.pipeline()))
                        .freeze(level);
    }

    boolean fits() {
        return bytes <= maxBytes;
    }

    /** The model, which must fit. */
    Training training() {
        if (!fits()) {
            throw tooLarge();
        }
        return training;
    }

    WisardException tooLarge() {
        return new WisardException(String.format(
                Locale.ROOT,
                "%s: no model with these settings was found that fits in %,d bytes; raise --max-size",
                source,
                maxBytes));
    }

    /** The option that makes it frozen again, if it is. */
    String sizeOption() {
        return level < 0 ? "" : " --max-size " + maxBytes;
    }

    /**
     * The metric on the held rows, each fold untrained for its turn: so the model is judged with all that it learned,
     * even where the search has only a sample. NaN if it got {@code late} first.
     */
    double measure(Validator validation, BooleanSupplier late) {
        // Sums come back only to rounding, so a regressor is tried as a copy.
        Model whole = recipe.task() == Task.CLASSIFY
                ? recipe.model()
                : Pipeline.fromBytes(recipe.toBytes()).model();
        whole.threads(threads);
        Answers answers = new Answers();
        for (int fold = 0; fold < validation.folds.count(); fold++) {
            if (late.getAsBoolean()) {
                return Double.NaN;
            }
            Examples held = validation.examples.select(validation.folds.held(fold));
            BitMatrix bits = bits(held);
            if (whole instanceof Wisard model) {
                model.untrain(bits, held.labels());
                answers.add(shrunk(model, held.select(new int[1])), bits);
            } else {
                ((OnlineRegressor) whole).untrain(bits, held.targets());
                answers.add(whole, bits);
            }
            learn(whole, bits, held);
        }
        return answers.measure(validation);
    }

    /**
     * The same with the recipe, too, chosen without each fold. A recipe whose bits were picked with the held rows'
     * labels in view is flattered on few rows. NaN where there are many, or this would take half the time that is left.
     */
    double measureStrictly(Validator validation, Budget budget) {
        int folds = validation.folds.count();
        if (level >= 0 || validation.examples.allRows() > MOST_ROWS_IN_DOUBT || folds == 1) {
            return Double.NaN;
        }
        double began = budget.elapsed();
        double allowed = budget.left() / 2;
        Answers answers = new Answers();
        for (int fold = 0; fold < folds; fold++) {
            if (budget.left() <= 0 || (fold > 0 && (budget.elapsed() - began) / fold * folds > allowed)) {
                return Double.NaN;
            }
            Examples known = validation.examples.select(validation.folds.training(fold));
            Choice choice = recipe.task() == Task.CLASSIFY
                    ? ClassifierSearch.choose(known, options)
                    : RegressionSearch.choose(known, options);
            learn(choice.model(), choice.encoder().encode(known.inputs(), threads), known);
            Table held = validation.examples.inputs().selectRows(validation.folds.held(fold));
            answers.add(choice.model(), choice.encoder().encode(held, threads));
        }
        return answers.measure(validation);
    }

    private static void learn(Model model, BitMatrix bits, Examples rows) {
        if (model instanceof OnlineRegressor regressor) {
            regressor.train(bits, rows.targets());
        } else {
            ((OnlineClassifier) model).train(bits, rows.labels());
        }
    }

    /** What models say of their held rows, fold by fold. */
    private static final class Answers {
        private final List<String> labels = new ArrayList<>();
        private final DoubleStream.Builder numbers = DoubleStream.builder();

        void add(Model model, BitMatrix held) {
            if (model instanceof Classifier classifier) {
                labels.addAll(classifier.classify(held));
            } else {
                Arrays.stream(((Regressor) model).predict(held)).forEach(numbers);
            }
        }

        double measure(Validator validation) {
            return labels.isEmpty() ? validation.measure(numbers.build().toArray()) : validation.measure(labels);
        }
    }

    private BitMatrix bits(Examples rows) {
        return recipe.encoder().encode(rows.inputs(), threads);
    }
}
