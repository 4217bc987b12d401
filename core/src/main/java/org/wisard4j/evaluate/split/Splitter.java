package org.wisard4j.evaluate.split;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.table.Column;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Segments;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

/**
 * The one way to hold rows out. Each row has a stratum, which folds share evenly, and a group, which no fold divides.
 * Rows are in one group if one would give away the other's answer: {@link Repeats}, {@link Runs} of neighbours, {@link Stretches} of a recording, or what
 * the user says. Immutable.
 */
public final class Splitter {
    /** The stratum and the fold of a row with no answer, which is never tested. */
    public static final int NONE = -1;

    /** Numbers are stratified in this many bands: more match the folds better, but hide runs as their edges flicker. */
    private static final int BANDS = 10;

    private final int[] strata;
    private final int[] groups;
    private final int[] firstCopies;
    private final boolean runs;

    /** Where each row was before any were selected, and how many places away a row still overlaps it. */
    private final int[] places;

    private final int reach;

    private Splitter(int[] strata, int[] groups, int[] firstCopies, boolean runs) {
        this(
                strata,
                groups,
                firstCopies,
                runs,
                IntStream.range(0, strata.length).toArray(),
                0);
    }

    private Splitter(int[] strata, int[] groups, int[] firstCopies, boolean runs, int[] places, int reach) {
        this.places = places;
        this.reach = reach;
        this.strata = strata;
        this.groups = groups;
        this.firstCopies = firstCopies;
        this.runs = runs;
    }

    /** For rows that are taken to be independent, each a group of its own. */
    public static Splitter independent(Column answers) {
        int[] own = IntStream.range(0, answers.size()).toArray();
        return new Splitter(strataOf(answers), own, own, false);
    }

    /** For rows whose groups are the values of a column. */
    public static Splitter grouped(Column answers, TextColumn groups) {
        int[] own = IntStream.range(0, answers.size()).toArray();
        return new Splitter(strataOf(answers), strataOf(groups), own, true);
    }

    /** Finds the groups among rows that are in their source's order, and are this share of it. */
    public static Splitter of(Table inputs, Table answers, double share) {
        return of(Repeats.hashes(inputs, answers), answers.column(0), inputs, share);
    }

    /** The same from each row's {@link Repeats#hashes hash} and answer, and the inputs of only the first rows. */
    public static Splitter of(long[] hashes, Column answers, Table firstInputs, double share) {
        int[] strata = strataOf(answers);
        int[] firstCopies = Repeats.firstCopies(hashes, firstInputs);
        Segments pieces = Segments.of(firstInputs.schema().notation());
        if (pieces != null) {
            int reach = Stretches.reach(pieces.overlapping(), share);
            int[] stretches = pick(Stretches.of(strata, reach), firstCopies);
            return new Splitter(
                    strata,
                    stretches,
                    firstCopies,
                    true,
                    IntStream.range(0, strata.length).toArray(),
                    reach);
        }
        int[] distinct = IntStream.range(0, strata.length)
                .filter(row -> firstCopies[row] == row && strata[row] != NONE)
                .toArray();
        if (!Runs.areIn(distinct, strata, firstInputs, share)) {
            return new Splitter(strata, firstCopies, firstCopies, false);
        }
        int[] blocks = Runs.blocks(distinct, strata);
        return new Splitter(strata, pick(blocks, firstCopies), firstCopies, true);
    }

    /** Labels are numbered from 0 as they appear; numbers get bands of equal size. */
    public static int[] strataOf(Column answers) {
        IntUnaryOperator stratum = row -> 0;
        if (answers instanceof TextColumn labels) {
            Map<String, Integer> known = new HashMap<>();
            stratum = row -> known.computeIfAbsent(labels.get(row), absent -> known.size());
        } else if (answers instanceof NumberColumn numbers) {
            double[] targets = numbers.values();
            double[] sorted = Arrays.stream(targets)
                    .filter(target -> !Double.isNaN(target))
                    .sorted()
                    .toArray();
            stratum = row -> (int) ((long) Arrays.binarySearch(sorted, targets[row]) * BANDS / sorted.length);
        }
        int[] strata = new int[answers.size()];
        for (int row = 0; row < strata.length; row++) {
            strata[row] = answers.isMissing(row) ? NONE : stratum.applyAsInt(row);
        }
        return strata;
    }

    /** The splitter of some of the rows. */
    public Splitter select(int[] rows) {
        return new Splitter(
                pick(strata, rows), pick(groups, rows), pick(firstCopies, rows), runs, pick(places, rows), reach);
    }

    /** A number for each row, which rows of one group share. A row must never be scored by its own group. */
    public int[] groups() {
        return groups.clone();
    }

    /** Whether groups hold different rows, so that leaving out repeats is not enough to make leave-one-out true. */
    public boolean hasRuns() {
        return runs;
    }

    /** Every row but the later copies of a repeat. */
    public int[] withoutRepeats() {
        BitSet seen = new BitSet();
        IntStream.Builder kept = IntStream.builder();
        for (int row = 0; row < firstCopies.length; row++) {
            if (!seen.get(firstCopies[row])) {
                seen.set(firstCopies[row]);
                kept.add(row);
            }
        }
        return kept.build().toArray();
    }

    /** How many groups have a row that can be tested, which is the most parts that the rows can be dealt into. */
    public int testableGroups() {
        BitSet seen = new BitSet();
        IntStream.range(0, strata.length).filter(row -> strata[row] != NONE).forEach(row -> seen.set(groups[row]));
        return seen.cardinality();
    }

    /** Deals the rows into parts: the part of each row, or {@link #NONE} if it has no answer. */
    public int[] deal(int parts, long seed) {
        boolean alone = testableGroups()
                == IntStream.of(strata).filter(stratum -> stratum != NONE).count();
        return alone ? Dealer.stratified(strata, parts, seed) : Dealer.grouped(strata, groups, parts, seed);
    }

    /** Holds out one part in {@code parts}, {@code count} times; past {@code parts} times, the rows are dealt anew. */
    public Folds folds(int parts, int count, long seed) {
        List<int[]> held = new ArrayList<>();
        for (int first = 0; first < count && testableGroups() > 1; first += parts) {
            int[] partOf = deal(parts, Hashes.combine(seed, first));
            IntStream.range(0, Math.min(parts, count - first))
                    .mapToObj(part -> IntStream.range(0, partOf.length)
                            .filter(row -> partOf[row] == part)
                            .toArray())
                    .filter(rows -> rows.length > 0)
                    .forEach(held::add);
        }
        return new Folds(this, strata.length, held);
    }

    /** The rows that may be learned while these are tested: all others, but for pieces that overlap a tested one. */
    public BitSet learnableBeside(int[] tested) {
        BitSet taken = new BitSet();
        IntStream.of(tested).forEach(row -> taken.set(Math.max(0, places[row] - reach), places[row] + reach + 1));
        BitSet learnable = new BitSet();
        IntStream.range(0, places.length).filter(row -> !taken.get(places[row])).forEach(learnable::set);
        return learnable;
    }

    private static int[] pick(int[] values, int[] rows) {
        return IntStream.of(rows).map(row -> values[row]).toArray();
    }
}
