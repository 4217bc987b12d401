package org.wisard4j.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.model.Capability;
import org.wisard4j.model.Model;
import org.wisard4j.model.OnlineClassifier;
import org.wisard4j.model.OnlineModel;
import org.wisard4j.model.RowException;
import org.wisard4j.table.Table;

/**
 * Trains or untrains a model on a stream of batches as one step. A model guards a single batch itself, so each batch
 * waits for the next, and the model is copied only once there proves to be more than one.
 */
final class Change implements Consumer<Batch> {
    private final OnlineModel model;
    private final Consumer<Batch> step;
    private final Runnable lastStep;
    private final List<Batch> waiting = new ArrayList<>();
    private final @Nullable Fingerprints held;
    private final boolean learns;

    /** The fingerprints of each batch that has been added or taken out, for {@link #rollBack}. */
    private final List<int[]> applied = new ArrayList<>();

    private byte @Nullable [] before;
    private long rows;

    private Change(
            OnlineModel model, Consumer<Batch> step, Runnable lastStep, @Nullable Fingerprints held, boolean learns) {
        this.held = held;
        this.learns = learns;
        this.model = model;
        this.step = step;
        this.lastStep = lastStep;
    }

    static Change learning(Model model, @Nullable Fingerprints held) {
        OnlineModel online = online(model, Capability.UPDATE);
        if (model.can(Capability.SELF_TRAIN)) {
            SemiSupervised step = new SemiSupervised((OnlineClassifier) online);
            return new Change(online, step, step::finish, held, true);
        }
        return new Change(
                online, batch -> online.train(batch.bits(), batch.targets(model.task())), () -> {}, held, true);
    }

    static Change unlearning(Model model, @Nullable Fingerprints held) {
        OnlineModel online = online(model, Capability.UNTRAIN);
        return new Change(
                online, batch -> online.untrain(batch.bits(), batch.targets(model.task())), () -> {}, held, false);
    }

    /** The model, if it can be changed in this way. */
    static OnlineModel online(Model model, Capability wish) {
        model.require(wish);
        return (OnlineModel) model;
    }

    @Override
    public void accept(Batch batch) {
        if (!model.learnsByBatch()) {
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

    /** Restores the fingerprints, and returns the model as it was before the first batch. */
    Model rollBack(int threads) {
        if (held != null) {
            applied.forEach(learns ? held::remove : held::add);
        }
        return before == null ? model : ModelFile.fromBytes(before, threads, in -> Models.read(in.readString(), in));
    }

    private void record(Batch batch) {
        if (held != null) {
            int[] prints = held.of(batch, model.task().isSupervised());
            if (learns) {
                held.add(prints);
            } else {
                held.remove(prints);
            }
            applied.add(prints);
        }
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
                record(batch);
                step.accept(batch);
            } catch (RowException e) {
                throw new WisardException(batch.values().place(e.row()) + ": " + e.reason(), e);
            }
            rows += batch.bits().rows();
        }
    }
}
