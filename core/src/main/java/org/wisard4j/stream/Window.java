package org.wisard4j.stream;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Checks;
import org.wisard4j.model.Explainable;
import org.wisard4j.model.OnlineModel;
import org.wisard4j.model.RowException;
import org.wisard4j.model.Saturable;
import org.wisard4j.model.Saturation;
import org.wisard4j.model.Targets;

/**
 * A model that knows only its latest rows. It keeps them, in order, and untrains the oldest as each new one arrives.
 *
 * @param <M> the model that holds the cells
 * @param <A> a row's answer: a label or a number
 */
public abstract sealed class Window<M extends OnlineModel & Explainable & Saturable, A>
        implements OnlineModel, Explainable, Saturable permits WindowedClassifier, WindowedDetector, WindowedRegressor {
    /** The most rows that a window may hold. */
    public static final int MAX_SIZE = 100_000_000;

    /** Up to this many rows go one by one, which is quicker than gathering them into a batch. */
    private static final int FEW_ROWS = 8;

    private final int size;
    private final Deque<Held<A>> held = new ArrayDeque<>();
    M model;

    record Held<A>(PackedRow row, A answer) {}

    Window(M model, int size) {
        this.model = model;
        this.size = checkSize(size);
    }

    /**
     * Returns {@code size} if it is a valid setting.
     *
     * @throws IllegalArgumentException if it is not from 1 to {@link #MAX_SIZE}
     */
    public static int checkSize(int size) {
        if (size < 1 || size > MAX_SIZE) {
            throw new IllegalArgumentException("a window holds 1 to " + MAX_SIZE + " rows, not " + size);
        }
        return size;
    }

    abstract void learn(byte[] row, A answer);

    abstract void unlearn(byte[] row, A answer);

    abstract Targets targets(List<A> answers);

    /** Whether untraining this answer would leave the cells too far from what the held rows give. */
    boolean needsRelearning(A leaving, Collection<Held<A>> staying) {
        return false;
    }

    final void add(byte[] row, A answer) {
        learn(row, answer);
        held.addLast(new Held<>(PackedRow.of(row, base()), answer));
        dropOldest();
    }

    final void add(BitMatrix rows, List<A> answers) {
        checkBatch(rows, answers);
        // The model sees even rows that leave at once, since it alone knows which to refuse.
        model.train(rows, targets(answers));
        int first = Math.max(0, rows.rows() - size);
        int row = 0;
        for (A answer : answers) {
            if (row++ >= first) {
                held.addLast(new Held<>(PackedRow.of(rows.row(row - 1), base()), answer));
            }
        }
        if (first == 0) {
            dropOldest();
            return;
        }
        while (held.size() > size) {
            held.removeFirst();
        }
        relearn();
    }

    private void dropOldest() {
        List<Held<A>> leaving = new ArrayList<>();
        while (held.size() > size) {
            leaving.add(held.removeFirst());
        }
        forget(leaving);
    }

    /** Takes out the oldest held copy of each row. */
    final void remove(BitMatrix rows, List<A> answers) {
        checkBatch(rows, answers);
        Map<Held<A>, Integer> staying = new HashMap<>();
        held.forEach(one -> staying.merge(one, 1, Integer::sum));
        List<Held<A>> leaving = new ArrayList<>();
        for (A answer : answers) {
            Held<A> one = new Held<>(PackedRow.of(rows.row(leaving.size()), base()), answer);
            if (staying.merge(one, -1, Integer::sum) < 0) {
                throw new RowException(
                        leaving.size(),
                        "the window does not hold this row as '" + answer + "', so it cannot untrain it");
            }
            leaving.add(one);
        }
        for (int left = held.size(); left > 0; left--) {
            Held<A> one = held.removeLast();
            if (staying.merge(one, -1, Integer::sum) >= 0) {
                held.addFirst(one);
            }
        }
        forget(leaving);
    }

    private void checkBatch(BitMatrix rows, List<A> answers) {
        Checks.oneEach(rows.rows(), answers.size(), "labels");
        rows.checkShape(width() > 0 ? width() : rows.width(), base());
    }

    private void forget(List<Held<A>> leaving) {
        if (leaving.stream().anyMatch(one -> needsRelearning(one.answer, held))) {
            relearn();
        } else if (leaving.size() <= FEW_ROWS) {
            leaving.forEach(one -> unlearn(one.row.digits(width(), base()), one.answer));
        } else {
            inBatches(leaving, model::untrain);
        }
    }

    @SuppressWarnings("unchecked") // Every model's empty copy is of its own class.
    private void relearn() {
        model = (M) model.emptyCopy();
        inBatches(List.copyOf(held), model::train);
    }

    /** Unpacked rows take a byte a digit, so only some are unpacked at a time. */
    private void inBatches(List<Held<A>> rows, BiConsumer<BitMatrix, Targets> sink) {
        int most = Math.max(1, (1 << 24) / Math.max(1, width()));
        for (int first = 0; first < rows.size(); first += most) {
            List<Held<A>> part = rows.subList(first, Math.min(rows.size(), first + most));
            byte[][] digits =
                    part.stream().map(one -> one.row.digits(width(), base())).toArray(byte[][]::new);
            sink.accept(
                    BitMatrix.of(digits, base()),
                    targets(part.stream().map(Held::answer).toList()));
        }
    }

    /** The most rows that it holds. */
    public final int size() {
        return size;
    }

    /** The model of the rows in the window, to read but not to change. Ask again after each change. */
    public final M model() {
        return model;
    }

    @Override
    public final Explainer explainer() {
        return model.explainer();
    }

    @Override
    public final List<Saturation> saturation() {
        return model.saturation();
    }

    @Override
    public final int width() {
        return model.width();
    }

    @Override
    public final int base() {
        return model.base();
    }

    @Override
    public final void threads(int count) {
        model.threads(count);
    }

    @Override
    public final long sizeInBytes() {
        return model.sizeInBytes() + held.size() * (72L + PackedRow.length(width(), base()));
    }

    @Override
    public final Map<String, Object> describe() {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("window", size);
        facts.putAll(model.describe());
        return facts;
    }

    final void write(ModelOutput out, BiConsumer<ModelOutput, A> answerWriter) {
        model.write(out);
        out.writeNumber(size);
        out.writeNumber(held.size());
        for (Held<A> one : held) {
            one.row.write(out);
            answerWriter.accept(out, one.answer);
        }
    }

    /** Reads the rows that follow the size. */
    final void readRows(ModelInput in, Function<ModelInput, A> answerReader) {
        int count = in.readCount(2);
        ModelInput.require(count <= size, "a window holds too many rows");
        for (int left = count; left > 0; left--) {
            held.addLast(new Held<>(PackedRow.read(in, width(), base()), answerReader.apply(in)));
        }
    }

    @Override
    public String toString() {
        return summary();
    }
}
