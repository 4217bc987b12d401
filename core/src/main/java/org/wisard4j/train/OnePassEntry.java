package org.wisard4j.train;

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
import org.wisard4j.model.OnlineRegressor;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Layout;
import org.wisard4j.table.TableSource;

/** The one-pass model as a search sees it: frozen if only that fits the size limit, and validated like a trial. */
final class OnePassEntry {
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
    double measure(Validation validation, BooleanSupplier late) {
        // Sums come back only to rounding, so a regressor is tried as a copy.
        Model whole = recipe.task() == Task.CLASSIFY
                ? recipe.model()
                : Pipeline.fromBytes(recipe.toBytes()).model();
        whole.threads(threads);
        List<String> answers = new ArrayList<>();
        DoubleStream.Builder predictions = DoubleStream.builder();
        for (int fold = 0; fold < validation.folds.count(); fold++) {
            if (late.getAsBoolean()) {
                return Double.NaN;
            }
            Examples held = validation.examples.select(validation.folds.held(fold));
            BitMatrix bits = bits(held);
            if (whole instanceof OnlineRegressor regressor) {
                regressor.untrain(bits, held.targets());
                Arrays.stream(regressor.predict(bits)).forEach(predictions);
                regressor.train(bits, held.targets());
            } else {
                Wisard model = (Wisard) whole;
                model.untrain(bits, held.labels());
                answers.addAll(shrunk(model, held.select(new int[1])).classify(bits));
                model.train(bits, held.labels());
            }
        }
        return recipe.task() == Task.CLASSIFY
                ? validation.measure(answers)
                : validation.measure(predictions.build().toArray());
    }

    private BitMatrix bits(Examples rows) {
        return recipe.encoder().encode(rows.inputs(), threads);
    }
}
