package org.wisard4j.multipass.image;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.encode.PixelEncoder;
import org.wisard4j.encode.PixelGrid;
import org.wisard4j.encode.PixelGrid.Probe;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.memory.votes.SharedTuples;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Shape;

/** Draws the pixel tests for a set of images, and RAMs that each read those tests inside a small window. */
public final class ImageWiring {
    /** Larger images are read at a stride, so that the cost of a row stays bounded. */
    private static final int MOST_POINTS_A_SIDE = 40;

    /** Tests of a pixel against a constant. More of them resolve brightness better, and widen each row. */
    private static final int THRESHOLDS = 8;

    /** Tests of a pixel against a neighbour. More of them see more kinds of edge, and widen each row. */
    private static final int COMPARISONS = 40;

    /** How many grid points away a compared pixel may lie. */
    private static final int REACH = 2;

    /** Pixels drawn to choose a test's margin. More give a steadier margin, and take longer. */
    private static final int SAMPLED_PIXELS = 20_000;

    private ImageWiring() {}

    /** How many pixels apart a grid's points lie in images of this shape. */
    public static int stride(Shape shape) {
        return (Math.max(shape.height(), shape.width()) - 1) / MOST_POINTS_A_SIDE + 1;
    }

    /** Thresholds, and comparisons with nearby pixels, whose margins suit what these images show. */
    public static PixelGrid grid(ImageColumn images, long seed) {
        Shape shape = images.shape();
        int stride = stride(shape);
        SeededRandom random = new SeededRandom(seed, -1);
        List<Probe> probes = new ArrayList<>();
        for (int i = 0; i < THRESHOLDS; i++) {
            Probe plain = new Probe(i % shape.channels(), PixelEncoder.Test.NONE, 0, 0, 0);
            probes.add(withMargin(plain, (double) i / THRESHOLDS, i % 2 == 1, images, random));
        }
        while (probes.size() < THRESHOLDS + COMPARISONS) {
            int channel = random.nextInt(shape.channels());
            int other = random.nextInt(4) == 0 ? random.nextInt(shape.channels()) : channel;
            int down = step(random, stride, shape.height());
            int right = step(random, stride, shape.width());
            if (down != 0 || right != 0 || other != channel || shape.size() == 1) {
                Probe probe = new Probe(channel, other, down, right, 0);
                probes.add(withMargin(probe, 0.5 * random.nextDouble(), probes.size() % 5 == 0, images, random));
            }
        }
        return new PixelGrid(shape, stride, probes);
    }

    private static int step(SeededRandom random, int stride, int side) {
        int most = Math.min(side - 1, REACH * stride);
        return random.nextInt(2 * most + 1) - most;
    }

    /**
     * The probe with a margin that this share of the positive differences does not pass. Or, {@code ofRange}, that is
     * this share of the largest: what matters in an image may be rare and strong.
     */
    private static Probe withMargin(
            Probe probe, double share, boolean ofRange, ImageColumn images, SeededRandom random) {
        Shape shape = images.shape();
        int[] counts = new int[256];
        for (int i = 0; i < SAMPLED_PIXELS; i++) {
            int start = random.nextInt(images.size()) * shape.size();
            PixelEncoder.Test test =
                    PixelGrid.test(shape, probe, random.nextInt(shape.height()), random.nextInt(shape.width()));
            int other = test.other() < 0 ? 0 : images.pixels()[start + test.other()] & 0xFF;
            counts[Math.max(0, (images.pixels()[start + test.pixel()] & 0xFF) - other)]++;
        }
        int margin = 0;
        if (ofRange) {
            margin = (int) (share
                    * IntStream.range(0, counts.length)
                            .filter(i -> counts[i] > 0)
                            .max()
                            .orElseThrow());
        }
        for (double left = ofRange ? 0 : share * (SAMPLED_PIXELS - counts[0]);
                margin < 254 && counts[margin + 1] < left; ) {
            left -= counts[++margin];
        }
        return new Probe(probe.channel(), probe.otherChannel(), probe.down(), probe.right(), margin);
    }

    /** Each RAM's window is read at {@code spread} by {@code spread} neighbouring points. */
    static SharedTuples draw(PixelGrid grid, ImageLearner.Plan plan, int rams, long seed) {
        int high = Math.min(plan.window(), grid.high());
        int wide = Math.min(plan.window(), grid.wide());
        int down = Math.min(plan.spread(), grid.high() - high + 1);
        int across = Math.min(plan.spread(), grid.wide() - wide + 1);
        int[][] tuples = new int[rams][plan.tupleSize()];
        for (int ram = 0; ram < rams; ram++) {
            SeededRandom random = new SeededRandom(seed, ram);
            int top = corner(random, grid.high() - high - down + 1);
            int left = corner(random, grid.wide() - wide - across + 1);
            Arrays.setAll(
                    tuples[ram],
                    i -> (random.nextInt(grid.probes()) * grid.high() + top + random.nextInt(high)) * grid.wide()
                            + left
                            + random.nextInt(wide));
        }
        return new SharedTuples(
                Mapping.of(grid.width(), tuples),
                IntStream.range(0, down * across)
                        .map(i -> i / across * grid.wide() + i % across)
                        .toArray());
    }

    /** From 0 to {@code last}. The ends come up more often, as fewer windows cover the edges. */
    private static int corner(SeededRandom random, int last) {
        return Math.max(0, Math.min(last, random.nextInt(last + 3) - 1));
    }
}
