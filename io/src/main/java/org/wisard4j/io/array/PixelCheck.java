package org.wisard4j.io.array;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.wisard4j.table.Shape;

/** Looks at the values of an array that could be images, to tell whether bytes can stand for them. */
final class PixelCheck {
    private static final int WHITE = 255;

    /** Smaller arrays are measurements more often than pictures, and have no use for the models of images. */
    private static final int SHORTEST_SIDE = 8;

    /** Rounding to fewer levels than this loses what a model could have used. */
    private static final int FEWEST_LEVELS = 32;

    /** In photos and drawings, neighbours differ by under this share of what two images do at one place. */
    private static final double SMOOTH = 0.75;

    private final ArrayHeader header;
    private final Shape shape;
    /** How far apart in the array the neighbours in a line, and those in a column, are. */
    private final int across;

    private final int down;

    private final Levels asBytes = new Levels(1);
    private final Levels asShares = new Levels(WHITE);
    private double least;
    private double most;
    private boolean started;
    private double acrossSum;
    private double downSum;
    private double betweenSum;

    PixelCheck(ArrayHeader header, Shape shape, boolean channelsFirst) {
        this.header = header;
        this.shape = shape;
        across = channelsFirst ? 1 : shape.channels();
        down = across * shape.width();
    }

    /** Takes whole rows, and returns whether all values so far lie from 0 to 255. */
    boolean add(ByteBuffer batch) {
        int count = batch.limit() / header.size();
        double last = Double.NaN;
        for (int i = 0; i < count; i++) {
            double value = header.number(batch, i);
            if (value != last) {
                least = Math.min(least, value);
                most = Math.max(most, value);
                asBytes.add(value);
                asShares.add(value);
                last = value;
            }
        }
        if (!started && !isExact()) {
            started = true;
            compareNeighbours(batch, count);
        }
        return least >= 0 && most <= WHITE;
    }

    private void compareNeighbours(ByteBuffer batch, int count) {
        for (int i = shape.size(); i < count; i++) {
            double value = header.number(batch, i);
            acrossSum += Math.abs(value - header.number(batch, i - across));
            downSum += Math.abs(value - header.number(batch, i - down));
            betweenSum += Math.abs(value - header.number(batch, i - shape.size()));
        }
    }

    /** What the values are multiplied by to give pixels. */
    double scale() {
        return header.kind() == 'f' && most <= 1 ? WHITE : 1;
    }

    /** Whether values that differ still do as pixels. */
    boolean isExact() {
        return !(scale() == 1 ? asBytes : asShares).merges;
    }

    /** Whether the values vary as those of pictures do, in both directions, and over enough levels to be rounded. */
    boolean looksLikePictures() {
        return Math.min(shape.width(), shape.height()) >= SHORTEST_SIDE
                && most * scale() >= FEWEST_LEVELS
                && Math.max(acrossSum, downSum) < SMOOTH * betweenSum;
    }

    /** The value that each level has stood for, on one scale. */
    private static final class Levels {
        private final double scale;
        private final double[] values = new double[WHITE + 1];
        private boolean merges;

        Levels(double scale) {
            this.scale = scale;
            Arrays.fill(values, Double.NaN);
        }

        void add(double value) {
            int level = (int) (value * scale + 0.5);
            if (!merges && level >= 0 && level <= WHITE && values[level] != value) {
                merges = !Double.isNaN(values[level]);
                values[level] = value;
            }
        }
    }
}
