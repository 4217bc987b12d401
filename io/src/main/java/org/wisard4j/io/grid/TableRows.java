package org.wisard4j.io.grid;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.infer.NumberText;
import org.wisard4j.io.source.Input;
import org.wisard4j.table.text.Values;

/** The rows of data in a grid: those in its frame, less blank rows, comments, repeated headers and a footer. */
public final class TableRows implements Closeable {
    private static final int MOST_FOOTER_ROWS = 20;
    private static final Set<String> TOTALS = Set.of("total", "totals", "total:", "grand total", "sum");

    private final Input input;
    private final TableRegion frame;
    private final int end;
    private final RowBuffer cells;
    private final Grid.Cursor cursor;
    /** Rows that looked like a footer until more data came. */
    private final Deque<RowBuffer> held = new ArrayDeque<>();

    private final boolean headerStartsWithNumber;

    private boolean totalsAreData;
    private long firstBlank;
    private long blanks;
    private long blanksAmongData;
    private long comments;
    private long headers;

    public TableRows(Input input, Grid grid, TableRegion frame) throws IOException {
        this.input = input;
        this.frame = frame;
        this.end = frame.offset() + frame.width();
        this.cells = new RowBuffer(input);
        this.cursor = grid.from(frame.firstLine()).open(cells);
        List<String> header = frame.header();
        headerStartsWithNumber = header != null && header.get(0).matches("(?s)-?\\d.*");
    }

    /** The next row, valid until the next call, or null. */
    public @Nullable RowBuffer next() throws IOException {
        if (frame.strict()) {
            return cursor.advance() ? checked(cells) : null;
        }
        if (!held.isEmpty()) {
            return checked(held.remove());
        }
        while (advance()) {
            if (held.size() < MOST_FOOTER_ROWS && couldBeFooter()) {
                held.add(cells.copy());
            } else if (held.isEmpty()) {
                return checked(cells);
            } else {
                held.add(cells);
                totalsAreData = true;
                return checked(held.remove());
            }
        }
        noteWhatWasLeftOut();
        return null;
    }

    /** The next row that is wanted. A line that starts with a number is data, and is passed over without being cut. */
    @Nullable
    RowBuffer next(BooleanSupplier wanted) throws IOException {
        while (true) {
            if (held.isEmpty() && !headerStartsWithNumber && isDigit(cursor.peek())) {
                if (wanted.getAsBoolean()) {
                    return next();
                }
                cursor.skip();
            } else {
                RowBuffer row = next();
                if (row == null || wanted.getAsBoolean()) {
                    return row;
                }
            }
        }
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private boolean advance() throws IOException {
        while (cursor.advance()) {
            if (cells.line() < frame.firstLine()) {
                continue;
            }
            if (cells.length() == 0) {
                firstBlank = blanks++ == 0 ? cells.line() : firstBlank;
            } else if (cells.count() < end && cells.get(0).startsWith("#")) {
                comments++;
            } else if (repeatsHeader()) {
                headers++;
            } else {
                blanksAmongData = blanks;
                return true;
            }
        }
        return false;
    }

    private boolean repeatsHeader() {
        List<String> header = frame.header();
        if (header == null || cells.count() < end) {
            return false;
        }
        for (int column = 0; column < header.size(); column++) {
            if (!cells.is(frame.offset() + column, header.get(column))) {
                return false;
            }
        }
        return header.size() > 1 && !NumberText.isNumber(header.get(header.size() - 1));
    }

    private boolean couldBeFooter() {
        int first = Math.min(frame.offset(), cells.count() - 1);
        int length = cells.to(first) - cells.from(first);
        if (length < 3 || frame.width() == 1 || startsWithNumber(first)) {
            return false;
        }
        if (length == cells.length()) {
            String only = cells.get(first);
            boolean remark = cells.count() < end || (frame.width() > 2 && only.indexOf(' ') > 0);
            if (remark && !NumberText.isNumber(only)) {
                return true;
            }
        }
        return !totalsAreData && length <= 11 && startsLikeTotal(first) && TOTALS.contains(lowerCase(first));
    }

    private boolean startsWithNumber(int cell) {
        int at = cells.from(cell);
        return isDigit(cells.text()[cells.text()[at] == '-' ? at + 1 : at]);
    }

    private boolean startsLikeTotal(int cell) {
        int initial = cells.text()[cells.from(cell)] | 0x20;
        return initial == 't' || initial == 'g' || initial == 's';
    }

    private String lowerCase(int cell) {
        return cells.get(cell).toLowerCase(Locale.ROOT);
    }

    private RowBuffer checked(RowBuffer row) {
        if (row.count() < end || row.length() > row.length(frame.offset(), end)) {
            throw input.error(
                    row.line(),
                    "it has "
                            + count(
                                    row.count() < end
                                            ? row.count()
                                            : row.toRow().extent(),
                                    "cell") + ", but the table has "
                            + frame.width() + " columns"
                            + (row.count() < end ? "" : "; a cell that holds the delimiter needs quotes"));
        }
        return row;
    }

    private void noteWhatWasLeftOut() {
        if (blanksAmongData > 0) {
            input.note("left out " + count(blanksAmongData, "blank line") + ", first at line " + firstBlank);
        }
        if (comments > 0) {
            input.note("left out " + count(comments, "comment line") + " starting with #");
        }
        if (headers > 0) {
            input.note("left out " + count(headers, "repeat") + " of the header");
        }
        for (RowBuffer footer = held.poll(); footer != null; footer = held.poll()) {
            input.note("left out line " + footer.line() + ", "
                    + Values.quote(String.join(" ", footer.toRow().cells()).strip()) + ", below the table");
        }
    }

    private static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    @Override
    public void close() throws IOException {
        cursor.close();
    }
}
