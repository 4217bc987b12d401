package org.wisard4j.multipass.image;

import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Shape;

/**
 * Varies training images, so that no pass sees quite the same ones.
 *
 * @param shift by how many pixels an image may move each way
 * @param warp by what share it may be stretched, sheared and turned
 * @param mirror whether left and right may be swapped
 */
record Augmentation(int shift, double warp, boolean mirror) {
    private static final int FRACTION_BITS = 16;
    private static final int ONE = 1 << FRACTION_BITS;

    /** Writes a varied copy of one image. Past the edge, the edge's pixels repeat. */
    void copy(ImageColumn images, int row, SeededRandom random, byte[] out, int start) {
        Shape shape = images.shape();
        int high = shape.height();
        int wide = shape.width();
        int channels = shape.channels();
        int flip = mirror && random.nextInt(2) == 0 ? -1 : 1;
        long xPerX = flip * (ONE + bend(random));
        long xPerY = bend(random);
        long yPerX = bend(random);
        long yPerY = ONE + bend(random);
        long firstX = centre(wide, random) - (xPerX * (wide - 1) + xPerY * (high - 1)) / 2;
        long firstY = centre(high, random) - (yPerX * (wide - 1) + yPerY * (high - 1)) / 2;
        byte[] pixels = images.pixels();
        int image = row * shape.size();
        for (int channel = 0; channel < channels; channel++) {
            for (int y = 0; y < high; y++) {
                long fromX = firstX + y * xPerY;
                long fromY = firstY + y * yPerY;
                for (int x = 0; x < wide; x++, fromX += xPerX, fromY += yPerX) {
                    int pixel = nearest(fromY, high) * wide + nearest(fromX, wide);
                    out[start + (y * wide + x) * channels + channel] = pixels[image + pixel * channels + channel];
                }
            }
        }
    }

    private long bend(SeededRandom random) {
        return (long) (ONE * warp * (2 * random.nextDouble() - 1));
    }

    private long centre(int side, SeededRandom random) {
        return (long) ONE * (side - 1) / 2 + (long) ONE * (random.nextInt(2 * shift + 1) - shift);
    }

    private static int nearest(long place, int side) {
        return Math.max(0, Math.min(side - 1, (int) ((place + ONE / 2) >> FRACTION_BITS)));
    }
}
