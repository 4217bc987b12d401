package org.wisard4j.table;

import java.util.Arrays;
import java.util.List;

/** Images of one shape, as unsigned bytes: image by image, line by line, pixel by pixel, channel by channel. */
public final class ImageColumn implements Column {
    private final Shape shape;
    private final byte[] pixels;

    /**
     * Wraps the pixels, without a copy.
     *
     * @throws IllegalArgumentException if they are no whole number of images
     */
    public ImageColumn(Shape shape, byte[] pixels) {
        if (shape.size() <= 0 || pixels.length % shape.size() != 0) {
            throw new IllegalArgumentException(pixels.length + " bytes are no whole number of " + shape + " images");
        }
        this.shape = shape;
        this.pixels = pixels;
    }

    /** The height, width and channels of every image. */
    public Shape shape() {
        return shape;
    }

    /** The pixels themselves, not a copy. */
    public byte[] pixels() {
        return pixels;
    }

    @Override
    public int size() {
        return pixels.length / shape.size();
    }

    @Override
    public boolean isMissing(int row) {
        return false;
    }

    @Override
    public ImageColumn select(int[] rows) {
        int length = shape.size();
        byte[] selected = new byte[Math.multiplyExact(rows.length, length)];
        for (int i = 0; i < rows.length; i++) {
            System.arraycopy(pixels, rows[i] * length, selected, i * length, length);
        }
        return new ImageColumn(shape, selected);
    }

    @Override
    public ImageColumn append(List<Column> others) {
        int end = pixels.length;
        byte[] all = Arrays.copyOf(
                pixels,
                Math.toIntExact(
                        end + others.stream().mapToLong(Column::sizeInBytes).sum()));
        for (Column other : others) {
            byte[] more = ((ImageColumn) other).pixels;
            System.arraycopy(more, 0, all, end, more.length);
            end += more.length;
        }
        return new ImageColumn(shape, all);
    }

    @Override
    public long sizeInBytes() {
        return pixels.length;
    }
}
