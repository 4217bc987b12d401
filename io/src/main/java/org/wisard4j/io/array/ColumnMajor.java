package org.wisard4j.io.array;

import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.Channels;
import org.wisard4j.io.source.Input;

/** Gathers rows from an array that is stored in Fortran's order, with the first index varying fastest. */
final class ColumnMajor {
    private ColumnMajor() {}

    /** Fills {@code batch} with whole rows from {@code firstRow} on, with the last index varying fastest. */
    static void read(Input input, ArrayHeader header, long firstRow, byte[] batch) throws IOException {
        int size = header.size();
        int width = header.width();
        int rows = batch.length / size / width;
        try (RandomAccessFile file = new RandomAccessFile(input.path().toFile(), "r")) {
            ArrayHeader.read(input, Channels.newInputStream(file.getChannel()));
            long start = file.getFilePointer();
            if (header.rows() > (file.length() - start) / size / width) {
                throw input.damaged(new EOFException());
            }
            byte[] run = new byte[rows * size];
            for (int stored = 0; stored < width; stored++) {
                file.seek(start + (stored * header.rows() + firstRow) * size);
                file.readFully(run);
                int column = rowMajor(header, stored);
                for (int row = 0; row < rows; row++) {
                    System.arraycopy(run, row * size, batch, (row * width + column) * size, size);
                }
            }
        }
    }

    private static int rowMajor(ArrayHeader header, int stored) {
        int column = 0;
        int rest = stored;
        for (int dimension = 1; dimension < header.shape().size(); dimension++) {
            column = column * header.length(dimension) + rest % header.length(dimension);
            rest /= header.length(dimension);
        }
        return column;
    }
}
