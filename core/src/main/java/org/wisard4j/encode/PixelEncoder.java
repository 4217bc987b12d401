package org.wisard4j.encode;

import java.util.ArrayList;
import java.util.List;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.kernel.Blur;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;

/** Encodes an image column: each bit tests a pixel against a constant, or against another pixel. */
public final class PixelEncoder implements Encoder {
    /** Its name in a model file. */
    static final String KIND = "pixels";

    private static final int PLANES = Byte.SIZE;

    /** Small enough to keep all threads busy, and large enough to hide the cost of handing out a task. */
    private static final int TESTS_PER_TASK = 64;

    private final Shape shape;
    private final List<Test> tests;
    private final boolean onlyBits;
    private final int blur;

    /**
     * A bit that is set when {@code image[pixel] > image[other] + margin}. Each channel of a pixel has its own index.
     *
     * @param other a pixel, or {@link #NONE} to test against the margin alone
     * @param margin from -1 to 255
     */
    public record Test(int pixel, int other, int margin) {
        /** In place of the other pixel: there is none. */
        public static final int NONE = -1;

        /** A bit that is set when the pixel is above {@code threshold}. */
        public static Test above(int pixel, double threshold) {
            return new Test(pixel, NONE, (int) Math.max(-1, Math.min(255, Math.floor(threshold))));
        }
    }

    /**
     * An encoder with a bit for each test.
     *
     * @throws IllegalArgumentException if a test does not suit images of this shape
     */
    public PixelEncoder(Shape shape, List<Test> tests) {
        this(shape, tests, false);
    }

    /** With {@code onlyBits}, a pixel other than 0 or 1 is refused. */
    PixelEncoder(Shape shape, List<Test> tests, boolean onlyBits) {
        this(shape, tests, onlyBits, 0);
    }

    private PixelEncoder(Shape shape, List<Test> tests, boolean onlyBits, int blur) {
        if (blur < 0 || blur > Blur.MAX_RADIUS) {
            throw new IllegalArgumentException("a blur reaches 0 to " + Blur.MAX_RADIUS + " pixels, not " + blur);
        }
        int size = shape.size();
        for (Test test : tests) {
            if (test.pixel < 0
                    || test.other < Test.NONE
                    || Math.max(test.pixel, test.other) >= size
                    || test.margin < -1
                    || test.margin > 255) {
                throw new IllegalArgumentException(test + " does not suit " + shape + " images");
            }
        }
        this.shape = shape;
        this.tests = List.copyOf(tests);
        this.onlyBits = onlyBits;
        this.blur = blur;
    }

    /** The same tests, made after a {@link Blur} of this radius. */
    public PixelEncoder blurred(int radius) {
        return new PixelEncoder(shape, tests, onlyBits, radius);
    }

    /** The images as digits of base 256, the form in which 64 of them are tested at once. */
    public static BitMatrix planes(ImageColumn images) {
        return BitMatrix.ofFlat(images.pixels(), images.shape().size(), BitMatrix.MAX_BASE);
    }

    /** The shape of the images that it reads. */
    public Shape shape() {
        return shape;
    }

    /** The radius of the blur that comes before the tests; 0 for none. */
    public int blur() {
        return blur;
    }

    /** What each position tests. */
    public List<Test> tests() {
        return tests;
    }

    @Override
    public int columns() {
        return 1;
    }

    @Override
    public int width() {
        return tests.size();
    }

    @Override
    public int columnOf(int position) {
        return 0;
    }

    @Override
    public void encode(Table values, BitMatrix.Builder out, int firstPosition, int threads) {
        ImageColumn images = Encoders.column(values, 0, ImageColumn.class);
        if (!images.shape().equals(shape)) {
            throw new WisardException("the images are " + images.shape() + ", but the model takes " + shape);
        }
        for (int i = 0; onlyBits && i < images.pixels().length; i++) {
            if ((images.pixels()[i] & ~1) != 0) {
                throw values.error(i / shape.size(), 0, Digits.notADigit(images.pixels()[i] & 0xFF, 2));
            }
        }
        encode(planes(Blur.of(images, blur)), out, firstPosition, threads);
    }

    /** Encodes images that any {@link Blur} and {@link #planes} have prepared, which saves those steps when they are encoded many times. */
    public BitMatrix encodePlanes(BitMatrix planes, int threads) {
        BitMatrix.Builder out = BitMatrix.builder(planes.rows(), width(), 2);
        encode(planes, out, 0, threads);
        return out.build();
    }

    void encode(BitMatrix planes, BitMatrix.Builder out, int firstPosition, int threads) {
        int tasks = (width() + TESTS_PER_TASK - 1) / TESTS_PER_TASK;
        Workers.forEach(Workers.worthwhile(threads, (long) planes.blocks() * width()), tasks, task -> {
            for (int i = task * TESTS_PER_TASK; i < Math.min(width(), (task + 1) * TESTS_PER_TASK); i++) {
                encode(tests.get(i), planes, out, firstPosition + i);
            }
        });
    }

    private static void encode(Test test, BitMatrix planes, BitMatrix.Builder out, int position) {
        for (int block = 0; block < planes.blocks(); block++) {
            out.setWord(position, block, passes(test, planes, block));
        }
    }

    /** The test for 64 images: a ripple adder for the margin and a comparator, from the lowest plane up. */
    private static long passes(Test test, BitMatrix planes, int block) {
        int margin = Math.max(0, test.margin);
        long hasOther = ~(test.other >> 31);
        int otherLine = Math.max(0, test.other) * PLANES;
        // A margin of -1 is "at least", so equal values start out as greater.
        long greater = test.margin >> 31;
        long carry = 0;
        for (int plane = 0; plane < PLANES; plane++) {
            long own = planes.word(test.pixel * PLANES + plane, block);
            long other = planes.word(otherLine + plane, block) & hasOther;
            long added = -(margin >>> plane & 1);
            long differs = own ^ other ^ added ^ carry;
            carry = (other & added) | (carry & (other ^ added));
            greater = (own & differs) | (greater & ~differs);
        }
        return greater & ~carry;
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        out.writeNumber(shape.height());
        out.writeNumber(shape.width());
        out.writeNumber(shape.channels());
        out.writeNumber(2L * blur + (onlyBits ? 1 : 0));
        out.writePacked(tests.stream().mapToInt(Test::pixel).toArray());
        out.writePacked(tests.stream().mapToInt(test -> test.other + 1).toArray());
        out.writePacked(tests.stream().mapToInt(test -> test.margin + 1).toArray());
    }

    /** For the library itself: reads its part of a model file. */
    static PixelEncoder read(ModelInput in) {
        int most = BitMatrix.MAX_WIDTH;
        Shape shape = new Shape(in.readInt(most), in.readInt(most), in.readInt(most));
        int flags = in.readInt(2 * Blur.MAX_RADIUS + 1);
        int[] pixels = in.readPacked();
        int[] others = in.readPacked();
        int[] margins = in.readPacked();
        ModelInput.require(others.length == pixels.length && margins.length == pixels.length, "a pixel test is cut");
        List<Test> tests = new ArrayList<>();
        for (int i = 0; i < pixels.length; i++) {
            tests.add(new Test(pixels[i], others[i] - 1, margins[i] - 1));
        }
        return new PixelEncoder(shape, tests, flags % 2 == 1, flags / 2);
    }

    @Override
    public String toString() {
        boolean compares = tests.stream().anyMatch(test -> test.other != Test.NONE);
        return onlyBits
                ? "bits"
                : "pixel thresholds" + (compares ? " and comparisons" : "")
                        + (blur > 0 ? ", after a blur of radius " + blur : "");
    }
}
