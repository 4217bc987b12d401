package org.wisard4j.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.wisard4j.export.ExportRefusal.Remedy;
import org.wisard4j.model.lookup.BitTests;
import org.wisard4j.model.lookup.BitTests.Thresholds;
import org.wisard4j.model.lookup.LookupNetwork;
import org.wisard4j.table.text.Values;

/**
 * A network restated for inputs of a given type. A whole input holds its value times its column's scale, and each
 * threshold moves to the last input that does not pass it. So a value that the type can hold keeps its bits.
 */
final class Inputs {
    /** Scales go up to ten to this power. */
    private static final int MOST_DECIMALS = 9;

    /** How far from a round number a threshold may lie by its own rounding, as a share of its size. */
    private static final double ROUNDING = 2e-7;

    final InputType type;
    final LookupNetwork network;

    /** For each column; 1 for categories and for inputs that are not whole. */
    final double[] scales;

    /** The columns with a threshold in use that lies outside the type's range. */
    private final TreeSet<Integer> cramped = new TreeSet<>();

    /** Whether the type's range has cut a column's decimals short. */
    private boolean rounds;

    /** With a {@code scale} of 0, each column gets the least power of ten that keeps its decimals and fits. */
    Inputs(LookupNetwork original, InputType type, double scale) {
        this.type = type;
        this.scales = new double[original.columns().size()];
        Arrays.fill(scales, 1);
        BitSet read = original.positionsRead();
        List<BitTests> restated = new ArrayList<>();
        int first = 0;
        for (BitTests tests : original.tests()) {
            restated.add(restate(tests, read.get(first, first + tests.width()), scale, original));
            first += tests.width();
        }
        this.network = new LookupNetwork(original.columns(), restated, original.lookups());
    }

    private BitTests restate(BitTests tests, BitSet read, double scale, LookupNetwork original) {
        if (tests instanceof BitTests.Categories categories) {
            checkRoom(categories.width(), original.columns().get(categories.column()));
        } else if (tests instanceof BitTests.HashedCategories hashed) {
            checkRoom(Math.scalb(1.0, hashed.bits()), original.columns().get(hashed.column()));
        }
        if (tests instanceof BitTests.OfQuantity number && number.needsArithmetic()) {
            if (type.isWhole() && !read.isEmpty()) {
                throw new ExportRefusal("the model's encoder calculates in floating point", Remedy.RETRAIN);
            }
        } else if (tests instanceof Thresholds levels
                && levels.quantity() instanceof BitTests.Value value
                && type != InputType.DOUBLE) {
            double[] moved = type.isWhole()
                    ? toWhole(levels.thresholds(), read, value.column(), scale)
                    : Arrays.stream(levels.thresholds()).map(Inputs::toFloat).toArray();
            return new Thresholds(value, moved, levels.missingLevel());
        }
        return tests;
    }

    private void checkRoom(double greatestCode, String column) {
        if (greatestCode > type.greatest()) {
            throw new ExportRefusal(
                    "the codes of the categories in " + Values.quote(column) + " do not fit in " + type
                            + (type == InputType.DOUBLE ? "" : ", so choose a wider `input`"),
                    Remedy.RETRAIN);
        }
    }

    /** A float stands for the short decimal that prints it, which may lie on the other side of the threshold. */
    private static double toFloat(double threshold) {
        float nearest = (float) Math.max(-Float.MAX_VALUE, Math.min(Float.MAX_VALUE, threshold));
        boolean passes = nearest > -Float.MAX_VALUE && Double.parseDouble(Float.toString(nearest)) > threshold;
        return passes ? Math.nextDown(nearest) : nearest;
    }

    private double[] toWhole(double[] thresholds, BitSet read, int column, double given) {
        double scale = given > 0 ? given : scaleFor(thresholds);
        scales[column] = scale;
        double[] moved = new double[thresholds.length];
        for (int i = 0; i < moved.length; i++) {
            double nearest = Math.rint(thresholds[i] * scale);
            double last = nearest / scale > thresholds[i] ? nearest - 1 : nearest;
            moved[i] = Math.max(type.least() - 1.0, Math.min((double) type.greatest(), last));
            if (read.get(i) && !fits(last)) {
                cramped.add(column);
            }
        }
        return moved;
    }

    private boolean fits(double threshold) {
        return threshold >= type.least() - 1.0 && threshold <= type.greatest();
    }

    /** Thresholds lie on values or midway between two, so twice a threshold has as many decimals as the values. */
    private double scaleFor(double[] thresholds) {
        double most = Arrays.stream(thresholds).map(Math::abs).max().orElse(0);
        int decimals = -MOST_DECIMALS;
        while (decimals < MOST_DECIMALS
                && most * powerOfTen(decimals + 1) < type.greatest()
                && (decimals < 0 || !areWhole(thresholds, 2 * powerOfTen(decimals)))) {
            decimals++;
        }
        rounds |= decimals < 0 || !areWhole(thresholds, 2 * powerOfTen(decimals));
        return powerOfTen(decimals);
    }

    private static boolean areWhole(double[] numbers, double scale) {
        return Arrays.stream(numbers)
                .map(number -> Math.abs(number * scale))
                .allMatch(scaled -> Math.abs(scaled - Math.rint(scaled)) <= ROUNDING * scaled + Double.MIN_NORMAL);
    }

    private static double powerOfTen(int exponent) {
        return Double.parseDouble("1e" + exponent);
    }

    /** Whether a wider type would keep more of the values. */
    boolean isTight() {
        return rounds || !cramped.isEmpty();
    }

    /** A row of the library's values as the inputs hold it. A missing value stays NaN where the type has one. */
    double[] restate(double[] row) {
        double[] held = row.clone();
        for (int column = 0; column < row.length && type != InputType.DOUBLE && !network.readsImage(); column++) {
            double nearest = Math.rint(row[column] * scales[column]);
            double whole = Math.max((double) type.least(), Math.min((double) type.greatest(), nearest));
            held[column] = !type.isWhole() ? (float) row[column] : type.signed || !Double.isNaN(whole) ? whole : 0;
        }
        return held;
    }

    /** Whether restating a row lost nothing. */
    boolean holdExactly(double[] row, double[] held) {
        return network.readsImage()
                || IntStream.range(0, row.length).allMatch(i -> Double.compare(held[i] / scales[i], row[i]) == 0);
    }

    /** What a user must know to fill a row. */
    List<String> notes() {
        List<String> notes = new ArrayList<>();
        int[] scaled =
                IntStream.range(0, scales.length).filter(i -> scales[i] != 1).toArray();
        if (scaled.length > 0) {
            notes.add("multiply these values by their scale and round them: "
                    + some(Arrays.stream(scaled)
                            .mapToObj(i -> Values.quote(network.columns().get(i)) + " by " + Values.category(scales[i]))
                            .toList()));
        }
        if (!cramped.isEmpty()) {
            notes.add("the model tells apart values that " + type + " cannot hold, in "
                    + some(cramped.stream()
                            .map(i -> Values.quote(network.columns().get(i)))
                            .toList())
                    + "; choose a wider `input` or a smaller `scale`");
        }
        return notes;
    }

    private static String some(List<String> all) {
        return all.stream().limit(4).collect(Collectors.joining(", "))
                + (all.size() > 4 ? " and " + (all.size() - 4) + " more" : "");
    }

    /** For a comment, a line on each column: its place, its name, and how its value is given. */
    List<String> describe() {
        if (network.readsImage()) {
            BitTests.Image image = ((BitTests.OfImage) network.tests().get(0)).image();
            return List.of(image.high() + " lines of " + image.wide() + " pixels from 0 to 255, top line first"
                    + (image.channels() > 1 ? ", with a pixel's " + image.channels() + " channels together" : ""));
        }
        String[] lines = new String[scales.length];
        Arrays.setAll(
                lines,
                i -> i + " " + Source.quote(network.columns().get(i))
                        + (scales[i] == 1 ? "" : ", times " + Values.category(scales[i])));
        for (BitTests tests : network.tests()) {
            if (tests instanceof BitTests.Categories categories) {
                List<String> names = categories.names();
                lines[categories.column()] += IntStream.range(0, names.size())
                        .mapToObj(i -> i + " " + Source.quote(names.get(i)) + ", ")
                        .collect(Collectors.joining("", ": ", names.size() + " missing"));
            } else if (tests instanceof BitTests.HashedCategories hashed) {
                lines[hashed.column()] += ": a hash of the category's name, from $_category";
            }
        }
        return List.of(lines);
    }
}
