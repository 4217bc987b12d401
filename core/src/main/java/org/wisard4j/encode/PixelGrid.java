package org.wisard4j.encode;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;

/**
 * A {@link PixelEncoder} that repeats a few tests at every point of a grid, and so takes little room in a file. Bits
 * run probe by probe, then line by line: adding 1 to a position moves its test one point to the right.
 */
public final class PixelGrid implements Encoder {
    static final String KIND = "pixel-grid";
    private static final int MAX_WIDTH = 1 << 20;
    private static final int FIELDS = 5;

    private final int stride;
    private final List<Probe> probes;
    private final PixelEncoder expanded;

    /**
     * A bit that is set when a channel is above another value by more than {@code margin}. That value is a channel of
     * the pixel which lies so far {@code down} and {@code right}; it is 0 outside the image, and for no channel.
     *
     * @param otherChannel a channel, or {@link PixelEncoder.Test#NONE}
     */
    public record Probe(int channel, int otherChannel, int down, int right, int margin) {}

    /**
     * A grid with a point at every {@code stride}th pixel of every {@code stride}th line.
     *
     * @throws IllegalArgumentException if the stride or a probe does not suit images of this shape
     */
    public PixelGrid(Shape shape, int stride, List<Probe> probes) {
        this.stride = stride;
        this.probes = List.copyOf(probes);
        if (stride < 1
                || shape.size() < 1
                || (long) points(shape.height()) * points(shape.width()) * probes.size() > MAX_WIDTH) {
            throw new IllegalArgumentException("a stride of " + stride + " does not suit " + shape + " images");
        }
        List<PixelEncoder.Test> tests = new ArrayList<>();
        for (Probe probe : probes) {
            for (int y = 0; y < shape.height(); y += stride) {
                for (int x = 0; x < shape.width(); x += stride) {
                    tests.add(test(shape, probe, y, x));
                }
            }
        }
        expanded = new PixelEncoder(shape, tests);
    }

    /** What a probe tests at one pixel. */
    public static PixelEncoder.Test test(Shape shape, Probe probe, int y, int x) {
        return new PixelEncoder.Test(
                index(shape, y, x, probe.channel),
                index(shape, y + probe.down, x + probe.right, probe.otherChannel),
                probe.margin);
    }

    private static int index(Shape shape, int y, int x, int channel) {
        boolean exists = channel >= 0 && y >= 0 && y < shape.height() && x >= 0 && x < shape.width();
        return exists ? (y * shape.width() + x) * shape.channels() + channel : PixelEncoder.Test.NONE;
    }

    private int points(int pixels) {
        return (pixels - 1) / stride + 1;
    }

    /** The same bits, test by test. */
    public PixelEncoder expanded() {
        return expanded;
    }

    /** How many pixels apart the grid's points are. */
    public int stride() {
        return stride;
    }

    /** How many tests are made at each point. */
    public int probes() {
        return probes.size();
    }

    /** One of the probes. */
    public Probe probe(int index) {
        return probes.get(index);
    }

    /** How many points the grid has from top to bottom. */
    public int high() {
        return points(expanded.shape().height());
    }

    /** How many points the grid has from left to right. */
    public int wide() {
        return points(expanded.shape().width());
    }

    @Override
    public int columns() {
        return 1;
    }

    @Override
    public int width() {
        return expanded.width();
    }

    @Override
    public int columnOf(int position) {
        return 0;
    }

    @Override
    public void encode(Table values, BitMatrix.Builder out, int firstPosition, int threads) {
        expanded.encode(values, out, firstPosition, threads);
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        Shape shape = expanded.shape();
        out.writeNumber(shape.height());
        out.writeNumber(shape.width());
        out.writeNumber(shape.channels());
        out.writeNumber(stride);
        out.writePacked(probes.stream()
                .flatMapToInt(probe -> IntStream.of(
                        probe.channel,
                        probe.otherChannel + 1,
                        probe.down + shape.height(),
                        probe.right + shape.width(),
                        probe.margin))
                .toArray());
    }

    static PixelGrid read(ModelInput in) {
        int most = BitMatrix.MAX_WIDTH;
        Shape shape = new Shape(in.readInt(most), in.readInt(most), in.readInt(most));
        int stride = in.readInt(most);
        int[] fields = in.readPacked();
        ModelInput.require(fields.length % FIELDS == 0, "a probe is cut");
        List<Probe> probes = new ArrayList<>();
        for (int i = 0; i < fields.length; i += FIELDS) {
            probes.add(new Probe(
                    fields[i],
                    fields[i + 1] - 1,
                    fields[i + 2] - shape.height(),
                    fields[i + 3] - shape.width(),
                    fields[i + 4]));
        }
        return new PixelGrid(shape, stride, probes);
    }

    @Override
    public String toString() {
        return expanded.toString();
    }
}
