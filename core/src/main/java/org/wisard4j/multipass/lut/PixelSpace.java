package org.wisard4j.multipass.lut;

import org.wisard4j.encode.PixelGrid;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.multipass.image.Augmentation;

/** The bits of a {@link PixelGrid}. An image varies by being moved, stretched and turned. */
public final class PixelSpace implements BitSpace {
    /** How many points away a nearby input may lie. Further finds more, and less often something useful. */
    private static final int REACH = 3;

    /** At a strength of 1: the share by which an image is stretched and turned, and the mean of its furthest move. */
    private static final double WARP = 0.1;

    private static final double SHIFT = 0.6;

    private final int high;
    private final int wide;
    private final int probes;

    /** The space of this grid's bits. */
    public PixelSpace(PixelGrid grid) {
        this.high = grid.high();
        this.wide = grid.wide();
        this.probes = grid.probes();
    }

    @Override
    public int any(SeededRandom random) {
        return random.nextInt(probes * high * wide);
    }

    @Override
    public int near(int position, SeededRandom random) {
        int y = step(position / wide % high, high, random);
        return (random.nextInt(probes) * high + y) * wide + step(position % wide, wide, random);
    }

    private static int step(int from, int side, SeededRandom random) {
        return Math.max(0, Math.min(side - 1, from + random.nextInt(REACH + 1) - random.nextInt(REACH + 1)));
    }

    @Override
    public void vary(double strength, SeededRandom random, int[] sources) {
        int shift = (int) (SHIFT * strength + random.nextDouble());
        new Augmentation(shift, WARP * strength, false).draw(high, wide, random, sources);
        int points = high * wide;
        for (int position = points; position < sources.length; position++) {
            sources[position] = sources[position - points] + points;
        }
    }
}
