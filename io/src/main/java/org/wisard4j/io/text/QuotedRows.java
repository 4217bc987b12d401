package org.wisard4j.io.text;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import org.wisard4j.WisardException;
import org.wisard4j.io.grid.RowBuffer;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.source.Limits;

/** Delimited text with quotes in it, cut into cells by FastCSV. */
final class QuotedRows extends CsvCallbackHandler<Boolean> {
    private final Input input;
    private final boolean runs;
    private final long linesBefore;
    private final RowBuffer cells;
    private final Iterator<Boolean> rows;

    QuotedRows(DelimitedGrid grid, Reader text, long linesBefore, RowBuffer cells) {
        this.input = grid.input();
        this.runs = grid.delimiter() == ' ';
        this.linesBefore = linesBefore;
        this.cells = cells;
        rows = CsvReader.builder()
                .fieldSeparator(grid.delimiter())
                .trimWhitespacesAroundQuotes(grid.quoting() == DelimitedGrid.Quoting.PADDED)
                .allowUnclosedQuote(false)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(Limits.CELL_CHARACTERS)
                .build(this, runs ? new TabsAsSpaces(text) : text)
                .iterator();
    }

    /** Puts the next row into the cells, or returns false. */
    boolean advance() throws IOException {
        try {
            return rows.hasNext() && rows.next();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (CsvParseException e) {
            if (e.getCause() instanceof WisardException cause) {
                throw cause;
            }
            if (e.getCause() instanceof Error cause) {
                throw cause;
            }
            throw input.error(
                    cells.line(),
                    "a quote is not closed, text follows it, or a cell is longer than the limit of "
                            + Limits.CELL_CHARACTERS
                            + " characters; if quotes are ordinary text here, add `quotes=false`, or if backslashes escape them, `escapes`");
        }
    }

    @Override
    protected void beginRecord(long startingLine) {
        cells.begin(linesBefore + startingLine);
    }

    @Override
    protected void addField(char[] text, int offset, int length, boolean quoted) {
        if (quoted) {
            cells.markQuoted();
        }
        if (length > 0 || quoted || !runs) {
            cells.addTrimmed(text, offset, offset + length, !quoted);
        }
    }

    @Override
    protected Boolean buildRecord() {
        return true;
    }

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return cells.count();
    }

    @Override
    protected void setComment(char[] text, int offset, int length) {}

    @Override
    protected void setEmpty() {
        cells.add("");
    }

    private static final class TabsAsSpaces extends FilterReader {
        TabsAsSpaces(Reader in) {
            super(in);
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            int read = in.read(buffer, offset, length);
            for (int i = offset; i < offset + read; i++) {
                buffer[i] = buffer[i] == '\t' ? ' ' : buffer[i];
            }
            return read;
        }
    }
}
