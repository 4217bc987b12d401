package org.wisard4j.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;
import org.wisard4j.table.Values;

/** The lines of a text that are not blank, without their padding, up to a limit on their length. */
final class Lines implements Closeable {
    private final Input input;
    private final Reader text;
    private final char[] buffer = new char[1 << 15];
    private final StringBuilder line = new StringBuilder();
    private int at;
    private int end;
    private boolean afterReturn;
    private long number;

    Lines(Input input) throws IOException {
        this.input = input;
        this.text = input.text();
    }

    /** The number, from 1, of the line last returned. */
    long number() {
        return number;
    }

    /** The next line that does not start with {@code comment}, or null. */
    @Nullable
    String next(char comment) throws IOException {
        while (read()) {
            String stripped = Values.strip(line.toString());
            if (!stripped.isEmpty() && stripped.charAt(0) != comment && !stripped.startsWith("```")) {
                return stripped;
            }
        }
        return null;
    }

    private boolean read() throws IOException {
        line.setLength(0);
        number++;
        while (at < end || fill()) {
            at += afterReturn && buffer[at] == '\n' ? 1 : 0;
            afterReturn = false;
            int start = at;
            while (at < end && buffer[at] != '\n' && buffer[at] != '\r') {
                at++;
            }
            if (line.append(buffer, start, at - start).length() > Limits.LINE_CHARACTERS) {
                throw error("it is longer than " + Limits.LINE_CHARACTERS + " characters, which is the limit");
            }
            if (at < end) {
                afterReturn = buffer[at++] == '\r';
                return true;
            }
        }
        return line.length() > 0;
    }

    private boolean fill() throws IOException {
        at = 0;
        end = Math.max(0, text.read(buffer));
        return end > 0;
    }

    /** The number in part of a line; NaN for a missing one. */
    double number(char[] characters, int from, int to) {
        double value = NumberText.plain(characters, from, to);
        if (!Double.isNaN(value)) {
            return value;
        }
        String cell = Values.strip(new String(characters, from, to - from));
        value = Values.number(cell);
        if (Double.isNaN(value) && !Values.isMissingMark(cell)) {
            throw error(Values.quote(cell) + " is not a number");
        }
        return value;
    }

    RuntimeException error(String cause) {
        return input.error(number, cause);
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
