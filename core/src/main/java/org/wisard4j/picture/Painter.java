package org.wisard4j.picture;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.encode.Concatenation;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.PixelEncoder;
import org.wisard4j.encode.ShiftedGrids;
import org.wisard4j.encode.kernel.Axis;
import org.wisard4j.model.Imaging;
import org.wisard4j.model.MentalImage;
import org.wisard4j.pipeline.Pipeline;

/**
 * Turns the mental images of a pipeline into pictures, brighter where more rows had a bit set.
 *
 * <pre>{@code
 * Map<String, Picture> byClass = Painter.classesOf(pipeline);
 * }</pre>
 *
 * <p>Images come back as images. So does a table of bits, or one whose many columns make a square: a pixel for each
 * column. Any other table gets a line for each column, with a pixel for each of the column's bits.
 */
public final class Painter {
    /** A table with fewer columns than this squared is more likely square by chance than an image. */
    private static final int LEAST_SIDE_OF_AN_IMAGE = 8;

    /** Where a column's bits wrap, unless a squarer picture needs longer lines. */
    private static final int LONGEST_LINE = 64;

    private final Encoder encoder;
    private final int columnsPerLine;

    /** A painter that picks the picture's shape from the encoder. */
    public Painter(Encoder encoder) {
        int side = (int) Math.ceil(Math.sqrt(encoder.columns()));
        boolean square = side >= LEAST_SIDE_OF_AN_IMAGE && side * side == encoder.columns();
        this.encoder = encoder;
        this.columnsPerLine = square || encoder.width() == encoder.columns() ? side : 0;
    }

    /**
     * A painter for a table whose columns are the pixels of an image that is {@code width} wide.
     *
     * @throws IllegalArgumentException if the width is not from 1 to the number of columns, or the encoder reads images
     */
    public Painter(Encoder encoder, int width) {
        if (width < 1 || width > encoder.columns() || encoder instanceof PixelEncoder) {
            throw new IllegalArgumentException(
                    encoder instanceof PixelEncoder
                            ? "this model knows the width of its images; leave it out"
                            : "the width must be from 1 to the model's " + encoder.columns() + " columns, not "
                                    + width);
        }
        this.encoder = encoder;
        this.columnsPerLine = width;
    }

    /**
     * A picture for each class or cluster, in the model's order.
     *
     * @throws WisardException if the model has no mental images
     */
    public static Map<String, Picture> classesOf(Pipeline pipeline) {
        Painter painter = new Painter(pipeline.encoder());
        Map<String, Picture> pictures = new LinkedHashMap<>();
        imagesOf(pipeline).forEach((label, images) -> pictures.put(label, painter.paint(images)));
        return pictures;
    }

    /**
     * The mental images of each class or cluster. The model must be {@link Imaging}.
     *
     * @throws WisardException if it is not
     */
    public static Map<String, List<MentalImage>> imagesOf(Pipeline pipeline) {
        if (!(pipeline.model() instanceof Imaging model)) {
            throw new WisardException("a " + pipeline.model().kind() + " model has no mental images, because it keeps"
                    + " no counts of each class's rows; train a one-pass classifier for that");
        }
        return model.mentalImages().stream()
                .collect(Collectors.groupingBy(MentalImage::label, LinkedHashMap::new, Collectors.toList()));
    }

    /** One picture of all that these discriminators have learned. */
    public Picture paint(List<MentalImage> images) {
        double[] shares = new double[encoder.width()];
        long[] rows = new long[shares.length];
        for (MentalImage image : images) {
            int[] counts = image.counts();
            image.knownPositions().stream().forEach(position -> {
                shares[position] += counts[position];
                rows[position] += image.rows();
            });
        }
        Arrays.setAll(shares, position -> shares[position] / rows[position]);
        return paint(shares);
    }

    /** A picture of one row of bits, of which only some positions mean anything. */
    public Picture paint(byte[] row, BitSet known) {
        return paint(IntStream.range(0, row.length)
                .mapToDouble(position -> known.get(position) ? row[position] : Double.NaN)
                .toArray());
    }

    /** From the share of the rows that had each bit set; NaN where that is not known. */
    private Picture paint(double[] shares) {
        if (encoder instanceof PixelEncoder pixels) {
            return new PixelReconstruction(pixels, shares).picture();
        }
        List<List<Double>> columns = new ArrayList<>();
        IntStream.range(0, encoder.columns()).forEach(column -> columns.add(new ArrayList<>()));
        shown(encoder)
                .forEachOrdered(
                        position -> columns.get(encoder.columnOf(position)).add(shares[position]));
        if (columnsPerLine > 0) {
            return lines(List.of(columns.stream().map(Painter::meanOfKnown).toList()), columnsPerLine);
        }
        int longest = columns.stream().mapToInt(List::size).max().orElse(1);
        return lines(columns, Math.max(1, Math.min(longest, Math.max(LONGEST_LINE, (int) Math.sqrt(longest)))));
    }

    /** The positions to paint, in order. A grid's finer digits and its sums would look like noise, so it shows as a thermometer. */
    private static IntStream shown(Encoder encoder) {
        IntStream.Builder positions = IntStream.builder();
        int first = 0;
        if (encoder instanceof Concatenation joined) {
            for (Concatenation.Part part : joined.parts()) {
                int start = first;
                shown(part.encoder()).forEachOrdered(position -> positions.add(start + position));
                first += part.encoder().width();
            }
        } else if (encoder instanceof ShiftedGrids grids) {
            for (Axis axis : grids.axes()) {
                SortedMap<Integer, Integer> byCut = new TreeMap<>();
                for (int test : axis.tests()) {
                    if (axis.sum().isOneColumn() && axis.onlyCut(test) >= 0) {
                        byCut.put(axis.onlyCut(test), first);
                    }
                    first++;
                }
                byCut.values().forEach(positions::add);
            }
        } else {
            return IntStream.range(0, encoder.width());
        }
        return positions.build();
    }

    private static double meanOfKnown(List<Double> shares) {
        return shares.stream()
                .mapToDouble(Double::doubleValue)
                .filter(share -> !Double.isNaN(share))
                .average()
                .orElse(Double.NaN);
    }

    /** Starts a line for each run of shares, and wraps the longer ones. */
    private static Picture lines(List<List<Double>> runs, int width) {
        Picture picture = new Picture(
                width, runs.stream().mapToInt(run -> linesFor(run, width)).sum());
        int start = 0;
        for (List<Double> run : runs) {
            for (int i = 0; i < run.size(); i++) {
                double share = run.get(i);
                if (!Double.isNaN(share)) {
                    picture.set(start + i, share, share, share);
                }
            }
            start += linesFor(run, width) * width;
        }
        return picture;
    }

    private static int linesFor(List<Double> run, int width) {
        return Math.max(1, (run.size() + width - 1) / width);
    }
}
