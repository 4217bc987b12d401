package org.wisard4j.io.text;

import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import org.wisard4j.io.grid.RowBuffer;

/**
 * Text in which a backslash escapes the delimiter, a quote or itself, as MySQL and Spark write it. The parser sees
 * noncharacters in place of the first two, which {@link #restore} turns back.
 */
final class Backslashes extends FilterReader {
    private static final char DELIMITER = '\ufdd0';
    private static final char QUOTE = '\ufdd1';
    private static final int NOTHING = -2;

    private final char delimiter;
    /** The character after a backslash that escaped nothing. */
    private int pending = NOTHING;

    Backslashes(Reader text, char delimiter) {
        super(new BufferedReader(text));
        this.delimiter = delimiter;
    }

    static void restore(RowBuffer cells, char delimiter) {
        cells.replace(DELIMITER, delimiter);
        cells.replace(QUOTE, '"');
    }

    @Override
    public int read() throws IOException {
        int c = pending == NOTHING ? in.read() : pending;
        pending = NOTHING;
        if (c != '\\') {
            return c;
        }
        int next = in.read();
        if (next == delimiter || next == '"') {
            return next == '"' ? QUOTE : DELIMITER;
        }
        pending = next == '\\' ? NOTHING : next;
        return c;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        for (int count = 0; count < length; count++) {
            int c = read();
            if (c < 0) {
                return count == 0 ? -1 : count;
            }
            buffer[offset + count] = (char) c;
        }
        return length;
    }
}
