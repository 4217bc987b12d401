package org.wisard4j.model.lookup;

import java.util.List;

/** A run of bits, each the result of a simple test on a row's values. A missing value is NaN. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface BitTests {
    /** How many bits it makes. */
    int width();

    /**
     * A bit for each threshold that a quantity is above, then perhaps one that is set if the quantity is missing.
     *
     * @param missingLevel how many thresholds a missing quantity passes; {@link #NEVER_MISSING} if it has no bit
     */
    record Thresholds(@Override Quantity quantity, @Override double[] thresholds, int missingLevel)
            implements OfQuantity {
        /** See {@link #missingLevel}. */
        public static final int NEVER_MISSING = -1;

        @Override
        public int width() {
            return thresholds.length + (missingLevel == NEVER_MISSING ? 0 : 1);
        }
    }

    /**
     * Binary digits of a quantity's level, which from {@code low} to {@code high} is how many thresholds it is above.
     * At a distance {@code d} outside, the level is {@code span / (span + d)} of the most that its digits can hold, and
     * the digit above those tells the side. A missing quantity has the middle level.
     *
     * @param tests for each bit, {@link #UNUSUAL}, {@link #MISSING}, or the value of the digit that it takes plus a
     *     smaller number that is first added to the level
     */
    record LevelDigits(
            @Override Quantity quantity, @Override double[] thresholds, double low, double high, int[] tests)
            implements OfQuantity {
        /** The test that is set for a quantity that is missing or out of range. */
        public static final int UNUSUAL = 0;

        /** The test that is set for a missing quantity. */
        public static final int MISSING = 512;

        @Override
        public int width() {
            return tests.length;
        }
    }

    /** Tests on one number. */
    sealed interface OfQuantity extends BitTests {
        /** The number. */
        Quantity quantity();

        /** What it is compared with; these do not fall. */
        double[] thresholds();

        /** Whether its bits take more than comparisons of an input with constants. */
        default boolean needsArithmetic() {
            return this instanceof LevelDigits || quantity() instanceof Sum;
        }
    }

    /** A number that a row gives. */
    sealed interface Quantity {}

    /** One column's number. */
    record Value(int column) implements Quantity {}

    /**
     * The sum, in this order, of each column's weight times its value.
     *
     * @param centred whether each value is first less its base, and 0 if that is not finite; otherwise its base stands
     *     in for it when it is missing
     */
    record Sum(int[] columns, double[] weights, double[] bases, boolean centred) implements Quantity {}

    /**
     * A bit for each name, set when the column holds that name's place in the list. The place after the last name, which
     * has the last bit, stands for a missing value.
     */
    record Categories(int column, List<String> names) implements BitTests {
        @Override
        public int width() {
            return names.size() + 1;
        }
    }

    /**
     * The binary digits of a column's number, which is so many bits of a hash of the category's name. One more bit, the
     * highest, stands alone for a missing value.
     *
     * @param exact whether the name is hashed as it is, and not in its loose form
     */
    record HashedCategories(int column, int bits, boolean exact) implements BitTests {
        @Override
        public int width() {
            return bits + 1;
        }
    }

    /** The size of an image, whose values run line by line, pixel by pixel and channel by channel. */
    record Image(int high, int wide, int channels) {
        /** How many values it has. */
        public int size() {
            return high * wide * channels;
        }
    }

    /** Set when {@code image[pixel] > image[other] + margin}, where an {@code other} below 0 reads as 0. */
    record PixelTest(int pixel, int other, int margin) {}

    /** Tests on the pixels of an image. */
    sealed interface OfImage extends BitTests {
        /** The images that it reads. */
        Image image();

        /** The test of one bit. */
        PixelTest test(int position);

        /** Before the tests, each pixel becomes the rounded mean within this many pixels: along lines, then across. */
        default int blur() {
            return 0;
        }
    }

    /** Any tests, listed. */
    record Pixels(
            @Override Image image,
            List<PixelTest> tests,
            @Override int blur) implements OfImage {
        @Override
        public int width() {
            return tests.size();
        }

        @Override
        public PixelTest test(int position) {
            return tests.get(position);
        }
    }

    /** A test of one channel against {@code otherChannel} of a pixel so far away; against 0 if there is no such value. */
    record Probe(int channel, int otherChannel, int down, int right, int margin) {}

    /** Each probe in turn, at every {@code stride}th pixel of every {@code stride}th line. */
    record Grid(@Override Image image, int stride, List<Probe> probes) implements OfImage {
        /** How many points a line has. */
        public int wide() {
            return (image.wide - 1) / stride + 1;
        }

        /** How many points there are. */
        public int points() {
            return ((image.high - 1) / stride + 1) * wide();
        }

        @Override
        public int width() {
            return probes.size() * points();
        }

        @Override
        public PixelTest test(int position) {
            Probe probe = probes.get(position / points());
            int y = position % points() / wide() * stride;
            int x = position % wide() * stride;
            return new PixelTest(
                    index(y, x, probe.channel),
                    index(y + probe.down, x + probe.right, probe.otherChannel),
                    probe.margin);
        }

        private int index(int y, int x, int channel) {
            boolean exists = channel >= 0 && y >= 0 && y < image.high && x >= 0 && x < image.wide;
            return exists ? (y * image.wide + x) * image.channels + channel : -1;
        }
    }

    /**
     * Bits that no simple test gives, such as those of free text. A model that reads one of them cannot be exported.
     *
     * @param encoding how they are made, in a few words
     */
    record Opaque(int column, @Override int width, String encoding) implements BitTests {}
}
