package org.wisard4j.classify.grow;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.store.DiscriminatorSlot;
import org.wisard4j.classify.store.DiscriminatorStore;
import org.wisard4j.classify.store.LabelledBatch;
import org.wisard4j.internal.util.Checks;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.address.AddressKernel;
import org.wisard4j.memory.counts.CountBank;
import org.wisard4j.memory.counts.RowCursor;
import org.wisard4j.model.Growth;
import org.wisard4j.model.RowException;
import org.wisard4j.model.pool.GrowingPool;

/** A batch on its way into, or out of, a ClusWiSARD: one row after another, since each depends on those before it. */
public final class SequentialGrower extends GrowingPool {
    /** Keeps a run's addresses in the second-level cache. */
    private static final int ADDRESSES_PER_RUN = 1 << 15;

    /** From this many rows on, a {@link BatchGrower} pays. */
    private static final int MANY_ROWS = 128;

    private final Pools pools;
    private final Growth growth;
    private final BitMatrix rows;

    /** Each row's pool. */
    private final String[] keys;

    private final Map<CountBank, RowCursor> cursors = new HashMap<>();
    private final int run;
    private final AddressKernel kernel;

    private int[] counts = {};
    private String key = Pools.UNLABELLED;
    private List<DiscriminatorSlot> pool = List.of();

    public SequentialGrower(Pools pools, Growth growth, BitMatrix rows, List<String> labels) {
        super(growth);
        Checks.oneEach(rows.rows(), labels.size(), "labels");
        int width = pools.mappings().width();
        rows.checkShape(width > 0 ? width : rows.width(), pools.storage.base());
        this.pools = pools;
        this.growth = growth;
        this.rows = rows;
        this.keys = labels.toArray(new String[0]);
        Arrays.setAll(keys, row -> pools.labelled && keys[row] != null ? keys[row] : Pools.UNLABELLED);
        Mapping shared = pools.mappings().shared();
        int most = pools.mappings().perClass() ? 1 : ADDRESSES_PER_RUN / (shared == null ? 64 : shared.rams() + 8) + 1;
        this.run = Math.min(rows.rows(), BitMatrix.blocksFor(most) * BitMatrix.BLOCK);
        this.kernel = new AddressKernel(run, pools.storage.base());
    }

    /** Learns the labelled rows, and then the others under the label that {@code classifier} gives them by then. */
    public void train(Function<byte[], String> classifier, int threads) {
        if (rows.rows() == 0) {
            return;
        }
        checkRoom();
        pools.fixWidth(rows.width());
        learnLabelled(threads);
        for (int row = 0; row < keys.length; row++) {
            if (lacksLabel(row)) {
                learn(row, classifier.apply(rows.row(row)));
            }
        }
    }

    private void learnLabelled(int threads) {
        int[] own =
                IntStream.range(0, keys.length).filter(row -> !lacksLabel(row)).toArray();
        int room = own.length < MANY_ROWS ? 0 : Math.max(growth.limit(), pools.largestPool());
        if (room == 0 || room > BatchGrower.LARGEST_POOL) {
            IntStream.of(own).forEach(row -> learn(row, keys[row]));
        } else {
            List<String> ownKeys = IntStream.of(own).mapToObj(row -> keys[row]).toList();
            BatchGrower.learn(pools, growth, room, rows.select(own), ownKeys, threads);
        }
    }

    private boolean lacksLabel(int row) {
        return pools.labelled && keys[row].isEmpty();
    }

    /** Refuses now whatever could stop the batch halfway. */
    private void checkRoom() {
        if (pools.size() == 0 && pools.labelled && Arrays.stream(keys).allMatch(String::isEmpty)) {
            throw new RowException(0, "no row has a label; label a few, or find clusters with the task cluster");
        }
        pools.all().forEach(member -> member.checkRoomFor(rows.rows()));
        if (pools.size() + (long) rows.rows() > CountBank.MAX_IDS) {
            long most = (pools.size() + Arrays.stream(keys).distinct().count()) * growth.limit();
            DiscriminatorStore.checkCount(pools.size() + Math.min(rows.rows(), most));
        }
    }

    private void learn(int row, String poolKey) {
        key = poolKey;
        pool = pools.of(key);
        learn(row);
    }

    @Override
    protected int size() {
        return pool.size();
    }

    @Override
    protected int rows(int index) {
        return pool.get(index).rows;
    }

    @Override
    protected double similarity(int row, int index) {
        return similarity(row, pool.get(index));
    }

    @Override
    protected void grow() {
        pools.grow(key);
        pool = pools.of(key);
    }

    @Override
    protected void teach(int row, int index) {
        learn(row, pool.get(index));
    }

    private void learn(int row, DiscriminatorSlot member) {
        cursor(member).learn(row, member.id);
        member.rows++;
    }

    /** Takes out all of the rows, or none. */
    public void untrain() {
        List<DiscriminatorSlot> all = pools.all();
        DiscriminatorSlot[] holders = new DiscriminatorSlot[keys.length];
        for (int row = 0; row < keys.length; row++) {
            DiscriminatorSlot holder = holderOf(row, lacksLabel(row) ? all : pools.of(keys[row]));
            if (holder == null) {
                for (int undone = 0; undone < row; undone++) {
                    learn(undone, holders[undone]);
                }
                throw keys[row].isEmpty()
                        ? new RowException(row, "the model has not learned this row, so it cannot untrain it")
                        : LabelledBatch.notLearned(row, keys[row]);
            }
            cursor(holder).unlearn(row, holder.id);
            holder.rows--;
            holders[row] = holder;
        }
        pools.dropEmpty();
    }

    /** The most similar discriminator that holds all of the row's addresses; the last among equals. */
    private @Nullable DiscriminatorSlot holderOf(int row, List<DiscriminatorSlot> candidates) {
        DiscriminatorSlot holder = null;
        double best = 0;
        for (DiscriminatorSlot member : candidates) {
            double similarity = similarity(row, member);
            if (similarity >= best && noneIsZero(counts)) {
                holder = member;
                best = similarity;
            }
        }
        return holder;
    }

    private static boolean noneIsZero(int[] counts) {
        int least = Integer.MAX_VALUE;
        for (int count : counts) {
            least = Math.min(least, count);
        }
        return least > 0;
    }

    /** Leaves the row's counts in {@link #counts}. */
    private double similarity(int row, DiscriminatorSlot member) {
        int rams = member.bank.mapping().rams();
        if (counts.length != rams) {
            counts = new int[rams];
        }
        cursor(member).counts(row, member.id, counts);
        return growth.similarity().of(counts);
    }

    private RowCursor cursor(DiscriminatorSlot member) {
        RowCursor cursor = cursors.get(member.bank);
        if (cursor == null) {
            cursor = new RowCursor(member.bank, rows, kernel, run);
            cursors.put(member.bank, cursor);
        }
        return cursor;
    }
}
