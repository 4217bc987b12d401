package org.wisard4j.picture;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.IntToDoubleFunction;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Shape;

/** A mental image as pixels. A pixel is transparent where it stands for no bit, or for one that no RAM reads. */
public final class Picture {
    private final int width;
    private final int[] argb;

    /** A transparent picture. */
    Picture(int width, int height) {
        this.width = width;
        this.argb = new int[Math.multiplyExact(width, height)];
    }

    /** One image of a column, in grey unless it has three channels or more. */
    public static Picture of(ImageColumn images, int row) {
        int start = row * images.shape().size();
        return of(images.shape(), at -> (images.pixels()[start + at] & 0xFF) / 255.0);
    }

    /** From each channel of each pixel, from 0 to 1. */
    static Picture of(Shape shape, IntToDoubleFunction share) {
        Picture picture = new Picture(shape.width(), shape.height());
        int colour = shape.channels() >= 3 ? 1 : 0;
        for (int pixel = 0; pixel < picture.argb.length; pixel++) {
            int first = pixel * shape.channels();
            picture.set(
                    pixel,
                    share.applyAsDouble(first),
                    share.applyAsDouble(first + colour),
                    share.applyAsDouble(first + 2 * colour));
        }
        return picture;
    }

    /** Sets a pixel, counted along the lines, to channels from 0 to 1. */
    void set(int pixel, double red, double green, double blue) {
        argb[pixel] = 0xFF00_0000 | (level(red) << 16) | (level(green) << 8) | level(blue);
    }

    private static int level(double share) {
        return (int) Math.round(255 * Math.max(0, Math.min(1, share)));
    }

    /** How many pixels a line has. */
    public int width() {
        return width;
    }

    /** How many lines there are. */
    public int height() {
        return argb.length / width;
    }

    /** Alpha, red, green and blue, from the highest byte down. */
    public int argb(int x, int y) {
        return argb[y * width + x];
    }

    /**
     * A PNG file in which each pixel is a square of {@code scale} pixels a side.
     *
     * @throws IllegalArgumentException if the scale is below 1, or makes the picture too large
     * @throws UncheckedIOException if the encoding fails
     */
    public byte[] png(int scale) {
        if (scale < 1 || (double) argb.length * scale * scale > 1 << 28) {
            throw new IllegalArgumentException(
                    "the scale must be 1 or more and leave a picture under 268 million pixels, not " + scale);
        }
        BufferedImage image = new BufferedImage(width * scale, height() * scale, BufferedImage.TYPE_INT_ARGB);
        int[] line = new int[image.getWidth()];
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < line.length; x++) {
                line[x] = argb(x / scale, y / scale);
            }
            image.getRaster().setDataElements(0, y, line.length, 1, line);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(image, "png", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
