package org.wisard4j.io.text;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.grid.Grid;
import org.wisard4j.io.grid.RowBuffer;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.source.LineBuffer;

/**
 * Delimited text of a known dialect. A line with no quote needs only cutting at each delimiter; from the first quote
 * on, the text goes to {@link QuotedRows}.
 *
 * @param delimiter a space for any run of spaces and tabs, or {@link #ONE_COLUMN}
 * @param escapes whether there are {@link Backslashes}
 * @param skip how many lines to pass over unparsed
 */
public record DelimitedGrid(Input input, char delimiter, Quoting quoting, boolean escapes, long skip) implements Grid {
    /** A noncharacter, so that no line is cut. */
    static final char ONE_COLUMN = '\ufffe';

    /** How quotes are used. */
    public enum Quoting {
        STANDARD,
        /** With spaces between the quotes and the delimiter. */
        PADDED,
        NONE
    }

    /** Text with no escapes. */
    public DelimitedGrid(Input input, char delimiter, Quoting quoting, long skip) {
        this(input, delimiter, quoting, false, skip);
    }

    @Override
    public boolean commaIsNoDecimalMark() {
        return delimiter == ',';
    }

    @Override
    public boolean marksEmptyCells() {
        return delimiter != ' ';
    }

    @Override
    public Grid from(long line) {
        return new DelimitedGrid(input, delimiter, quoting, escapes, Math.max(skip, line - 1));
    }

    @Override
    public Cursor open(RowBuffer cells) throws IOException {
        return new Rows(
                new LineBuffer(input, escapes ? new Backslashes(input.text(), delimiter) : input.text()), cells);
    }

    private final class Rows implements Cursor {
        private final LineBuffer lines;
        private final RowBuffer cells;
        private @Nullable QuotedRows quoted;
        /** Whether the current line has been looked at, but not handed over. */
        private boolean waiting;

        Rows(LineBuffer lines, RowBuffer cells) {
            this.lines = lines;
            this.cells = cells;
        }

        /** Whether the next row is a line with no quote, which is then the current one. */
        private boolean atPlainLine() throws IOException {
            while (quoted == null && !waiting && lines.advance()) {
                waiting = lines.number() > skip;
                if (waiting && quoting != Quoting.NONE && lines.hasQuote()) {
                    waiting = false;
                    quoted = new QuotedRows(DelimitedGrid.this, lines.rest(), lines.number() - 1, cells);
                }
            }
            return waiting;
        }

        @Override
        public boolean advance() throws IOException {
            boolean found = cutNextRow();
            if (found && escapes) {
                Backslashes.restore(cells, delimiter);
            }
            return found;
        }

        private boolean cutNextRow() throws IOException {
            if (!atPlainLine()) {
                return quoted != null && quoted.advance();
            }
            waiting = false;
            cells.begin(lines.number());
            if (delimiter == ' ' || !cells.split(lines, delimiter)) {
                splitAndTrim(lines.text(), lines.from(), lines.to());
            }
            return true;
        }

        private void splitAndTrim(char[] text, int start, int end) {
            boolean runs = delimiter == ' ';
            char other = runs ? '\t' : delimiter;
            for (int from = start, to = start; from <= end; from = ++to) {
                while (to < end && text[to] != delimiter && text[to] != other) {
                    to++;
                }
                if (from < to || !runs) {
                    cells.addTrimmed(text, from, to, true);
                }
            }
        }

        @Override
        public char peek() throws IOException {
            if (!atPlainLine() || lines.to() - lines.from() < 2) {
                return '\0';
            }
            char first = lines.text()[lines.from()];
            return first == '-' && delimiter != '-' ? lines.text()[lines.from() + 1] : first;
        }

        @Override
        public void skip() {
            waiting = false;
        }

        @Override
        public void close() throws IOException {
            lines.close();
        }
    }
}
