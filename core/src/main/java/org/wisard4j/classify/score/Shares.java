package org.wisard4j.classify.score;

import java.util.List;
import org.wisard4j.classify.store.DiscriminatorSlot;
import org.wisard4j.internal.util.FastMath;
import org.wisard4j.memory.counts.CountBank;
import org.wisard4j.memory.counts.CountTable;
import org.wisard4j.model.Backoff;

/**
 * Follows one row down a chain, keeping each class's estimated share of the cell that it has reached. Classes are known
 * by their ids in the bank. Scratch space for one thread.
 *
 * <p>A RAM's evidence for a class is the logarithm of how much it raises that share. For a class that the cell lacks,
 * that is one and the same number, so it is taken off every class, and only the classes present need any work.
 */
public final class Shares {
    /** Evidence is added up in whole parts of a log odd, so that no order of adding changes a score. */
    public static final double UNIT = 0x1p-20;

    /** What is left of a class whose only row is left out, which keeps its score finite. */
    private static final double LEAST_ROWS = 0.01;

    /** Each class's share of all rows, where a chain starts. */
    final float[] overall;

    /** The shares of the classes that the last cell held. */
    final float[] current;

    private final List<DiscriminatorSlot> members;
    private final CountBank bank;
    private final Backoff backoff;
    private final long[] entries;
    private final long rows;
    private final float usualStrength;
    private final float strengthWithOneOut;
    private float strength;
    private int leftOut;

    /** For discriminators that are all in one bank. */
    public Shares(List<DiscriminatorSlot> members, Backoff backoff) {
        this.members = members;
        this.bank = members.get(0).bank;
        this.backoff = backoff;
        this.overall = new float[bank.ids()];
        this.current = new float[bank.ids()];
        this.entries = new long[bank.ids()];
        this.rows = members.stream().mapToLong(member -> member.rows).sum();
        this.usualStrength = (float) backoff.at(rows).strength();
        this.strengthWithOneOut = (float) backoff.at(rows - 1).strength();
        setOverall(RowScores.NOBODY);
    }

    /** A class's evidence from {@code count} rows of a cell, where back-off alone would give it {@code expected}. */
    public static float evidence(int count, float expected) {
        return FastMath.log(1 + count / expected);
    }

    /** From now on, reads as if the class with this id, or {@link RowScores#NOBODY}, had not learned the row. */
    public void leaveOut(int id) {
        if (id != leftOut) {
            setOverall(id);
        }
    }

    private void setOverall(int id) {
        leftOut = id;
        strength = id == RowScores.NOBODY ? usualStrength : strengthWithOneOut;
        double all = Math.max(1, id == RowScores.NOBODY ? rows : rows - 1);
        for (DiscriminatorSlot member : members) {
            overall[member.id] = (float) (Math.max(LEAST_ROWS, member.rows - (member.id == id ? 1 : 0)) / all);
        }
    }

    /** A class's share of all rows. */
    public float overall(int id) {
        return overall[id];
    }

    /** The share of a class that the last cell held. */
    public float current(int id) {
        return current[id];
    }

    /** The mean of a value for each class, where each counts by its share of all rows. */
    public double expectedOverall(long[] byId) {
        double mean = 0;
        for (DiscriminatorSlot member : members) {
            mean += (double) overall[member.id] * byId[member.id];
        }
        return mean;
    }

    /**
     * Reads the next RAM of the chain, or the first of one, and adds its weighted evidence to each class's score.
     *
     * @return false if the cell is empty, as all finer ones then are
     */
    public boolean read(int ram, int cell, long[] scores, int at) {
        return read(ram, cell, backoff.startsChain(ram) ? overall : current, 0, scores, at);
    }

    /** The same with the shares of the RAM before at {@code coarser[from + id]}. */
    boolean read(int ram, int cell, float[] coarser, int from, long[] scores, int at) {
        int present = bank.table(ram).entriesOf(cell, entries);
        long total = leftOut == RowScores.NOBODY ? 0 : -1;
        for (int i = 0; i < present; i++) {
            total += CountTable.countOf(entries[i]);
        }
        if (total <= 0) {
            return false;
        }
        float weight = (float) (backoff.weight(ram) / UNIT);
        float perRow = 1 / (total + strength);
        for (int i = 0; i < present; i++) {
            int id = CountTable.idOf(entries[i]);
            int count = CountTable.countOf(entries[i]) - (id == leftOut ? 1 : 0);
            float expected = strength * coarser[from + id];
            scores[at + id] += (long) (weight * evidence(count, expected));
            current[id] = (count + expected) * perRow;
        }
        return true;
    }
}
