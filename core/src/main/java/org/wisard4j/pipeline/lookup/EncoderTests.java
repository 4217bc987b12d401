package org.wisard4j.pipeline.lookup;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.encode.Concatenation;
import org.wisard4j.encode.Digits;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.HashedCategory;
import org.wisard4j.encode.OneHot;
import org.wisard4j.encode.PixelEncoder;
import org.wisard4j.encode.PixelGrid;
import org.wisard4j.encode.ShiftedGrids;
import org.wisard4j.encode.Slants;
import org.wisard4j.encode.Thermometer;
import org.wisard4j.encode.kernel.Axis;
import org.wisard4j.encode.kernel.ColumnSum;
import org.wisard4j.model.lookup.BitTests;
import org.wisard4j.model.lookup.BitTests.Thresholds;
import org.wisard4j.table.Shape;

/** Describes encoders as {@link BitTests}. */
public final class EncoderTests {
    private EncoderTests() {}

    /** The tests that give an encoder's bits, in order. An encoder that has no simple ones is opaque. */
    public static List<BitTests> of(Encoder encoder) {
        List<BitTests> tests = new ArrayList<>();
        add(encoder, IntStream.range(0, encoder.columns()).boxed().toList(), tests);
        return tests;
    }

    /** With the places in the table of the columns that the encoder reads. */
    private static void add(Encoder encoder, List<Integer> columns, List<BitTests> tests) {
        if (encoder instanceof Concatenation joined) {
            joined.parts().forEach(part -> add(part.encoder(), part.columns(), tests));
        } else if (encoder instanceof Thermometer levels) {
            for (int i = 0; i < columns.size(); i++) {
                tests.add(thresholds(new BitTests.Value(columns.get(i)), levels, i));
            }
        } else if (encoder instanceof Slants slants) {
            for (int i = 0; i < slants.levels().columns(); i++) {
                tests.add(thresholds(placed(slants.sum(i), columns), slants.levels(), i));
            }
        } else if (encoder instanceof ShiftedGrids grids) {
            grids.axes().forEach(axis -> tests.add(levelDigits(axis, columns)));
        } else if (encoder instanceof HashedCategory hashed) {
            tests.add(new BitTests.HashedCategories(columns.get(0), hashed.width() - 1, hashed.isExact()));
        } else if (encoder instanceof Digits digits && digits.base() == 2) {
            columns.forEach(column ->
                    tests.add(new Thresholds(new BitTests.Value(column), new double[1], Thresholds.NEVER_MISSING)));
        } else if (encoder instanceof OneHot categories) {
            tests.add(new BitTests.Categories(columns.get(0), categories.categories()));
        } else if (encoder instanceof PixelEncoder pixels) {
            tests.add(listed(pixels));
        } else if (encoder instanceof PixelGrid grid) {
            tests.add(grid(grid));
        } else {
            tests.add(new BitTests.Opaque(columns.get(0), encoder.width(), encoder.toString()));
        }
    }

    private static Thresholds thresholds(BitTests.Quantity quantity, Thermometer levels, int column) {
        return new Thresholds(
                quantity, levels.thresholds(column), levels.missingLevel(column).orElse(Thresholds.NEVER_MISSING));
    }

    private static BitTests.Sum placed(BitTests.Sum sum, List<Integer> columns) {
        return new BitTests.Sum(
                Arrays.stream(sum.columns()).map(columns::get).toArray(), sum.weights(), sum.bases(), sum.centred());
    }

    /** An axis names a test by its digit and where it flips, whose bits are the opposite of what is added. */
    private static BitTests levelDigits(Axis axis, List<Integer> columns) {
        ColumnSum sum = axis.sum();
        return new BitTests.LevelDigits(
                sum.isOneColumn()
                        ? new BitTests.Value(columns.get(sum.columns()[0]))
                        : placed(new BitTests.Sum(sum.columns(), sum.weights(), sum.standIns(), false), columns),
                axis.scale().thresholds(),
                axis.scale().low(),
                axis.scale().high(),
                Arrays.stream(axis.tests())
                        .map(test -> switch (test) {
                            case Axis.UNUSUAL -> BitTests.LevelDigits.UNUSUAL;
                            case Axis.MISSING -> BitTests.LevelDigits.MISSING;
                            default -> test ^ (Integer.highestOneBit(test) - 1);
                        })
                        .toArray());
    }

    private static BitTests listed(PixelEncoder pixels) {
        return new BitTests.Pixels(
                image(pixels.shape()),
                pixels.tests().stream()
                        .map(test -> new BitTests.PixelTest(test.pixel(), test.other(), test.margin()))
                        .toList(),
                pixels.blur());
    }

    private static BitTests grid(PixelGrid grid) {
        return new BitTests.Grid(
                image(grid.expanded().shape()),
                grid.stride(),
                IntStream.range(0, grid.probes())
                        .mapToObj(grid::probe)
                        .map(probe -> new BitTests.Probe(
                                probe.channel(), probe.otherChannel(), probe.down(), probe.right(), probe.margin()))
                        .toList());
    }

    private static BitTests.Image image(Shape shape) {
        return new BitTests.Image(shape.height(), shape.width(), shape.channels());
    }
}
