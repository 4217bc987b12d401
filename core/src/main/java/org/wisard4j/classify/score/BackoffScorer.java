package org.wisard4j.classify.score;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.store.DiscriminatorSlot;
import org.wisard4j.internal.util.Checks;
import org.wisard4j.internal.util.FastMath;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.address.AddressKernel;
import org.wisard4j.mapping.address.Addresses;
import org.wisard4j.memory.counts.CountBank;
import org.wisard4j.model.Backoff;
import org.wisard4j.model.Ranking;

/** Scores each class by its log odds: those of its share of all rows, plus the evidence of every RAM. */
public final class BackoffScorer implements Scorer {
    /** Bounds a run's scores, its rows times the classes, to what stays in the second-level cache. */
    private static final int SCORES_PER_RUN = 1 << 16;

    private final List<DiscriminatorSlot> members;
    private final List<String> labels;
    private final CountBank bank;
    private final Backoff backoff;
    private final boolean balanced;

    /** Workers are kept between calls for their caches, but no more than can work at once. */
    private final Queue<Worker> idle = new ConcurrentLinkedQueue<>();

    /** For one discriminator a class, all with a mapping that {@link #checkChains} has passed. */
    BackoffScorer(List<DiscriminatorSlot> members, ScoringOptions scoring) {
        if (members.isEmpty()) {
            throw Checks.untrained();
        }
        this.members = members;
        this.labels = List.copyOf(members.stream().map(member -> member.label).toList());
        this.bank = members.get(0).bank;
        this.backoff = scoring.decision().backoff().orElseThrow();
        this.balanced = scoring.balanced();
    }

    /** Refuses a mapping unless it has a RAM for each weight, and each tuple of a chain begins the next one. */
    public static void checkChains(Backoff backoff, Mapping mapping) {
        boolean chained = backoff.rams() == mapping.rams() && mapping.tupleSize() <= Long.SIZE;
        for (int ram = 1; chained && ram < mapping.rams(); ram++) {
            int size = mapping.tupleSize(ram - 1);
            chained = backoff.startsChain(ram)
                    || (size <= mapping.tupleSize(ram)
                            && Arrays.equals(mapping.tuple(ram - 1), 0, size, mapping.tuple(ram), 0, size));
        }
        if (!chained) {
            throw new IllegalArgumentException("back-off needs a weight for each RAM, tuples of up to 64 bits, and"
                    + " each tuple of a chain to be the beginning of the next");
        }
    }

    public List<DiscriminatorSlot> members() {
        return members;
    }

    public Backoff backoff() {
        return backoff;
    }

    @Override
    public String classify(byte[] row) {
        return rank(row).label();
    }

    @Override
    public Ranking rank(byte[] row) {
        BitMatrix.checkRow(row, bank.mapping().width(), 2);
        Worker worker = borrow();
        long[] address = new long[1];
        worker.score(1, false, ram -> {
            address[0] = Addresses.of(bank.mapping(), ram, row, 2);
            return address;
        });
        worker.turnTo(0, RowScores.NOBODY);
        Ranking ranking = worker.ranking();
        giveBack(worker);
        return ranking;
    }

    @Override
    public List<String> classify(BitMatrix rows, IntUnaryOperator leftOut, int threads) {
        String[] answers = new String[rows.rows()];
        score(rows, leftOut, threads, (worker, row) -> answers[row] = labels.get(worker.winner));
        return Collections.unmodifiableList(Arrays.asList(answers));
    }

    @Override
    public List<Ranking> rank(BitMatrix rows, IntUnaryOperator leftOut, int threads) {
        Ranking[] rankings = new Ranking[rows.rows()];
        score(rows, leftOut, threads, (worker, row) -> rankings[row] = worker.ranking());
        return List.of(rankings);
    }

    private void score(BitMatrix rows, IntUnaryOperator leftOut, int threads, ObjIntConsumer<Worker> reader) {
        rows.checkShape(bank.mapping().width(), 2);
        int useful = Workers.worthwhile(threads, (long) rows.rows() * backoff.rams());
        int longest = Math.min(AddressKernel.RUN, SCORES_PER_RUN / bank.ids());
        int run = BitMatrix.BLOCK * BitMatrix.blocksFor(Math.max(1, Math.min(longest, rows.rows() / useful)));
        Workers.forEach(useful, (int) ((rows.rows() + run - 1L) / run), task -> {
            int first = task * run;
            int count = Math.min(run, rows.rows() - first);
            Worker worker = borrow();
            boolean anyLeftOut = worker.prepare(count, row -> leftOut.applyAsInt(first + row));
            worker.score(count, anyLeftOut, ram -> worker.kernel.compute(bank.mapping(), ram, rows, first, count));
            for (int row = 0; row < count; row++) {
                worker.turnTo(row, worker.owners[row]);
                reader.accept(worker, first + row);
            }
            giveBack(worker);
        });
    }

    private Worker borrow() {
        Worker worker = idle.poll();
        return worker != null ? worker : new Worker();
    }

    private void giveBack(Worker worker) {
        if (idle.size() < 2 * Workers.allCores()) {
            idle.add(worker);
        }
    }

    /** Scores a run of rows, and then gives their answers one by one. For one thread at a time. */
    private final class Worker {
        private final Shares shares = new Shares(members, backoff);
        private final ChainReader[] chains = new ChainReader[backoff.chains()];
        private final int[] ids = members.stream().mapToInt(member -> member.id).toArray();
        private final int longestChain = IntStream.range(0, chains.length)
                .map(chain -> backoff.end(chain) - backoff.start(chain))
                .max()
                .orElseThrow();
        private final double[] logOdds = new double[ids.length];

        private AddressKernel kernel = new AddressKernel(1, 2);
        private ChainReader.Buffers buffers = new ChainReader.Buffers(1, longestChain);
        private long[] evidence = new long[bank.ids()];

        /** The id of the class that each row is left out of. */
        private int[] owners = new int[1];

        private int winner;
        private boolean known;

        Worker() {
            Arrays.setAll(chains, chain -> new ChainReader(bank, backoff, chain, shares));
        }

        /** Makes room for a run, and returns whether any of its rows is left out. */
        boolean prepare(int rows, IntUnaryOperator leftOut) {
            if (rows > owners.length) {
                kernel = new AddressKernel(rows, 2);
                buffers = new ChainReader.Buffers(rows, longestChain);
                evidence = new long[Math.multiplyExact(rows, bank.ids())];
                owners = new int[rows];
            }
            boolean any = false;
            for (int row = 0; row < rows; row++) {
                int member = leftOut.applyAsInt(row);
                owners[row] = member == RowScores.NOBODY ? member : ids[member];
                any |= member != RowScores.NOBODY;
            }
            return any;
        }

        void score(int rows, boolean anyLeftOut, IntFunction<long[]> addressesInRam) {
            Arrays.fill(evidence, 0, rows * bank.ids(), 0);
            for (int chain = 0; chain < chains.length; chain++) {
                long[] finest = addressesInRam.apply(backoff.end(chain) - 1);
                if (anyLeftOut) {
                    chains[chain].addLeftOut(finest, owners, rows, evidence, buffers);
                } else {
                    chains[chain].add(finest, rows, evidence, buffers);
                }
            }
        }

        /** Balanced classes all start level, as if each had as many rows. */
        void turnTo(int row, int owner) {
            shares.leaveOut(owner);
            winner = 0;
            known = false;
            for (int index = 0; index < ids.length; index++) {
                long own = evidence[row * bank.ids() + ids[index]];
                known |= own != 0;
                logOdds[index] = own * Shares.UNIT + (balanced ? 0 : FastMath.log(shares.overall[ids[index]]));
                winner = isAhead(index, winner) ? index : winner;
            }
            shares.leaveOut(RowScores.NOBODY);
        }

        private boolean isAhead(int index, int other) {
            return logOdds[index] > logOdds[other]
                    || (logOdds[index] == logOdds[other] && shares.overall[ids[index]] > shares.overall[ids[other]]);
        }

        Ranking ranking() {
            return Ranking.ofLogOdds(labels, logOdds.clone(), winner, known);
        }
    }
}
