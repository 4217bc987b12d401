package org.wisard4j.table;

/** The size of an image. For a series, only {@code channels} is above 0. */
public record Shape(int height, int width, int channels) {
    /** The shape of every column that holds neither images nor series. */
    public static final Shape NONE = new Shape(0, 0, 0);

    /** How many values one image holds. */
    public int size() {
        return Math.multiplyExact(Math.multiplyExact(height, width), channels);
    }

    @Override
    public String toString() {
        return width + "x" + height + (channels == 1 ? "" : "x" + channels);
    }
}
