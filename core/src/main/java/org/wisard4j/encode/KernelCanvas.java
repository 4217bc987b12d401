package org.wisard4j.encode;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntConsumer;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.CanvasOptions.Motion;
import org.wisard4j.encode.kernel.CanvasSpace;
import org.wisard4j.encode.kernel.NearestKernels;
import org.wisard4j.encode.series.Signals;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.SeriesColumn;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;

/**
 * Turns a sequence of points, of any length, into a row: each point is standardised, passed through tanh, and switches
 * on the kernels nearest to it.
 *
 * <pre>{@code
 * KernelCanvas canvas = KernelCanvas.withKernels(256).build(2);
 * byte[] row = canvas.transform(new double[][] {{0, 0}, {1, 2}, {3, 3}});
 * }</pre>
 *
 * <p>A missing value adds to no distance. A sequence with no values sets no bit, and every other sets some.
 */
public final class KernelCanvas implements Encoder {
    /** The most kernels that a canvas may have. */
    public static final int MAX_KERNELS = 1 << 16;

    /** The most values that a point may have. */
    public static final int MAX_CHANNELS = 1 << 14;

    static final String KIND = "canvas";

    private static final int MAX_BITS = 1024;
    private static final int MAX_COORDINATES = 1 << 26;

    private final CanvasSpace space;

    /** By dimension, then by kernel. */
    private final int[][] kernels;

    private final int active;
    private final int bitsPerKernel;

    KernelCanvas(CanvasSpace space, int[][] kernels, int active, int bitsPerKernel) {
        this.space = space;
        this.kernels = kernels;
        this.active = active;
        this.bitsPerKernel = checkBits(bitsPerKernel);
    }

    /** The options for a canvas with this many kernels. */
    public static CanvasOptions withKernels(int kernels) {
        return new CanvasOptions(kernels);
    }

    static int checkBits(int bits) {
        if (bits < 1 || bits > MAX_BITS) {
            throw new IllegalArgumentException("a kernel has 1 to " + MAX_BITS + " bits, not " + bits);
        }
        return bits;
    }

    static void checkSize(int kernels, CanvasSpace space) {
        if ((long) kernels * space.dimensions() > MAX_COORDINATES) {
            throw new IllegalArgumentException(kernels + " kernels of " + space.dimensions()
                    + " dimensions pass the limit of " + MAX_COORDINATES + " coordinates");
        }
    }

    /** How many channels a sequence must have. */
    public int channels() {
        return space.channels;
    }

    /** A copy of the kernels: for each, its channels, then their motion and time if it has them. */
    public double[][] kernels() {
        double[][] points = new double[kernels[0].length][kernels.length];
        for (int kernel = 0; kernel < points.length; kernel++) {
            for (int dimension = 0; dimension < kernels.length; dimension++) {
                points[kernel][dimension] = (double) kernels[dimension][kernel] / space.unit;
            }
        }
        return points;
    }

    /**
     * The row for one sequence, indexed by step, then by channel.
     *
     * @throws WisardException if a point has another number of values
     */
    public byte[] transform(double[][] points) {
        double[][] sequence = new double[space.channels][points.length];
        for (int step = 0; step < points.length; step++) {
            if (points[step].length != space.channels) {
                throw new WisardException("point " + (step + 1) + " has " + points[step].length
                        + " values, but the canvas takes " + space.channels);
            }
            for (int channel = 0; channel < sequence.length; channel++) {
                sequence[channel][step] = points[step][channel];
            }
        }
        NearestKernels nearest = new NearestKernels(kernels, active);
        paint(checked(tableOf(List.<double[][]>of(sequence)), 0, space.channels), nearest);
        byte[] row = new byte[width()];
        for (int kernel = 0; kernel < nearest.states.length; kernel++) {
            Arrays.fill(
                    row, kernel * bitsPerKernel, (kernel + 1) * bitsPerKernel, (byte) (nearest.states[kernel] >>> 31));
        }
        return row;
    }

    /** The rows for sequences that are each indexed by channel, then by step. */
    public BitMatrix encode(List<double[][]> sequences) {
        return encode(tableOf(sequences));
    }

    static Table tableOf(List<double[][]> sequences) {
        int channels = sequences.isEmpty() ? 0 : sequences.get(0).length;
        return Table.builder()
                .add(new Field("series", ColumnType.SERIES, new Shape(0, 0, channels)), new SeriesColumn(sequences))
                .build();
    }

    /** One row's sequence, once it is sure that a canvas for this many channels can read it. */
    static double[][] checked(Table series, int row, int channels) {
        Encoders.column(series, 0, SeriesColumn.class);
        return Signals.checked(series, row, channels);
    }

    private void paint(double[][] sequence, NearestKernels nearest) {
        int[][] points = space.place(sequence);
        for (int step = 0; step < sequence[0].length; step++) {
            if (space.isPresent(points, step)) {
                nearest.paint(points, step);
            }
        }
    }

    @Override
    public void encode(Table values, BitMatrix.Builder out, int firstPosition, int threads) {
        SeriesColumn column = Encoders.column(values, 0, SeriesColumn.class);
        Workers.forEachWithState(threads, BitMatrix.blocksFor(values.rows()), () -> {
            NearestKernels nearest = new NearestKernels(kernels, active);
            return (IntConsumer) block -> {
                long[] words = new long[nearest.states.length];
                int from = block * BitMatrix.BLOCK;
                for (int row = from; row < Math.min(values.rows(), from + BitMatrix.BLOCK); row++) {
                    nearest.clear();
                    if (!column.isMissing(row)) {
                        paint(checked(values, row, space.channels), nearest);
                    }
                    for (int kernel = 0; kernel < words.length; kernel++) {
                        words[kernel] |= (long) (nearest.states[kernel] >>> 31) << row;
                    }
                }
                for (int bit = 0; bit < width(); bit++) {
                    out.setWord(firstPosition + bit, block, words[bit / bitsPerKernel]);
                }
            };
        });
    }

    @Override
    public int columns() {
        return 1;
    }

    @Override
    public int width() {
        return kernels[0].length * bitsPerKernel;
    }

    @Override
    public int columnOf(int position) {
        return 0;
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        space.write(out);
        for (int[] dimension : kernels) {
            out.writePacked(Arrays.stream(dimension).map(at -> at + space.unit).toArray());
        }
        out.writeNumber(active);
        out.writeNumber(bitsPerKernel);
    }

    /** For the library itself: reads its part of a model file. */
    public static KernelCanvas read(ModelInput in) {
        CanvasSpace space = CanvasSpace.read(in);
        int[][] kernels = new int[space.dimensions()][];
        for (int dimension = 0; dimension < kernels.length; dimension++) {
            kernels[dimension] =
                    Arrays.stream(in.readPacked()).map(at -> at - space.unit).toArray();
            ModelInput.require(
                    kernels[dimension].length == kernels[0].length
                            && Arrays.stream(kernels[dimension]).allMatch(at -> at <= space.unit),
                    "a kernel is out of range");
        }
        int active = in.readInt(kernels[0].length);
        ModelInput.require(active > 0 && kernels[0].length <= MAX_KERNELS, "a canvas has the wrong size");
        return new KernelCanvas(space, kernels, active, in.readInt(MAX_BITS));
    }

    @Override
    public String toString() {
        return "a canvas of " + kernels[0].length + " kernels (" + active + " a point"
                + (space.isFitted() ? ", global" : "")
                + (space.motion == Motion.NONE ? "" : ", " + space.motion.name().toLowerCase(Locale.ROOT))
                + (space.time ? ", time)" : ")");
    }
}
