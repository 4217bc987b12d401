package org.wisard4j.io.source;

import org.wisard4j.WisardException;

/** The sizes past which input is refused, and the size of a batch. */
public final class Limits {
    public static final int COLUMNS = 4_000_000;
    public static final int CELL_CHARACTERS = 4_000_000;
    public static final int LINE_CHARACTERS = 100_000_000;
    public static final long IMAGE_PIXELS = 120_000_000;

    private static final long FREELY_UNPACKED_BYTES = 256L << 20;
    private static final int COMPRESSION_RATIO = 800;

    /** The most text, or the most bytes of pixels, that one batch holds. */
    public static final int BATCH_BYTES = 16 << 20;

    private static final int BATCH_ROWS = 16_384;
    private static final int WORD_ROWS = 64;

    private Limits() {}

    /** How many rows of this size make a batch: a multiple of 64 where it can be, as the models like. */
    public static int batchRows(long bytesPerRow) {
        long rows = BATCH_BYTES / Math.max(1, bytesPerRow);
        return (int) (rows < WORD_ROWS ? Math.max(2, rows) : Math.min(BATCH_ROWS, rows - rows % WORD_ROWS));
    }

    public static int checkColumns(String place, long columns) {
        if (columns > COLUMNS) {
            throw new WisardException(place + ": a row has more than " + COLUMNS + " values, which is the limit");
        }
        return (int) columns;
    }

    public static void checkUnpacked(String name, long packed, long unpacked) {
        if (unpacked > FREELY_UNPACKED_BYTES && unpacked / COMPRESSION_RATIO > packed) {
            throw new WisardException(name + ": it unpacks to more than " + COMPRESSION_RATIO
                    + " times its size, which is the limit; if that is intended, unpack it first");
        }
    }
}
