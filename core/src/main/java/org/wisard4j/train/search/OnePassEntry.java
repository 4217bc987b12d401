package org.wisard4j.train.search;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.BloomWisard;
import org.wisard4j.classify.Wisard;
import org.wisard4j.model.Capability;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.Model;
import org.wisard4j.model.OnlineModel;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Layout;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.Freezer;
import org.wisard4j.train.Training;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.data.TrainingRows;
import org.wisard4j.train.freeze.ChainFreezing;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;

/** The one-pass model as a search sees it: frozen if only that fits the size limit, and validated like a trial. */
final class OnePassEntry {
    /** On more rows a recipe hardly flatters itself, and choosing it for each fold would take long. */
    private static final int MOST_ROWS_IN_DOUBT = 5000;

    private final Options options;
    private final Pipeline recipe;
    private final TrainingRows sampled;
    private final int threads;
    private final long maxBytes;
    private Training training;
    private long bytes;

    /** The level at which it is frozen; -1 if it is not. */
    private int level = -1;

    /** What froze it, if it decides by back-off. */
    private @Nullable ChainFreezing chains;

    OnePassEntry(TableSource source, Options options) throws IOException {
        this.sampled = TrainingRows.sample(source, options);
        Training plain = Families.train(sampled, options);
        this.recipe = plain.pipeline();

        this.options = options;
        this.threads = options.threads();
        this.maxBytes = options.get(Option.MAX_SIZE, Long.MAX_VALUE);
        this.training = plain;
        bytes = maxBytes == Long.MAX_VALUE ? 0 : recipe.toBytes().length;
        if (!fits() && recipe.model().can(Capability.FREEZE)) {
            freeze(source);
        }
    }

    private void freeze(TableSource rows) throws IOException {
        Freezer freezer = new Freezer(recipe);
        Layout layout = recipe.layout();
        Freezer.Frozen frozen;
        chains = ChainFreezing.suits(recipe.model()) ? new ChainFreezing(recipe, OptionalInt.empty(), maxBytes) : null;
        try {
            frozen = chains != null
                    ? chains.freeze(sampled.examples, sampled.hasRepeats)
                    : recipe.model() instanceof BloomWisard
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
                training.settings() + "; frozen " + (chains != null ? "by class shares" : "at level " + level)
                        + " with " + keptRams(frozen.pipeline()) + " RAMs",
                frozen.estimates().isEmpty()
                        ? training.estimates()
                        : frozen.estimates().subList(0, 1));
    }

    private static int keptRams(Pipeline frozen) {
        return ((Number) Objects.requireNonNull(frozen.describe().get("rams"))).intValue();
    }

    /** A fold's model, frozen as the whole one was. */
    private Classifier shrunk(Wisard model, Examples any) {
        if (level < 0) {
            return model;
        }
        return chains != null
                ? chains.again(model, any)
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
                "%s: no model with these settings was found that fits in %,d bytes; raise `maxSize`",
                sampled.all.name(),
                maxBytes));
    }

    /** The option that makes it frozen again, if it is. */
    String sizeOption() {
        return level < 0 ? "" : " `maxSize=" + maxBytes + "`";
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
        HeldOut answers = new HeldOut("");
        for (int fold = 0; fold < validation.folds.count(); fold++) {
            if (late.getAsBoolean()) {
                return Double.NaN;
            }
            Examples held = validation.examples.select(validation.folds.held(fold));
            BitMatrix bits = bits(held);
            ((OnlineModel) whole).untrain(bits, held.asTargets());
            answers.ask(
                    whole instanceof Wisard model ? shrunk(model, held.select(new int[1])) : whole, bits, held, false);
            held.teach(whole, bits);
        }
        return validation.measure(answers);
    }

    /**
     * The same with the recipe, too, chosen without each fold. A recipe whose bits were picked with the held rows'
     * labels in view is flattered on few rows. NaN where there are many, or this would take half the time that is left.
     */
    double measureStrictly(Validator validation, Budget budget) {
        int folds = validation.folds.count();
        ChainFreezing freezing = level < 0 ? null : chains;
        if ((level >= 0 && freezing == null) || validation.examples.allRows() > MOST_ROWS_IN_DOUBT || folds == 1) {
            return Double.NaN;
        }
        double began = budget.elapsed();
        double allowed = budget.left() / 2;
        HeldOut answers = new HeldOut("");
        for (int fold = 0; fold < folds; fold++) {
            if (budget.left() <= 0 || (fold > 0 && (budget.elapsed() - began) / fold * folds > allowed)) {
                return Double.NaN;
            }
            Examples known = validation.examples.select(validation.folds.training(fold));
            Examples held = validation.examples.select(validation.folds.held(fold));
            Choice choice = choose(known);
            known.teach(choice.model(), choice.encoder().encode(known.inputs(), threads));
            Model model = freezing == null ? choice.model() : freezing.anew(choice, known);
            answers.ask(model, choice.encoder().encode(held.inputs(), threads), held, false);
        }
        return validation.measure(answers);
    }

    private Choice choose(Examples known) {
        try {
            return Families.choose(sampled.with(known.select(known.splitter().withoutRepeats())), options);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The pipeline before any freezing. */
    Pipeline recipe() {
        return recipe;
    }

    private BitMatrix bits(Examples rows) {
        return recipe.encoder().encode(rows.inputs(), threads);
    }
}
