package org.wisard4j.classify.grow;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.store.DiscriminatorSlot;
import org.wisard4j.classify.store.Groups;
import org.wisard4j.classify.store.LabelledBatch;
import org.wisard4j.model.Growth;
import org.wisard4j.model.pool.GrowingPool;

/**
 * The quick way for many rows into a ClusWiSARD. Who learns a row depends on the rows before it, which would make the
 * RAMs take turns. So that is worked out pool by pool on {@link DenseCellCache}s, and the RAMs then learn the outcome as one batch.
 */
final class BatchGrower {
    /** The caches of a pool have a count for every discriminator that it may get. */
    static final int LARGEST_POOL = 64;

    /** Bounds the caches' memory. A longer run of rows copies each cell fewer times. */
    private static final int MOST_COUNTS = 1 << 24;

    private final Pools pools;
    private final Growth growth;
    private final int room;
    private final int threads;

    /** The outcome: each row once for every discriminator that learns it, beside that one's place among the learners. */
    private final IntStream.Builder learnedRows = IntStream.builder();

    private final IntStream.Builder learnerOfRow = IntStream.builder();
    private final List<DiscriminatorSlot> learners = new ArrayList<>();

    private BatchGrower(Pools pools, Growth growth, int room, int threads) {
        this.pools = pools;
        this.growth = growth;
        this.room = room;
        this.threads = threads;
    }

    /** Learns each row into the pool of its key. No pool has, or may get, more than {@code room} discriminators. */
    static void learn(Pools pools, Growth growth, int room, BitMatrix rows, List<String> keys, int threads) {
        int rams = pools.nextMapping(keys.get(0)).rams();
        int run = BitMatrix.blocksFor(MOST_COUNTS / rams / (2 * room) + 1) * BitMatrix.BLOCK;
        for (int first = 0; first < rows.rows(); first += run) {
            int end = Math.min(rows.rows(), first + run);
            new BatchGrower(pools, growth, room, threads).learn(rows.slice(first, end), keys.subList(first, end));
        }
    }

    private void learn(BitMatrix rows, List<String> keys) {
        Groups<String> byKey = Groups.of(keys);
        List<int[]> rowsOfPool = byKey.rows();
        List<BitMatrix> parts = rows.selectEach(rowsOfPool);
        for (int pool = 0; pool < parts.size(); pool++) {
            PoolBatch part = new PoolBatch(byKey.keys().get(pool), parts.get(pool), rowsOfPool.get(pool));
            IntStream.range(0, parts.get(pool).rows()).forEach(part::learn);
        }
        LabelledBatch.teach(
                rows.select(learnedRows.build().toArray()), learnerOfRow.build().toArray(), learners, threads);
    }

    /** Takes one pool's rows through the growth rule. */
    private final class PoolBatch extends GrowingPool {
        private final String key;
        private final BitMatrix rows;
        private final int[] rowsOfBatch;
        private final int firstLearner = learners.size();

        /** With one mapping, the discriminators are the lanes of one cache. Otherwise each has its own. */
        private final boolean oneCache;

        private final DenseCellCache[] caches = new DenseCellCache[room];

        private final int[] sizes = new int[room];

        private int size;

        PoolBatch(String key, BitMatrix rows, int[] rowsOfBatch) {
            super(growth);
            this.rowsOfBatch = rowsOfBatch;
            this.key = key;
            this.rows = rows;
            this.oneCache = pools.hasOneMapping(key);
            pools.of(key).forEach(this::enrol);
        }

        private void enrol(DiscriminatorSlot member) {
            if (oneCache) {
                caches[size] = size > 0 ? caches[0] : new DenseCellCache(member.bank, rows, pools.of(key), room);
            } else {
                caches[size] = new DenseCellCache(member.bank, rows, List.of(member), 1);
            }
            sizes[size++] = member.rows;
            learners.add(member);
        }

        @Override
        protected int size() {
            return size;
        }

        @Override
        protected int rows(int index) {
            return sizes[index];
        }

        @Override
        protected double similarity(int row, int index) {
            return caches[index].similarity(row, oneCache ? index : 0, growth.similarity());
        }

        @Override
        protected void grow() {
            enrol(pools.grow(key));
        }

        @Override
        protected void teach(int row, int index) {
            caches[index].learn(row, oneCache ? index : 0);
            sizes[index]++;
            learnedRows.add(rowsOfBatch[row]);
            learnerOfRow.add(firstLearner + index);
        }
    }
}
