package org.wisard4j.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.model.lookup.BitTests;
import org.wisard4j.model.lookup.BitTests.PixelTest;
import org.wisard4j.model.lookup.BitTests.Probe;
import org.wisard4j.model.lookup.BitTests.Thresholds;
import org.wisard4j.model.lookup.LookupNetwork;

/**
 * The part of a C header that turns a row into bits: a type {@code $_row}, {@code $_load} to fill one, and {@code
 * $_bit} to read it. Tests that nothing reads are left out, and the others move up.
 */
final class CEncoder {
    private final Inputs inputs;
    private final LookupNetwork network;
    private final CTables out;
    private final BitSet kept;
    private final int[] moved;
    private final List<BitTests> parts = new ArrayList<>();

    CEncoder(Inputs inputs, CTables out) {
        this.inputs = inputs;
        this.network = inputs.network;
        this.out = out;
        this.kept = network.positionsRead();
        // Offsets count positions, so none may go where there are any.
        if (!Arrays.equals(network.lookups().offsets(), new int[1])) {
            kept.set(0, network.width());
        }
        int first = 0;
        for (BitTests tests : network.tests()) {
            BitSet read = kept.get(first, first + tests.width());
            if (tests instanceof Thresholds levels && !read.isEmpty()) {
                parts.add(only(levels, read));
                kept.set(first + levels.thresholds().length, first + tests.width());
            } else if (tests instanceof BitTests.Pixels pixels) {
                parts.add(new BitTests.Pixels(
                        pixels.image(), read.stream().mapToObj(pixels::test).toList(), pixels.blur()));
            } else if (!read.isEmpty()) {
                parts.add(tests);
                kept.set(first, first + tests.width());
            }
            first += tests.width();
        }
        this.moved = CTables.starts(IntStream.range(0, first).map(position -> kept.get(position) ? 1 : 0))
                .toArray();
    }

    private static Thresholds only(Thresholds levels, BitSet read) {
        return new Thresholds(
                levels.quantity(),
                read.get(0, levels.thresholds().length).stream()
                        .mapToDouble(i -> levels.thresholds()[i])
                        .toArray(),
                levels.missingLevel() == Thresholds.NEVER_MISSING
                        ? Thresholds.NEVER_MISSING
                        : read.get(0, levels.missingLevel()).cardinality());
    }

    /** Where a position of the network lies in the header. */
    int position(int original) {
        return moved[original];
    }

    /** The RAM that a {@code $_row} takes. */
    int rowBytes() {
        return network.readsImage() ? Integer.BYTES : (kept.cardinality() + 7) / 8;
    }

    /** Whether the code adds and multiplies in floating point, which a chip without it does by library routines. */
    boolean calculates() {
        return parts.stream().anyMatch(part -> part instanceof BitTests.OfQuantity number && number.needsArithmetic());
    }

    void write() {
        out.define("BITS", kept.cardinality());
        if (network.readsImage()) {
            writeImage((BitTests.OfImage) parts.get(0));
        } else {
            new CColumns(inputs, parts, out).write();
        }
    }

    private void writeImage(BitTests.OfImage tests) {
        out.define("HIGH", tests.image().high());
        out.define("WIDE", tests.image().wide());
        out.define("CHANNELS", tests.image().channels());
        out.define("BLUR", tests.blur());
        out.source.piece("image.c");
        if (tests instanceof BitTests.Grid grid) {
            out.define("STRIDE", grid.stride());
            out.define("POINTS", grid.points());
            out.define("POINTS_WIDE", grid.wide());
            out.numbers("channel", grid.probes(), Probe::channel);
            out.numbers("other_channel", grid.probes(), Probe::otherChannel);
            out.numbers("down", grid.probes(), Probe::down);
            out.numbers("right", grid.probes(), Probe::right);
            out.numbers("margin", grid.probes(), Probe::margin);
            out.source.piece("grid.c");
        } else {
            List<PixelTest> listed = ((BitTests.Pixels) tests).tests();
            out.numbers("tested", listed, PixelTest::pixel);
            out.numbers("other", listed, PixelTest::other);
            out.numbers("margin", listed, PixelTest::margin);
            out.source.piece("pixels.c");
        }
    }
}
