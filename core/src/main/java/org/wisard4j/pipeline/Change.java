package org.wisard4j.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.ClusWisard;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.model.Model;
import org.wisard4j.model.OnlineClassifier;
import org.wisard4j.model.OnlineModel;
import org.wisard4j.model.OnlineRegressor;
import org.wisard4j.model.RowException;
import org.wisard4j.model.Task;
import org.wisard4j.table.Table;

/**
 * Trains or untrains a model on a stream of batches as one step. A model guards a single batch itself, so each batch
 * waits for the next, and the model is copied only once there proves to be more than one.
 */
final class Change implements Consumer<Batch> {
    private final Model model;
    private final Consumer<Batch> step;
    private final Runnable lastStep;
    private final List<Batch> waiting = new ArrayList<>();
    private byte @Nullable [] before;
    private long rows;

    private Change(Model model, Consumer<Batch> step) {
        this(model, step, () -> {});
    }

    private Change(Model model, Consumer<Batch> step, Runnable lastStep) {
        this.model = model;
        this.step = step;
        this.lastStep = lastStep;
    }

    static Change learning(Model model) {
        if (online(model, "learn more rows") instanceof OnlineRegressor regressor) {
            return new Change(model, batch -> regressor.train(batch.bits(), batch.targets()));
        }
        if (model instanceof ClusWisard clus && clus.task() == Task.CLASSIFY) {
            SemiSupervised step = new SemiSupervised(clus);
            return new Change(model, step, step::finish);
        }
        return new Change(model, batch -> ((OnlineClassifier) model).train(batch.bits(), batch.labels()));
    }

    static Change unlearning(Model model) {
        if (online(model, "untrain") instanceof OnlineRegressor regressor) {
            return new Change(model, batch -> regressor.untrain(batch.bits(), batch.targets()));
        }
        return new Change(model, batch -> ((OnlineClassifier) model).untrain(batch.bits(), batch.labels()));
    }

    static OnlineModel online(Model model, String wish) {
        if (model instanceof OnlineModel online) {
            return online;
        }
        throw new WisardException("a " + model.kind() + " model cannot " + wish
                + ", because its cells are no exact counts of its rows; train a one-pass model for that");
    }

    @Override
    public void accept(Batch batch) {
        if (!(model instanceof OnlineRegressor regressor && regressor.learnsByBatch())) {
            if (!waiting.isEmpty() && before == null) {
                before = ModelFile.toBytes(model);
            }
            applyWaiting();
        }
        waiting.add(batch);
    }

    /** Applies the last batch, and returns the number of rows. */
    long finish() {
        applyWaiting();
        lastStep.run();
        return rows;
    }

    /** The model as it was before the first batch. */
    Model rollBack(int threads) {
        return before == null ? model : ModelFile.fromBytes(before, threads, in -> Models.read(in.readString(), in));
    }

    private void applyWaiting() {
        if (!waiting.isEmpty()) {
            Batch batch = waiting.size() == 1
                    ? waiting.get(0)
                    : new Batch(
                            BitMatrix.concat(waiting.stream().map(Batch::bits).toList()),
                            Table.concat(waiting.stream().map(Batch::values).toList()),
                            waiting.get(0).inputs());
            waiting.clear();
            try {
                step.accept(batch);
            } catch (RowException e) {
                throw new WisardException(batch.values().place(e.row()) + ": " + e.reason(), e);
            }
            rows += batch.bits().rows();
        }
    }
}
