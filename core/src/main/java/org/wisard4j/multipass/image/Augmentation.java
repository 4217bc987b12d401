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
public record Augmentation(int shift, double warp, boolean mirror) {
    private static final int FRACTION_BITS = 16;
    private static final int ONE = 1 << FRACTION_BITS;

    /** Writes a varied copy of one image, with {@code sources} as scratch space of an entry for each pixel. */
    void copy(ImageColumn images, int row, SeededRandom random, byte[] out, int start, int[] sources) {
        Shape shape = images.shape();
        int channels = shape.channels();
        draw(shape.height(), shape.width(), random, sources);
        byte[] pixels = images.pixels();
        for (int channel = 0; channel < channels; channel++) {
            int image = row * shape.size() + channel;
            for (int pixel = 0; pixel < sources.length; pixel++) {
                out[start + pixel * channels + channel] = pixels[image + sources[pixel] * channels];
            }
        }
    }

    /** Draws a variation: for each pixel, line by line, the pixel that it shows. Past the edge, the edge repeats. */
    public void draw(int high, int wide, SeededRandom random, int[] sources) {
        int flip = mirror && random.nextInt(2) == 0 ? -1 : 1;
        long xPerX = flip * (ONE + bend(random));
        long xPerY = bend(random);
        long yPerX = bend(random);
        long yPerY = ONE + bend(random);
        long firstX = centre(wide, random) - (xPerX * (wide - 1) + xPerY * (high - 1)) / 2;
        long firstY = centre(high, random) - (yPerX * (wide - 1) + yPerY * (high - 1)) / 2;
        for (int y = 0; y < high; y++) {
            long fromX = firstX + y * xPerY;
            long fromY = firstY + y * yPerY;
            for (int x = 0; x < wide; x++, fromX += xPerX, fromY += yPerX) {
                sources[y * wide + x] = nearest(fromY, high) * wide + nearest(fromX, wide);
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
