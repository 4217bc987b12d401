package org.wisard4j.encode.kernel;

import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Shape;

/** Spreads thin lines, so that two drawings of one thing share pixels even where their lines do not meet. */
public final class Blur {
    /** Keeps the work for a line in step with its length. */
    public static final int MAX_RADIUS = 255;

    private Blur() {}

    /** Each pixel becomes the mean of the square within {@code radius} of it. Beyond an edge, the edge repeats. */
    public static ImageColumn of(ImageColumn images, int radius) {
        if (radius == 0) {
            return images;
        }
        Shape shape = images.shape();
        int line = shape.width() * shape.channels();
        byte[] across = new byte[shape.size()];
        byte[] blurred = new byte[images.pixels().length];
        for (int image = 0; image < blurred.length; image += shape.size()) {
            for (int y = 0; y < shape.height(); y++) {
                for (int at = y * line; at < y * line + shape.channels(); at++) {
                    slide(images.pixels(), image + at, across, at, shape.channels(), shape.width(), radius);
                }
            }
            for (int at = 0; at < line; at++) {
                slide(across, at, blurred, image + at, line, shape.height(), radius);
            }
        }
        return new ImageColumn(shape, blurred);
    }

    /** The running mean of {@code count} values that lie {@code step} apart. */
    private static void slide(byte[] from, int first, byte[] to, int target, int step, int count, int radius) {
        int sum = radius * (from[first] & 0xFF);
        for (int i = 0; i <= radius; i++) {
            sum += from[first + Math.min(i, count - 1) * step] & 0xFF;
        }
        for (int i = 0; i < count; i++) {
            to[target + i * step] = (byte) ((sum + radius) / (2 * radius + 1));
            sum += (from[first + Math.min(i + radius + 1, count - 1) * step] & 0xFF)
                    - (from[first + Math.max(i - radius, 0) * step] & 0xFF);
        }
    }
}
