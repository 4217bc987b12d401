package org.wisard4j.io.text;

import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wisard4j.WisardException;
import org.wisard4j.io.grid.Grid;
import org.wisard4j.io.grid.Row;
import org.wisard4j.io.grid.RowBuffer;
import org.wisard4j.io.infer.HeaderSniffer;
import org.wisard4j.io.infer.NumberText;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.text.DelimitedGrid.Quoting;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Layout;

/** Finds the delimiter and the use of quotes: the pair under which the first rows are most like a table. */
public final class CsvSniffer {
    /** In the order that breaks ties. */
    private static final String DELIMITERS = "\t;,|";

    private static final int CHARACTERS = 1 << 20;
    private static final int ROWS_TO_INSPECT = 20;
    private static final int CELLS_TO_INSPECT = 50;

    private final Input input;
    private final String head;
    private final long lines;
    private int skip;

    private CsvSniffer(Input input) throws IOException {
        this.input = input;
        StringBuilder text = new StringBuilder();
        int read = 0;
        try (Reader reader = input.text()) {
            char[] buffer = new char[1 << 14];
            while (text.length() < CHARACTERS && (read = reader.read(buffer)) >= 0) {
                text.append(buffer, 0, read);
            }
        }
        head = text.toString();
        lines = read < 0 ? Long.MAX_VALUE : mayHaveStrays() ? head.lines().count() : 0;
        skip = input.options.skipRows == null ? 0 : input.options.skipRows;
    }

    /** Whether there are quotes or backslashes, one of which anywhere in the head can decide the dialect. */
    private boolean mayHaveStrays() {
        return head.indexOf('"') >= 0 || head.indexOf('\\') >= 0;
    }

    /** The input as delimited text, in the dialect that the options give or its first rows show. */
    public static DelimitedGrid of(Input input) throws IOException {
        return new CsvSniffer(input).guess();
    }

    private DelimitedGrid guess() throws IOException {
        Character given = input.options.delimiter;
        if (head.regionMatches(true, head.startsWith("\"") ? 1 : 0, "sep=", 0, 4)) {
            Matcher line =
                    Pattern.compile("(?i)\"?sep=([^\"\\r\\n])\"?\\1* *[\\r\\n]").matcher(head);
            if (line.lookingAt()) {
                given = given != null ? given : line.group(1).charAt(0);
                skip = Math.max(skip, 1);
            }
        }
        DelimitedGrid grid = given != null ? withQuoting(given).grid : bestDelimiter();
        if (input.options.delimiter == null && grid.delimiter() != ',') {
            input.note(switch (grid.delimiter()) {
                        case '\t' -> "cells are separated by tabs";
                        case ' ' -> "cells are separated by spaces";
                        case DelimitedGrid.ONE_COLUMN -> "each line is one cell";
                        default -> "cells are separated by '" + grid.delimiter() + "'";
                    }
                    + " (`delimiter`)");
        }
        if (input.options.quotes == null && grid.quoting() == Quoting.NONE) {
            input.note("its quotes do not pair up, so they are read as ordinary text (`quotes`)");
        }
        if (input.options.escapes == null && grid.escapes()) {
            input.note("a backslash makes text of the delimiter or quote after it (`escapes=false`)");
        }
        return grid;
    }

    private DelimitedGrid bestDelimiter() throws IOException {
        Trial best = null;
        for (int i = 0; i < DELIMITERS.length(); i++) {
            char delimiter = DELIMITERS.charAt(i);
            if (head.indexOf(delimiter) >= 0) {
                Trial trial = withQuoting(delimiter);
                best = trial.width > 1 && (best == null || trial.score() > best.score()) ? trial : best;
            }
        }
        if (expectsLinesOfText()) {
            return best != null && isTableOfText(best) ? best.grid : withQuoting(DelimitedGrid.ONE_COLUMN).grid;
        }
        if (((best == null || best.regular < 1 || best.numbers < 1) && head.indexOf(' ') >= 0)
                || (best != null && best.grid.delimiter() == '\t' && best.regular < 1)) {
            Trial spaces = withQuoting(' ');
            boolean table = spaces.width > 1 && spaces.regular > 0.6 && spaces.clean > 0.9;
            if (table && (best == null || best.regular < 0.5 || spaces.beats(best))) {
                return spaces.grid;
            }
        }
        return best != null ? best.grid : withQuoting(DelimitedGrid.ONE_COLUMN).grid;
    }

    /** A model with one text input can be given bare lines, whose commas and spaces are then no delimiters. */
    private boolean expectsLinesOfText() {
        Layout expected = input.options.expected;
        return expected != null
                && expected.columns().size() <= CELLS_TO_INSPECT
                && expected.inputs().size() == 1
                && expected.inputs().field(0).type() == ColumnType.TEXT;
    }

    private boolean isTableOfText(Trial trial) {
        if (trial.grid.delimiter() == '\t' || HeaderSniffer.expectedHeader(trial.rows, input.options.expected) >= 0) {
            return true;
        }
        // Prose has a space after each comma, and a table does not.
        String delimiter = String.valueOf(trial.grid.delimiter());
        return (trial.regular > 0.9 && head.indexOf(delimiter + ' ') != head.indexOf(delimiter))
                || (trial.regular == 1 && trial.rows.size() >= ROWS_TO_INSPECT);
    }

    /** Backslashes are taken for escapes only if that mends rows, since a path may end in one. */
    private Trial withQuoting(char delimiter) throws IOException {
        if (input.options.escapes != null || !(head.contains("\\" + delimiter) || head.contains("\\\""))) {
            return withQuoting(delimiter, Boolean.TRUE.equals(input.options.escapes));
        }
        Trial plain = withQuoting(delimiter, false);
        Trial escaped = withQuoting(delimiter, true);
        return escaped.escapesBetterThan(plain) ? escaped : plain;
    }

    private Trial withQuoting(char delimiter, boolean escapes) throws IOException {
        Boolean quotes = input.options.quotes;
        if (quotes != null && !quotes) {
            return trial(delimiter, Quoting.NONE, escapes);
        }
        if (head.indexOf('"') < 0) {
            return trial(delimiter, Quoting.STANDARD, escapes);
        }
        boolean padded = delimiter != ' ' && (head.contains(delimiter + " \"") || head.contains("\" " + delimiter));
        Trial best = null;
        for (Quoting quoting : Quoting.values()) {
            boolean wanted = quoting == Quoting.PADDED ? padded : quoting != Quoting.NONE || quotes == null;
            if (wanted) {
                Trial trial = trial(delimiter, quoting, escapes);
                best = best == null || trial.quotesBetterThan(best) ? trial : best;
            }
        }
        return Objects.requireNonNull(best);
    }

    private Trial trial(char delimiter, Quoting quoting, boolean escapes) throws IOException {
        DelimitedGrid grid = new DelimitedGrid(input, delimiter, quoting, escapes, skip);
        Trial trial = new Trial(grid);
        try {
            trial.inspect(Row.head(input, grid));
        } catch (WisardException e) {
            if (quoting == Quoting.NONE) {
                throw e;
            }
            trial.failed = true;
            trial.inspect(Row.head(input, new DelimitedGrid(input, delimiter, Quoting.NONE, escapes, skip)));
        }
        if (mayHaveStrays()) {
            trial.countWidths();
        }
        return trial;
    }

    /** How the head looks in one dialect. Each measure is a share, from 0 to 1. */
    private final class Trial {
        final DelimitedGrid grid;
        List<Row> rows = List.of();
        int width;
        /** Rows of the usual width. */
        double regular;
        /** Cells with no other delimiter in them. */
        double clean;
        /** Cells below the first row that are numbers. */
        double numbers;

        boolean failed;
        private int fitting;
        private int misfits;

        Trial(DelimitedGrid grid) {
            this.grid = grid;
        }

        void inspect(List<Row> first) {
            rows = first;
            width = HeaderSniffer.usualWidth(rows);
            int inspected = 0;
            int body = 0;
            for (int i = 0; i < rows.size(); i++) {
                List<String> cells = rows.get(i).cells();
                regular += cells.size() == width ? 1 : 0;
                if (i >= rows.size() - ROWS_TO_INSPECT && cells.size() == width) {
                    for (String cell : cells.subList(0, Math.min(width, CELLS_TO_INSPECT))) {
                        boolean number =
                                NumberText.isNumber(cell) && !Character.isLetter(cell.charAt(cell.length() - 1));
                        inspected++;
                        clean += number || !hasOtherDelimiter(cell) ? 1 : 0;
                        body += i > 0 || rows.size() == 1 ? 1 : 0;
                        numbers += number && (i > 0 || rows.size() == 1) ? 1 : 0;
                    }
                }
            }
            regular /= Math.max(1, rows.size());
            clean /= Math.max(1, inspected);
            numbers /= Math.max(1, body);
        }

        private boolean hasOtherDelimiter(String cell) {
            for (int i = 0; i < cell.length(); i++) {
                if (cell.charAt(i) != grid.delimiter() && DELIMITERS.indexOf(cell.charAt(i)) >= 0) {
                    return true;
                }
            }
            return false;
        }

        /** Parses all of the head, since a stray quote can be anywhere. It goes on to the end of the last row. */
        void countWidths() throws IOException {
            RowBuffer cells = new RowBuffer(input);
            try (Grid.Cursor cursor = grid.open(cells)) {
                while (cells.line() < lines && cursor.advance()) {
                    fitting += cells.length() > 0 && cells.count() == width ? 1 : 0;
                    misfits += cells.length() > 0 && cells.count() != width ? 1 : 0;
                }
            } catch (WisardException e) {
                failed = true;
            }
        }

        double score() {
            return regular + clean / 5 + numbers / 10 - (failed ? 0.1 : 0);
        }

        boolean beats(Trial other) {
            return regular >= other.regular
                    && (numbers > other.numbers + 0.25
                            || (regular > other.regular + 0.01 && numbers >= other.numbers && numbers > 0));
        }

        boolean escapesBetterThan(Trial plain) {
            boolean pairsQuotes =
                    plain.failed || (plain.grid.quoting() != Quoting.STANDARD && grid.quoting() == Quoting.STANDARD);
            return !failed
                    && width > 1 == plain.width > 1
                    && (misfits < plain.misfits || (misfits == plain.misfits && pairsQuotes));
        }

        /** Fewer broken rows win. Tab-separated text is often written with no quoting, so there more rows win too. */
        boolean quotesBetterThan(Trial other) {
            if (failed || other.failed) {
                return other.failed && !failed;
            }
            return width > 1 == other.width > 1
                    && (misfits < other.misfits
                            || (misfits == other.misfits && fitting > other.fitting && grid.delimiter() == '\t'));
        }
    }
}
