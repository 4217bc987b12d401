package org.wisard4j.io.image;

import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import javax.imageio.plugins.tiff.BaselineTIFFTagSet;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.array.ArrayHeader;

/**
 * The samples of a decoded image, which may be wide, signed or floats, and inks as well as lights. Java's own
 * conversion to colours takes greys and inks for linear light and brightens them, and wraps or clips such numbers.
 */
final class StoredPixels {
    private static final int WHITE = 255;
    private static final int INKS = 4;

    private final BufferedImage image;
    private final ColorModel model;
    private final int colours;
    private final boolean signed;
    private final boolean floats;

    /** Takes TIFF's number for the kind of sample, which the decoded image does not always show. */
    StoredPixels(BufferedImage image, int sampleFormat) {
        this.image = image;
        model = image.getColorModel();
        colours = model.getNumColorComponents();
        signed = sampleFormat == BaselineTIFFTagSet.SAMPLE_FORMAT_SIGNED_INTEGER;
        floats = sampleFormat == BaselineTIFFTagSet.SAMPLE_FORMAT_FLOATING_POINT;
        if (colours != 1 && colours != 3 && model.getColorSpace().getType() != ColorSpace.TYPE_CMYK) {
            throw new IllegalArgumentException("it has " + colours + " channels, which are no grey, RGB or CMYK");
        }
    }

    /** Black and white as the kind of sample has them. */
    SampleRange ownScale() {
        return ownScale(0);
    }

    private SampleRange ownScale(int band) {
        return new SampleRange(0, floats ? 1 : Math.scalb(1.0, model.getComponentSize(band) - (signed ? 1 : 0)) - 1);
    }

    /** The values that occur, or null if the samples are plain bytes, which need no scale. */
    @Nullable
    SampleRange range() {
        if (!isWide()) {
            return null;
        }
        double least = Double.POSITIVE_INFINITY;
        double most = Double.NEGATIVE_INFINITY;
        for (int band = 0; band < colours; band++) {
            for (double value : samples(band)) {
                if (Double.isFinite(value)) {
                    least = Math.min(least, value);
                    most = Math.max(most, value);
                }
            }
        }
        return new SampleRange(least, most);
    }

    private boolean isWide() {
        return model instanceof ComponentColorModel
                && colours != INKS
                && (signed || model.getComponentSize(0) > Byte.SIZE);
    }

    /** The pixels as 0xAARRGGBB. Wide samples are read on {@code scale}, or if that is null, on their own. */
    int[] argb(@Nullable SampleRange scale) {
        boolean grey = colours == 1 && !(model instanceof IndexColorModel);
        boolean plainInks = colours == INKS && !(model.getColorSpace() instanceof ICC_ColorSpace);
        if (!grey && !plainInks && !isWide()) {
            return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
        }
        int[][] levels = new int[model.getNumComponents()][];
        for (int band = 0; band < levels.length; band++) {
            levels[band] = levels(band, scale != null && band < colours && isWide() ? scale : ownScale(band));
        }
        int[] pixels = new int[levels[0].length];
        for (int i = 0; i < pixels.length; i++) {
            int pixel = model.hasAlpha() ? levels[colours][i] : WHITE;
            for (int channel = 0; channel < 3; channel++) {
                int level = levels[grey ? 0 : channel][i];
                pixel = pixel << Byte.SIZE | (plainInks ? lightUnder(level, levels[INKS - 1][i]) : level);
            }
            pixels[i] = pixel;
        }
        return pixels;
    }

    /** What is left of red, green or blue under its opposite ink and black. */
    private static int lightUnder(int ink, int black) {
        return ((WHITE - ink) * (WHITE - black) + WHITE / 2) / WHITE;
    }

    private int[] levels(int band, SampleRange scale) {
        if (!signed && model.getComponentSize(band) == Byte.SIZE) {
            return image.getRaster().getSamples(0, 0, image.getWidth(), image.getHeight(), band, (int[]) null);
        }
        double[] samples = samples(band);
        int[] levels = new int[samples.length];
        for (int i = 0; i < levels.length; i++) {
            levels[i] = scale.level(samples[i]);
        }
        return levels;
    }

    private double[] samples(int band) {
        double[] samples =
                image.getRaster().getSamples(0, 0, image.getWidth(), image.getHeight(), band, (double[]) null);
        int type = image.getRaster().getTransferType();
        if (type == DataBuffer.TYPE_FLOAT || type == DataBuffer.TYPE_DOUBLE) {
            return samples;
        }
        int unused = Long.SIZE - model.getComponentSize(band);
        for (int i = 0; i < samples.length; i++) {
            long bits = (long) samples[i] << unused;
            samples[i] = floats
                    ? ArrayHeader.halfPrecision((short) samples[i])
                    : (double) (signed ? bits >> unused : bits >>> unused);
        }
        return samples;
    }
}
