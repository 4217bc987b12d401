package org.wisard4j.io.image;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.plugins.tiff.BaselineTIFFTagSet;
import javax.imageio.plugins.tiff.TIFFDirectory;
import javax.imageio.plugins.tiff.TIFFField;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.io.source.Limits;
import org.wisard4j.table.Shape;

/**
 * A decoded image: opaque pixels as 0xRRGGBB, line by line. A large one is thinned as it is decoded.
 *
 * @param wide null if the file holds plain bytes
 */
@SuppressWarnings("ArrayRecordComponent")
record ImageFile(
        int width, int height, int[] pixels, @Nullable Wide wide) {
    /** The values that occur in a file of wide, signed or floating-point samples, and black and white for their kind. */
    record Wide(SampleRange values, SampleRange ownScale) {
        /** Values that stay below this share of their scale, as 12 bits in 16 do, would leave too few levels. */
        private static final double DARKEST = 0.25;

        /** Whether their own scale holds all these images, and some use enough of it. */
        static boolean fitOwnScale(List<Wide> images) {
            return images.stream().allMatch(image -> image.ownScale.covers(image.values))
                    && images.stream().anyMatch(image -> image.values.most() >= DARKEST * image.ownScale.most());
        }
    }

    private static final int ENOUGH_SIDE = 1024;
    private static final int WHITE = 255;
    private static final int LIGHT = 200;
    private static final int COLOUR_NOISE = 8;

    /** Wide samples are read on {@code scale}, or if that is null, on their own. */
    static ImageFile read(Path file, String name, @Nullable SampleRange scale) throws IOException {
        try (ImageInputStream bytes = new FileImageInputStream(file.toFile())) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(bytes);
            if (!readers.hasNext()) {
                throw new WisardException(name + ": this is not a PNG, JPEG, GIF, BMP or TIFF image");
            }
            ImageReader reader = readers.next();
            try {
                reader.setInput(bytes, true, true);
                int sampleFormat = sampleFormat(reader, name);
                ImageFile stored = of(decode(reader, name), sampleFormat, scale);
                return reader.getFormatName().equalsIgnoreCase("jpeg")
                        ? Orientation.ofJpeg(file).upright(stored)
                        : stored;
            } catch (WisardException e) {
                throw e;
            } catch (IOException | RuntimeException e) {
                throw new WisardException(name + ": the image cannot be decoded (" + e.getMessage() + ")", e);
            } finally {
                reader.dispose();
            }
        }
    }

    private static BufferedImage decode(ImageReader reader, String name) throws IOException {
        int width = reader.getWidth(0);
        int height = reader.getHeight(0);
        if ((long) width * height > Limits.IMAGE_PIXELS) {
            throw new WisardException(name + ": the image is " + width + "x" + height + ", but the limit is "
                    + Limits.IMAGE_PIXELS + " pixels");
        }
        // The JPEG decoder fills in what a file lacks with grey, and only warns.
        reader.addIIOReadWarningListener((source, warning) -> {
            if (warning.contains("Truncated") || warning.contains("remature end")) {
                throw new WisardException(name + ": the image is cut short");
            }
        });
        ImageReadParam thinning = reader.getDefaultReadParam();
        int step = Math.max(1, Math.min(width, height) / ENOUGH_SIDE);
        thinning.setSourceSubsampling(step, step, 0, 0);
        return reader.read(0, thinning);
    }

    /** Only TIFF has samples that are not unsigned whole numbers. */
    private static int sampleFormat(ImageReader reader, String name) throws IOException {
        int unsigned = BaselineTIFFTagSet.SAMPLE_FORMAT_UNSIGNED_INTEGER;
        if (!reader.getFormatName().startsWith("tif")) {
            return unsigned;
        }
        TIFFDirectory tags = TIFFDirectory.createFromMetadata(reader.getImageMetadata(0));
        int format = tag(tags, BaselineTIFFTagSet.TAG_SAMPLE_FORMAT, unsigned);
        int channels = tag(tags, BaselineTIFFTagSet.TAG_SAMPLES_PER_PIXEL, 1);
        int bits = tag(tags, BaselineTIFFTagSet.TAG_BITS_PER_SAMPLE, 1);
        // Java's decoder garbles these, and says nothing.
        if ((format == BaselineTIFFTagSet.SAMPLE_FORMAT_SIGNED_INTEGER && channels > 1 && bits > Byte.SIZE)
                || (format != BaselineTIFFTagSet.SAMPLE_FORMAT_FLOATING_POINT && bits > Integer.SIZE)) {
            throw new WisardException(name + ": whole numbers of 64 bits, and signed colours of over 8, are not read;"
                    + " save the image as floats or unsigned");
        }
        return format;
    }

    private static int tag(TIFFDirectory tags, int number, int usual) {
        TIFFField field = tags.getTIFFField(number);
        return field == null ? usual : field.getAsInt(0);
    }

    private static ImageFile of(BufferedImage image, int sampleFormat, @Nullable SampleRange scale) {
        StoredPixels stored = new StoredPixels(image, sampleFormat);
        int[] pixels = stored.argb(scale);
        if (image.getColorModel().hasAlpha()) {
            flatten(pixels);
        }
        SampleRange values = stored.range();
        return new ImageFile(
                image.getWidth(),
                image.getHeight(),
                pixels,
                values == null ? null : new Wide(values, stored.ownScale()));
    }

    /** Lays the image on white; or on black, if all that is drawn is too light to show on white. */
    private static void flatten(int[] pixels) {
        int darkest = WHITE;
        boolean drawn = false;
        for (int pixel : pixels) {
            if (pixel >>> 24 > WHITE / 2) {
                drawn = true;
                darkest = Math.min(darkest, grey(pixel));
            }
        }
        int background = drawn && darkest > LIGHT ? 0 : WHITE;
        for (int i = 0; i < pixels.length; i++) {
            int alpha = pixels[i] >>> 24;
            int blended = 0;
            for (int channel = 0; channel < 3; channel++) {
                int level = level(pixels[i], channel) * alpha + background * (WHITE - alpha);
                blended = blended << 8 | (level + WHITE / 2) / WHITE;
            }
            pixels[i] = blended;
        }
    }

    private static int level(int pixel, int channel) {
        return pixel >> (16 - 8 * channel) & 0xff;
    }

    /** Luma, by the weights of ITU-R BT.601. */
    private static int grey(int pixel) {
        return (299 * level(pixel, 0) + 587 * level(pixel, 1) + 114 * level(pixel, 2) + 500) / 1000;
    }

    boolean hasColour() {
        for (int pixel : pixels) {
            int green = level(pixel, 1);
            if (Math.abs(level(pixel, 0) - green) + Math.abs(level(pixel, 2) - green) > COLOUR_NOISE) {
                return true;
            }
        }
        return false;
    }

    /** Writes the image at another size; each new pixel is the mean of those that it covers. */
    void scaleInto(Shape shape, byte[] target, int offset) {
        int at = offset;
        for (int y = 0; y < shape.height(); y++) {
            int top = (int) ((long) y * height / shape.height());
            int bottom = Math.max(top + 1, (int) ((y + 1L) * height / shape.height()));
            for (int x = 0; x < shape.width(); x++) {
                int left = (int) ((long) x * width / shape.width());
                int right = Math.max(left + 1, (int) ((x + 1L) * width / shape.width()));
                for (int channel = 0; channel < shape.channels(); channel++) {
                    target[at++] = mean(left, top, right, bottom, shape.channels() == 1 ? -1 : channel);
                }
            }
        }
    }

    private byte mean(int left, int top, int right, int bottom, int channel) {
        long sum = 0;
        for (int y = top; y < bottom; y++) {
            for (int x = left; x < right; x++) {
                int pixel = pixels[y * width + x];
                sum += channel < 0 ? grey(pixel) : level(pixel, channel);
            }
        }
        long count = (long) (right - left) * (bottom - top);
        return (byte) (count == 1 ? sum : (sum + count / 2) / count);
    }
}
