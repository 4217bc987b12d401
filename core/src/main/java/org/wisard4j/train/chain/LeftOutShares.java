package org.wisard4j.train.chain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.classify.score.Shares;

/**
 * One RAM's evidence for each class of each cell, as a row that is left out of the cell sees it. That depends only on
 * whether the class is the row's own, so there are two numbers for each <em>entry</em>, a class that a cell holds.
 */
final class LeftOutShares {
    /** Cell {@code c} has the entries from {@code starts[c]} up to {@code starts[c + 1]}. */
    final int[] starts;

    final int[] classes;
    final float[] forOthers;
    final float[] forOwn;

    private final float[] sharesForOthers;
    private final float[] sharesForOwn;

    private LeftOutShares(int cells, int entries) {
        starts = new int[cells + 1];
        classes = new int[entries];
        forOthers = new float[entries];
        forOwn = new float[entries];
        sharesForOthers = new float[entries];
        sharesForOwn = new float[entries];
    }

    /** Each class's share of the labels, which are numbered from 0 with no gap. */
    static float[] overall(int[] labels, int classCount) {
        float[] shares = new float[classCount];
        Arrays.stream(labels).forEach(label -> shares[label]++);
        for (int label = 0; label < classCount; label++) {
            shares[label] /= labels.length;
        }
        return shares;
    }

    /** For each RAM of a chain, from the sample's counts or, if it is given, from those of a {@code learned} model. */
    static List<LeftOutShares> of(
            List<Partition> rams, int[] labels, float[] overall, float strength, Loss.@Nullable Learned learned) {
        LeftOutShares coarser = new LeftOutShares(1, overall.length);
        coarser.starts[1] = overall.length;
        Arrays.setAll(coarser.classes, label -> label);
        System.arraycopy(overall, 0, coarser.sharesForOthers, 0, overall.length);
        System.arraycopy(overall, 0, coarser.sharesForOwn, 0, overall.length);
        List<LeftOutShares> all = new ArrayList<>();
        for (int ram = 0; ram < rams.size(); ram++) {
            Partition cells = rams.get(ram);
            int[] coarserOfRow =
                    ram == 0 ? new int[labels.length] : rams.get(ram - 1).cellOfRow();
            int[] parents = IntStream.of(cells.firstRows())
                    .map(row -> coarserOfRow[row])
                    .toArray();
            int[] places = coarser.placesFor(parents);
            int[] counts = learned == null
                    ? coarser.count(cells.cellOfRow(), labels, parents, places, overall.length)
                    : coarser.lookUp(learned, ram, cells.addresses(), parents, places);
            coarser = coarser.refine(parents, places, counts, strength);
            all.add(coarser);
        }
        return all;
    }

    /** A finer cell can hold only its parent's classes. This gives each a place to count them, in the parent's order. */
    private int[] placesFor(int[] parents) {
        int[] places = new int[parents.length + 1];
        for (int cell = 0; cell < parents.length; cell++) {
            places[cell + 1] = places[cell] + starts[parents[cell] + 1] - starts[parents[cell]];
        }
        return places;
    }

    private int[] count(int[] cellOfRow, int[] labels, int[] parents, int[] places, int classCount) {
        int[] counts = new int[places[parents.length]];
        for (int row = 0; row < labels.length; row++) {
            int cell = cellOfRow[row];
            int size = places[cell + 1] - places[cell];
            if (size == classCount) {
                counts[places[cell] + labels[row]]++;
            } else if (size > 0) {
                int from = starts[parents[cell]];
                counts[places[cell] + Arrays.binarySearch(classes, from, from + size, labels[row]) - from]++;
            }
        }
        return counts;
    }

    private int[] lookUp(Loss.Learned learned, int ram, long[] addresses, int[] parents, int[] places) {
        int[] counts = new int[places[parents.length]];
        for (int cell = 0; cell < parents.length; cell++) {
            for (int place = places[cell], entry = starts[parents[cell]]; place < places[cell + 1]; place++) {
                counts[place] = learned.count(ram, addresses[cell], classes[entry++]);
            }
        }
        return counts;
    }

    /** A cell of a single row is empty once that row is left out, so it gets no entries. */
    private LeftOutShares refine(int[] parents, int[] places, int[] counts, float strength) {
        LeftOutShares finer = new LeftOutShares(parents.length, (int)
                IntStream.of(counts).filter(count -> count > 0).count());
        int next = 0;
        for (int cell = 0; cell < parents.length; cell++) {
            int others = -1;
            for (int place = places[cell]; place < places[cell + 1]; place++) {
                others += counts[place];
            }
            float perRow = 1 / (others + strength);
            int entry = starts[parents[cell]];
            for (int place = places[cell]; others > 0 && place < places[cell + 1]; place++, entry++) {
                if (counts[place] > 0) {
                    float expected = strength * sharesForOthers[entry];
                    float expectedOwn = strength * sharesForOwn[entry];
                    finer.classes[next] = classes[entry];
                    finer.forOthers[next] = Shares.evidence(counts[place], expected);
                    finer.forOwn[next] = Shares.evidence(counts[place] - 1, expectedOwn);
                    finer.sharesForOthers[next] = (counts[place] + expected) * perRow;
                    finer.sharesForOwn[next++] = (counts[place] - 1 + expectedOwn) * perRow;
                }
            }
            finer.starts[cell + 1] = next;
        }
        return finer;
    }
}
