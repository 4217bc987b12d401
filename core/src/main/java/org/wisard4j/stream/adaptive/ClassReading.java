package org.wisard4j.stream.adaptive;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.wisard4j.classify.score.Shares;
import org.wisard4j.internal.util.FastMath;
import org.wisard4j.model.Contributions;

/**
 * Log odds for each class: the weighted sum of each RAM's {@link Shares#evidence}, which is how much it raises the
 * class's share over that of the RAM before it. A chain starts from the shares of its root, and a root from equal ones.
 */
public final class ClassReading extends Reading {
    /** A sum over classes is in whole numbers, with this many to 1, since a cell's entries come in no fixed order. */
    private static final float PARTS = 1 << 20;

    private double[] scores = {};
    private long[] misses = {};

    /** Each class's rows in a cell, with those that back-off adds: in each root, and in the RAM that was read last. */
    private float[][] inRoots = {};

    private float[] inCell = {};

    /** What turns those of a root into the rows that back-off adds to the next RAM. */
    private final float[] rootScales;

    /** Every piece of evidence, in such parts, with its class, RAM after RAM, and where each RAM's pieces end. */
    private int[] evidence = {};

    private int[] ids = {};
    private final int[] ends;
    private int pieces;

    public ClassReading(Ensemble ensemble) {
        super(ensemble);
        rootScales = new float[ensemble.plan.rungs()];
        ends = new int[gradient.length];
    }

    /** The log odds of the classes, whose ids are all below {@code classes}, in an array that is used again. */
    public double[] read(long[] row, int classes) {
        if (classes != scores.length) {
            scores = new double[classes];
            misses = new long[classes];
            inRoots = new float[rootScales.length][classes];
            inCell = new float[classes];
        }
        address(row);
        Arrays.fill(scores, 0);
        pieces = 0;
        for (int index = 0; index < addresses.length; index++) {
            if (pieces + Chain.RAMS * classes > ids.length) {
                ids = Arrays.copyOf(ids, 2 * Math.max(ends.length, pieces + Chain.RAMS * classes));
                evidence = Arrays.copyOf(evidence, ids.length);
            }
            int read = index < rootScales.length ? readRoot(index) : readChain(index);
            for (int level = read; level < Chain.RAMS; level++) {
                ends[index * Chain.RAMS + level] = pieces;
            }
        }
        return scores;
    }

    private int readRoot(int rung) {
        float[] rows = inRoots[rung];
        Arrays.fill(rows, STRENGTH / rows.length);
        rootScales[rung] = readCell(ensemble.chains[rung].rams[0], 0, rung * Chain.RAMS, rows, 1, rows);
        return 1;
    }

    /** Returns how many RAMs it read. After an empty cell, all finer ones are empty too. */
    private int readChain(int index) {
        Chain chain = ensemble.chains[index];
        float[] coarser = inRoots[chain.rung];
        float scale = rootScales[chain.rung];
        int level = 0;
        for (; level < chain.rams.length && scale < 1; level++) {
            int address = Chain.prefix(addresses[index], level);
            scale = readCell(chain.rams[level], address, index * Chain.RAMS + level, coarser, scale, inCell);
            coarser = inCell;
        }
        return level;
    }

    /** Returns the scale for the next RAM, which is 1 if the cell is empty. */
    private float readCell(Cells cells, int address, int ram, float[] coarser, float scale, float[] rows) {
        long[] table = cells.table;
        double weight = ensemble.weights.byRam[ram];
        int total = 0;
        int piece = pieces;
        int groupsLeft = (rows.length + Cells.GROUP - 1) / Cells.GROUP;
        for (int at = cells.home(address); groupsLeft > 0 && table[at] != 0; at = cells.next(at)) {
            if (Cells.addressOf(table[at]) == address) {
                int first = Cells.GROUP * Cells.groupOf(table[at]);
                int end = Math.min(rows.length, first + Cells.GROUP);
                // A class with no rows gets no evidence, which is quicker to work out than to branch on.
                for (int id = first; id < end; id++) {
                    int count = Cells.rowsOf(id, table[at + 1]);
                    float expected = scale * coarser[id];
                    float raise = Shares.evidence(count, expected);
                    rows[id] = count + expected;
                    scores[id] += weight * raise;
                    ids[piece] = id;
                    evidence[piece++] = (int) (PARTS * raise);
                }
                total += Cells.countOf(table[at]);
                groupsLeft--;
            }
        }
        pieces = piece;
        ends[ram] = piece;
        return STRENGTH / (STRENGTH + total);
    }

    /** Whether any RAM but the roots knew the last row's address. */
    public boolean hasEvidence() {
        return pieces > ends[rootScales.length * Chain.RAMS - 1];
    }

    /** What each RAM added to one class's lead over another, for the last row. */
    public Contributions explain(int winner, int rival, @Nullable String nameOfRival) {
        return trace(ram -> ensemble.weights.byRam[ram] * (evidence(ram, winner) - evidence(ram, rival)), nameOfRival);
    }

    private float evidence(int ram, int id) {
        for (int piece = ram == 0 ? 0 : ends[ram - 1]; piece < ends[ram]; piece++) {
            if (ids[piece] == id) {
                return evidence[piece] / PARTS;
            }
        }
        return 0;
    }

    @Override
    double compare(double answer) {
        double top = scores[0];
        for (double score : scores) {
            top = Math.max(top, score);
        }
        float[] odds = inCell;
        float all = 0;
        for (int id = 0; id < scores.length; id++) {
            odds[id] = FastMath.exp((float) (scores[id] - top));
            all += odds[id];
        }
        for (int id = 0; id < scores.length; id++) {
            misses[id] = (long) (PARTS * ((id == answer ? 1 : 0) - odds[id] / all));
        }
        for (int ram = 0, piece = 0; ram < ends.length; ram++) {
            long slope = 0;
            for (; piece < ends[ram]; piece++) {
                slope += evidence[piece] * misses[ids[piece]];
            }
            gradient[ram] = slope / ((double) PARTS * PARTS);
        }
        double miss = misses[(int) answer] / (double) PARTS;
        ensemble.errors.add(miss, ensemble.learned);
        return miss;
    }
}
