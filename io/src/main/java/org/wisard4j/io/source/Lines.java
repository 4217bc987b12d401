package org.wisard4j.io.source;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.infer.NumberText;
import org.wisard4j.table.text.Values;

/** The lines of a text that are not blank, without their padding. */
public final class Lines implements Closeable {
    private final Input input;
    private final LineBuffer lines;

    public Lines(Input input) throws IOException {
        this.input = input;
        this.lines = new LineBuffer(input);
    }

    /** The number, from 1, of the line last returned. */
    public long number() {
        return lines.number();
    }

    /** The next line that does not start with {@code comment}, or null. */
    public @Nullable String next(char comment) throws IOException {
        while (lines.advance()) {
            String stripped = Values.strip(lines.line());
            if (!stripped.isEmpty() && stripped.charAt(0) != comment && !stripped.startsWith("```")) {
                return stripped;
            }
        }
        return null;
    }

    /** The number in part of a line; NaN for a missing one. */
    public double number(char[] characters, int from, int to) {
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

    public RuntimeException error(String cause) {
        return input.error(number(), cause);
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
