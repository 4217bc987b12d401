package org.wisard4j.classify;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.mapping.AddressKernel;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.memory.Bank;
import org.wisard4j.model.Growth;
import org.wisard4j.support.Hashes;
import org.wisard4j.support.Workers;

/**
 * The quick way for many rows into a ClusWiSARD with one mapping. Who learns a row depends on the rows before it, which
 * would make the RAMs take turns. So that is worked out on a dense copy of just the cells that the rows address, pool
 * by pool, and the RAMs then learn the outcome as one batch.
 */
final class Draft {
    /** A cell of the copy has a count for every discriminator that its pool may get. */
    static final int LARGEST_POOL = 64;

    private static final int MOST_COUNTS = 1 << 24;

    private final Pools pools;
    private final Growth growth;
    private final Mapping mapping;
    private final BitMatrix rows;
    private final int room;

    /** The rows of each pool, in order. Laid end to end, they give each row its turn. */
    private final Map<String, int[]> rowsByKey = new LinkedHashMap<>();

    /** For each RAM: where each turn's cell starts among the counts, and the counts. */
    private final int[][] cells;

    private final int[][] counts;

    /** The outcome: each row once for every discriminator that learns it, beside that one's id. */
    private final IntStream.Builder learnedRows = IntStream.builder();

    private final IntStream.Builder learnerIds = IntStream.builder();

    private Draft(Pools pools, Growth growth, Mapping mapping, int room, BitMatrix rows, List<String> keys) {
        this.pools = pools;
        this.growth = growth;
        this.mapping = mapping;
        this.room = room;
        this.rows = rows;
        this.cells = new int[mapping.rams()][];
        this.counts = new int[mapping.rams()][];
        Map<String, IntStream.Builder> builders = new LinkedHashMap<>();
        for (int row = 0; row < rows.rows(); row++) {
            builders.computeIfAbsent(keys.get(row), absent -> IntStream.builder())
                    .add(row);
        }
        builders.forEach((key, own) -> rowsByKey.put(key, own.build().toArray()));
    }

    /** Learns each row into the pool of its key. No pool has, or may get, more than {@code room} discriminators. */
    static void learn(
            Pools pools, Growth growth, Mapping mapping, int room, BitMatrix rows, List<String> keys, int threads) {
        int run = BitMatrix.blocksFor(MOST_COUNTS / mapping.rams() / (room + 1) + 1) * BitMatrix.BLOCK;
        for (int first = 0; first < rows.rows(); first += run) {
            int end = Math.min(rows.rows(), first + run);
            BitMatrix part = end - first == rows.rows() ? rows : rows.slice(first, end);
            new Draft(pools, growth, mapping, room, part, keys.subList(first, end)).learn(threads);
        }
    }

    private void learn(int threads) {
        int workers = Workers.worthwhile(threads, (long) rows.rows() * cells.length);
        Workers.forEachWithState(workers, cells.length, () -> new Copier()::copy);
        int turn = 0;
        for (Map.Entry<String, int[]> pool : rowsByKey.entrySet()) {
            new Round(pool.getKey()).play(pool.getValue(), turn);
            turn += pool.getValue().length;
        }
        Bank bank = pools.all().get(0).bank;
        bank.learn(
                rows.select(learnedRows.build().toArray()), learnerIds.build().toArray(), threads);
    }

    /** Makes the copy of one RAM at a time. Scratch space for one thread. */
    private final class Copier {
        private final AddressKernel kernel =
                new AddressKernel(Math.min(rows.rows(), AddressKernel.RUN), pools.storage.base());
        private final long[] byRow = new long[rows.rows()];

        /** The address of each cell, and a hash table of cell numbers from 1. */
        private final long[] byCell = new long[rows.rows() + 1];

        private final int[] slots = new int[slotsFor(rows.rows())];

        void copy(int ram) {
            for (int first = 0; first < byRow.length; first += AddressKernel.RUN) {
                int count = Math.min(AddressKernel.RUN, byRow.length - first);
                System.arraycopy(kernel.compute(mapping, ram, rows, first, count), 0, byRow, first, count);
            }
            cells[ram] = new int[byRow.length];
            int[] ends = new int[rowsByKey.size() + 1];
            int pool = 0;
            int turn = 0;
            for (int[] own : rowsByKey.values()) {
                ends[pool + 1] = number(own, ends[pool], cells[ram], turn);
                turn += own.length;
                pool++;
            }
            counts[ram] = new int[ends[pool] * room];
            pool = 0;
            for (String key : rowsByKey.keySet()) {
                readCounts(ram, pools.of(key), ends[pool], ends[++pool]);
            }
        }

        /** Numbers the distinct addresses of a pool's rows from {@code firstCell}, and returns the next number. */
        private int number(int[] own, int firstCell, int[] out, int firstTurn) {
            int last = slotsFor(own.length) - 1;
            Arrays.fill(slots, 0, last + 1, 0);
            int used = firstCell;
            for (int i = 0; i < own.length; i++) {
                long address = byRow[own[i]];
                int slot = (int) ((address * Hashes.GOLDEN) >>> Long.numberOfLeadingZeros(last));
                // A free slot leads to this stand-in, which ends the probe as a hit does, with one test for both.
                byCell[0] = address;
                while (byCell[slots[slot]] != address) {
                    slot = (slot + 1) & last;
                }
                int free = (slots[slot] - 1) >>> (Integer.SIZE - 1);
                used += free;
                int cell = slots[slot] + free * used;
                slots[slot] = cell;
                byCell[cell] = address;
                out[firstTurn + i] = (cell - 1) * room;
            }
            return used;
        }

        private void readCounts(int ram, List<Member> pool, int firstCell, int endCell) {
            for (int index = 0; index < pool.size(); index++) {
                Member member = pool.get(index);
                for (int cell = firstCell; cell < endCell; cell++) {
                    counts[ram][cell * room + index] = member.bank.table(ram).count(byCell[cell + 1], member.id);
                }
            }
        }
    }

    private static int slotsFor(int rows) {
        return Integer.highestOneBit(rows) * 4;
    }

    /** Takes one pool's rows through the growth rule. */
    private final class Round {
        private final String key;
        private final Member[] members = new Member[room];
        private final double[] similarities = new double[room];
        private final int[] sizes = new int[room];
        private final int[] learners = new int[room];
        private final int[] places = new int[cells.length];
        private int size;

        Round(String key) {
            this.key = key;
            for (Member member : pools.of(key)) {
                sizes[size] = member.rows;
                members[size++] = member;
            }
        }

        void play(int[] own, int firstTurn) {
            for (int i = 0; i < own.length; i++) {
                play(own[i], firstTurn + i);
            }
        }

        private void play(int row, int turn) {
            for (int ram = 0; ram < places.length; ram++) {
                places[ram] = cells[ram][turn];
            }
            for (int index = 0; index < size; index++) {
                similarities[index] = similarity(index);
            }
            int found = growth.learners(similarities, sizes, size, learners);
            for (int i = 0; i < found; i++) {
                learnedRows.add(row);
                learnerIds.add(teach(learners[i]));
            }
        }

        private double similarity(int index) {
            int known = 0;
            long sum = 0;
            int largest = 0;
            for (int ram = 0; ram < places.length; ram++) {
                int count = counts[ram][places[ram] + index];
                known += -count >>> (Integer.SIZE - 1);
                sum += count;
                largest = Math.max(largest, count);
            }
            return growth.similarity().of(known, sum, largest, places.length);
        }

        /** Returns the learner's id. */
        private int teach(int index) {
            if (index == size) {
                members[size++] = pools.grow(key);
            }
            for (int ram = 0; ram < places.length; ram++) {
                counts[ram][places[ram] + index]++;
            }
            members[index].rows = ++sizes[index];
            return members[index].id;
        }
    }
}
