package org.wisard4j.io.grid;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.grid.FooterRows.Kind;
import org.wisard4j.io.infer.NumberText;
import org.wisard4j.io.source.Input;
import org.wisard4j.table.text.Values;

/**
 * The rows of data in a grid: those in its region, less blank lines, comments, repeated headers and a footer. For a
 * trained model a row of empty cells is data too, so that the answers stay in step with the rows.
 */
public final class TableRows implements Closeable {
    private static final int MOST_FOOTER_ROWS = 100;

    private final Input input;
    private final TableRegion region;
    private final TotalsCheck totals;
    private final FooterRows footer;
    private final int end;
    private final RowBuffer cells;
    private final Grid.Cursor cursor;
    private final boolean headerStartsWithNumber;
    private final boolean mayEndEarly;

    /** Rows that are left out if no data follows them. */
    private final Deque<Held> held = new ArrayDeque<>();
    /** Whether the held rows have proved to be data. */
    private boolean releasing;

    private boolean ended;
    private boolean skippedAny;
    private long firstBlank;
    private long blanks;
    private long blanksAmongData;
    private long comments;
    private long headers;
    private long firstEmpty;
    private long emptyRows;
    private long firstShort;
    private long shortRows;

    /** A row, or a run of empty rows, of which a spreadsheet may save a million. */
    private static final class Held {
        final RowBuffer row;
        final Kind kind;
        long line;
        long count = 1;

        Held(RowBuffer row, Kind kind) {
            this.row = row;
            this.kind = kind;
            this.line = row.line();
        }
    }

    /** Starts a pass. */
    public TableRows(Input input, Grid grid, TableRegion region, TotalsCheck totals) throws IOException {
        this.input = input;
        this.region = region;
        this.totals = totals;
        this.footer = new FooterRows(region);
        this.end = region.end();
        this.cells = new RowBuffer(input);
        this.cursor = grid.from(region.firstLine()).open(cells);
        List<String> header = region.header();
        headerStartsWithNumber = header != null && header.get(0).matches("(?s)-?\\d.*");
        mayEndEarly = region.habits().mayEndEarly() && grid.marksEmptyCells();
    }

    /** The next row, valid until the next call, or null. */
    public @Nullable RowBuffer next() throws IOException {
        if (region.strict()) {
            return cursor.advance() ? checked(cells) : null;
        }
        while (!releasing && !ended) {
            Kind kind = advance();
            if (kind == null) {
                ended = true;
                dropFooter();
                releasing = !held.isEmpty();
            } else if (kind == Kind.DATA && held.isEmpty()) {
                return checked(cells);
            } else {
                hold(kind);
            }
        }
        if (releasing) {
            return release();
        }
        noteWhatWasLeftOut();
        return null;
    }

    /** The next row that is wanted. A line that starts with a number is data, and is passed over without being cut. */
    @Nullable
    RowBuffer next(BooleanSupplier wanted) throws IOException {
        while (true) {
            if (held.isEmpty() && !ended && !headerStartsWithNumber && isDigit(cursor.peek())) {
                if (wanted.getAsBoolean()) {
                    return next();
                }
                cursor.skip();
                skippedAny = true;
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

    /** Reads the next row that may be data, and returns what it looks like; or null at the end. */
    private @Nullable Kind advance() throws IOException {
        boolean afterGap = false;
        while (cursor.advance()) {
            if (cells.line() < region.firstLine()) {
                continue;
            }
            if (cells.length() == 0) {
                if (isEmptyRow()) {
                    return Kind.EMPTY;
                }
                firstBlank = blanks++ == 0 ? cells.line() : firstBlank;
                afterGap = !region.habits().doubleSpaced();
            } else if (!input.options.allRows
                    && cells.count() < end
                    && cells.get(0).startsWith("#")) {
                comments++;
            } else if (!input.options.allRows && repeatsHeader()) {
                headers++;
            } else {
                afterGap |= !held.isEmpty() && held.getLast().kind == Kind.EMPTY;
                Kind kind = input.options.allRows ? Kind.DATA : footer.kindOf(cells, afterGap);
                boolean data = kind == Kind.DATA || (kind == Kind.BARE && held.isEmpty());
                blanksAmongData = data ? blanks : blanksAmongData;
                return data ? Kind.DATA : kind;
            }
        }
        return null;
    }

    /** Whether a row with no text has all its cells, as a blank line has in a table of one column. */
    private boolean isEmptyRow() {
        return input.options.expected != null
                && cells.count() >= end
                && (cells.count() > 1
                        || cells.hasQuotedCell()
                        || !region.habits().doubleSpaced());
    }

    private void hold(Kind kind) {
        Held last = held.peekLast();
        if (kind == Kind.EMPTY && last != null && last.kind == Kind.EMPTY) {
            last.count++;
        } else {
            held.add(new Held(kind == Kind.DATA ? cells : cells.copy(), kind));
        }
        releasing = kind == Kind.DATA
                || held.size() > MOST_FOOTER_ROWS
                || (kind == Kind.EMPTY && cells.hasQuotedCell() && end == 1);
    }

    private RowBuffer release() {
        Held first = held.getFirst();
        if (first.kind == Kind.EMPTY) {
            firstEmpty = emptyRows++ == 0 ? first.line : firstEmpty;
            first.row.begin(first.line++);
            first.row.padTo(end);
        } else if (first.kind == Kind.TOTAL || first.kind == Kind.AVERAGE || first.kind == Kind.NOTE) {
            footer.totalsAreData();
        }
        if (--first.count == 0) {
            held.remove();
        }
        releasing = !held.isEmpty();
        return checked(first.row);
    }

    /** Drops the held rows from the first that is sure to be no data, and any empty rows that then come last. */
    private void dropFooter() throws IOException {
        boolean below = false;
        for (Iterator<Held> rows = held.iterator(); rows.hasNext(); ) {
            Held row = rows.next();
            boolean sums = !below
                    && (row.kind == Kind.TOTAL || row.kind == Kind.AVERAGE)
                    && totals.sumsUp(row.row, row.kind == Kind.AVERAGE);
            below |= sums || row.kind == Kind.NOTE;
            if (below && row.kind != Kind.EMPTY) {
                input.note("left out line " + row.line + ", "
                        + Values.quote(String.join(" ", row.row.toRow().cells()).strip())
                        + (sums ? ", which sums up the table" : ", below the table") + " (`allRows`)");
            }
            if (below) {
                rows.remove();
            }
        }
        while (!input.options.allRows && !held.isEmpty() && held.getLast().kind == Kind.EMPTY) {
            Held empty = held.removeLast();
            if (end > 1 && !below) {
                input.note("left out " + count(empty.count, "empty row") + " below the table (`allRows`)");
            }
        }
    }

    private boolean repeatsHeader() {
        List<String> header = region.header();
        if (header == null || cells.count() < end) {
            return false;
        }
        for (int column = 0; column < header.size(); column++) {
            if (!cells.is(region.offset() + column, header.get(column))) {
                return false;
            }
        }
        return header.size() > 1 && !NumberText.isNumber(header.get(header.size() - 1));
    }

    private RowBuffer checked(RowBuffer row) {
        if (row.count() < end) {
            // One cell alone is more likely a stray line than the start of a wide row.
            if (!mayEndEarly || (row.count() == region.offset() + 1 && region.width() > 2)) {
                throw wrongWidth(row, row.count(), "");
            }
            firstShort = shortRows++ == 0 ? row.line() : firstShort;
            row.padTo(end);
        }
        if (row.length() > row.length(region.offset(), end)) {
            Row cut = row.toRow();
            boolean escaped = cut.cells().stream().anyMatch(cell -> cell.endsWith("\\"));
            throw wrongWidth(
                    row,
                    cut.extent(),
                    escaped
                            ? "; if a backslash escapes the delimiter, add `escapes`"
                            : "; a cell that holds the delimiter needs quotes");
        }
        return row;
    }

    private RuntimeException wrongWidth(RowBuffer row, int count, String advice) {
        return input.error(
                row.line(),
                "it has " + count(count, "cell") + ", but the table has " + region.width() + " columns" + advice);
    }

    private void noteWhatWasLeftOut() {
        if (blanksAmongData > 0) {
            input.note("left out " + count(blanksAmongData, "blank line") + ", first at line " + firstBlank);
        }
        if (comments > 0) {
            input.note("left out " + count(comments, "comment line") + " starting with # (`allRows`)");
        }
        if (headers > 0) {
            input.note("left out " + count(headers, "repeat") + " of the header (`allRows`)");
        }
        if (emptyRows > 0) {
            input.note("every value is missing in " + count(emptyRows, "row") + ", first at line " + firstEmpty);
        }
        if (shortRows > 0 && !skippedAny) {
            input.note("the last cells are absent from " + count(shortRows, "row") + ", first at line " + firstShort
                    + ", and are read as missing");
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
