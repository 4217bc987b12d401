package org.wisard4j.encode.series;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.SeededRandom;

/**
 * How often small shapes occur in a series, wherever they do. A filter weighs three of nine evenly spaced values by 2
 * and the others by -1, and a feature is the share of places at which it passes a threshold. The idea is MiniRocket's
 * (Dempster, Schmidt and Webb, 2021).
 */
public final class LocalShapes implements SeriesFeatures {
    static final String KIND = "shapes";

    /** Filters that share their patches. More save time; fewer leave room for more scales and mixes of channels. */
    private static final int FILTERS_FOR_ONE_CHANNEL = 24;

    private static final int FILTERS_FOR_MORE = 12;

    /** More channels in a line find shapes that span them, and blur those of a single channel. */
    private static final int MOST_CHANNELS_MIXED = 4;

    private static final int WIDEST_DILATION = 512;

    /** The responses, from as many rows, among which a filter's thresholds are drawn. */
    private static final int RESPONSES = 24;

    private static final int[] MASKS = IntStream.range(0, 1 << Patches.TAPS)
            .filter(mask -> Integer.bitCount(mask) == 3)
            .toArray();

    private final double[] spreads;
    private final List<Group> groups;
    private final float[] thresholds;
    private final int widest;

    /**
     * Filters that read the same patches.
     *
     * @param terms the channels whose sum is the line: twice the channel, plus 1 if it is subtracted
     * @param changes whether the line is replaced by its changes from step to step
     * @param pastEnds whether patches also reach past the ends, which tells where they lie
     * @param relative whether the line is scaled to its own spread, so that its strength does not count
     * @param masks for each filter, the taps that it weighs by 2
     */
    @SuppressWarnings("ArrayRecordComponent")
    private record Group(int[] terms, boolean changes, int dilation, boolean pastEnds, boolean relative, int[] masks) {
        boolean hasLineOf(Group other) {
            return changes == other.changes && Arrays.equals(terms, other.terms);
        }
    }

    private interface FilterVisitor {
        void visit(Patches patches, int mask, int filter);
    }

    private LocalShapes(double[] spreads, List<Group> groups, float[] thresholds) {
        this.spreads = spreads;
        this.groups = groups;
        this.thresholds = thresholds;
        this.widest = groups.stream().mapToInt(Group::dilation).max().orElse(1);
    }

    /** About {@code count} features for series like these. */
    public static LocalShapes fit(List<double[][]> all, int count, long seed) {
        return fit(all, count, false, seed);
    }

    /** With {@code bands}, the channels are those of a spectrogram: neighbours are added up, and changes not taken. */
    static LocalShapes fit(List<double[][]> all, int count, boolean bands, long seed) {
        SeededRandom random = new SeededRandom(seed, KIND.hashCode());
        int channels = all.get(0).length;
        int filters = channels == 1 ? FILTERS_FOR_ONE_CHANNEL : FILTERS_FOR_MORE;
        int groupsEach = Math.max(1, count / Patches.THRESHOLDS / filters / (bands ? 1 : 2));
        double widest = Math.max(1, Math.min(WIDEST_DILATION, (Signals.usualLength(all) - 1.0) / (Patches.TAPS - 1)));
        int[] masks = MASKS.clone();
        List<Group> groups = new ArrayList<>();
        for (int index = 0; index < groupsEach * (bands ? 1 : 2); index++) {
            double scale = (index % groupsEach + random.nextDouble()) / groupsEach;
            random.shuffle(masks);
            groups.add(new Group(
                    drawTerms(channels, bands, random),
                    index >= groupsEach,
                    Math.min(WIDEST_DILATION, (int) StrictMath.pow(widest + 1, scale)),
                    index % 2 == 0,
                    !bands && index / 2 % 2 == 0,
                    Arrays.copyOf(masks, filters)));
        }
        LocalShapes shapes = new LocalShapes(
                Signals.channelSpreads(all), groups, new float[groups.size() * filters * Patches.THRESHOLDS]);
        shapes.drawThresholds(all, random);
        return shapes;
    }

    private static int[] drawTerms(int channels, boolean neighbours, SeededRandom random) {
        int[] order = IntStream.range(0, channels).toArray();
        random.shuffle(order);
        int count = (int) StrictMath.pow(Math.min(channels, MOST_CHANNELS_MIXED) + 1, random.nextDouble());
        int[] terms = new int[Math.min(count, channels)];
        for (int term = 0; term < terms.length; term++) {
            terms[term] = neighbours
                    ? 2 * (Math.min(order[0], channels - terms.length) + term)
                    : 2 * order[term] + (term == 0 ? 0 : random.nextInt(2));
        }
        return terms;
    }

    /** One threshold from each third of a filter's responses. */
    private void drawThresholds(List<double[][]> all, SeededRandom random) {
        double[][] responses = new double[thresholds.length / Patches.THRESHOLDS][RESPONSES];
        int[] order = IntStream.range(0, all.size()).toArray();
        random.shuffle(order);
        for (int turn = 0; turn < RESPONSES; turn++) {
            int slot = turn;
            forEachFilter(
                    all.get(order[turn % order.length]),
                    (patches, mask, filter) ->
                            responses[filter][slot] = patches.response(mask, random.nextInt(patches.size())));
        }
        int third = RESPONSES / Patches.THRESHOLDS;
        for (double[] some : responses) {
            Arrays.sort(some);
        }
        for (int at = 0; at < thresholds.length; at++) {
            int rank = at % Patches.THRESHOLDS * third + random.nextInt(third);
            thresholds[at] = ShortFloats.round(Signals.coarse(responses[at / Patches.THRESHOLDS][rank]));
        }
    }

    @Override
    public float[] of(double[][] series) {
        float[] shares = new float[count()];
        forEachFilter(
                series,
                (patches, mask, filter) -> patches.shares(mask, thresholds, Patches.THRESHOLDS * filter, shares));
        return shares;
    }

    private void forEachFilter(double[][] series, FilterVisitor visitor) {
        double[] line = new double[series[0].length];
        Patches patches = new Patches(line.length, widest);
        int filter = 0;
        for (int index = 0; index < groups.size(); index++) {
            Group group = groups.get(index);
            if (index == 0 || !group.hasLineOf(groups.get(index - 1))) {
                patches.load(line, fillLine(series, group, line));
            }
            patches.take(group.dilation, group.pastEnds, group.relative);
            for (int mask : group.masks) {
                visitor.visit(patches, mask, filter++);
            }
        }
    }

    /** Returns the line's length. */
    private int fillLine(double[][] series, Group group, double[] line) {
        Arrays.fill(line, 0);
        for (int term : group.terms) {
            double weight = (term % 2 == 0 ? 1 : -1) / spreads[term / 2];
            double[] channel = series[term / 2];
            for (int step = 0; step < line.length; step++) {
                line[step] += weight * channel[step];
            }
        }
        if (!group.changes || line.length == 1) {
            return line.length;
        }
        for (int step = 0; step < line.length - 1; step++) {
            line[step] = line[step + 1] - line[step];
        }
        return line.length - 1;
    }

    @Override
    public int channels() {
        return spreads.length;
    }

    @Override
    public int count() {
        return thresholds.length;
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        out.writeDoubles(spreads);
        out.writeNumber(groups.size());
        for (Group group : groups) {
            out.writePacked(group.terms);
            out.writeBoolean(group.changes);
            out.writeNumber(group.dilation);
            out.writeBoolean(group.pastEnds);
            out.writeBoolean(group.relative);
            out.writePacked(group.masks);
        }
        ShortFloats.write(thresholds, out);
    }

    static LocalShapes read(ModelInput in) {
        double[] spreads = Signals.readSpreads(in);
        List<Group> groups = new ArrayList<>();
        long filters = 0;
        for (int left = in.readCount(5); left > 0; left--) {
            Group group = new Group(
                    in.readPacked(),
                    in.readBoolean(),
                    in.readInt(WIDEST_DILATION),
                    in.readBoolean(),
                    in.readBoolean(),
                    in.readPacked());
            ModelInput.require(
                    group.terms.length <= MOST_CHANNELS_MIXED
                            && IntStream.of(group.terms).allMatch(term -> term / 2 < spreads.length)
                            && group.masks.length > 0
                            && IntStream.of(group.masks).allMatch(mask -> Arrays.binarySearch(MASKS, mask) >= 0),
                    "a filter of local shapes is out of range");
            groups.add(group);
            filters += group.masks.length;
        }
        return new LocalShapes(spreads, groups, ShortFloats.read(in, filters * Patches.THRESHOLDS));
    }

    @Override
    public String toString() {
        return count() + " local shapes";
    }
}
