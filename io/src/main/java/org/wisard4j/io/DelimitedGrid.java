package org.wisard4j.io;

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
import org.wisard4j.table.Values;

/**
 * Delimited text of a known dialect, cut into cells by FastCSV.
 *
 * @param delimiter a space for any run of spaces and tabs, or {@link #ONE_COLUMN}
 * @param skip how many lines to pass over unparsed
 */
record DelimitedGrid(Input input, char delimiter, Quoting quoting, int skip) implements Grid {
    /** A noncharacter, so that no line is cut. */
    static final char ONE_COLUMN = '\ufffe';

    private static final char NO_QUOTE = '\uffff';

    /** How quotes are used. */
    enum Quoting {
        STANDARD,
        /** With spaces between the quotes and the delimiter. */
        PADDED,
        NONE
    }

    @Override
    public boolean commaIsNoDecimalMark() {
        return delimiter == ',';
    }

    @Override
    public Cursor open(Cells cells) throws IOException {
        Reader text = input.text();
        Handler handler = new Handler(cells);
        CsvReader<Boolean> csv = CsvReader.builder()
                .fieldSeparator(delimiter)
                .quoteCharacter(quoting == Quoting.NONE ? NO_QUOTE : '"')
                .trimWhitespacesAroundQuotes(quoting == Quoting.PADDED)
                .allowUnclosedQuote(false)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(Limits.CELL_CHARACTERS)
                .build(handler, delimiter == ' ' ? new TabsAsSpaces(text) : text);
        Iterator<Boolean> rows = csv.iterator();
        return new Cursor() {
            private boolean started;

            @Override
            public boolean advance() throws IOException {
                try {
                    if (!started) {
                        started = true;
                        csv.skipLines(skip);
                    }
                    if (!rows.hasNext()) {
                        return false;
                    }
                    rows.next();
                } catch (UncheckedIOException e) {
                    throw e.getCause();
                } catch (CsvParseException e) {
                    throw explain(e, cells.line());
                }
                return true;
            }

            @Override
            public void close() throws IOException {
                csv.close();
            }
        };
    }

    private RuntimeException explain(CsvParseException e, long line) {
        if (e.getCause() instanceof WisardException cause) {
            return cause;
        }
        if (e.getCause() instanceof Error cause) {
            throw cause;
        }
        if (line == 0) {
            return input.error("there is nothing below line " + skip);
        }
        return input.error(
                line,
                String.valueOf(e.getMessage()).contains("buffer size")
                        ? "a cell is longer than " + Limits.CELL_CHARACTERS
                                + " characters, which is the limit; is a quote left open?"
                        : "a quote is not closed, or text follows it; if quotes are ordinary text here, add --no-quotes");
    }

    private final class Handler extends CsvCallbackHandler<Boolean> {
        private final Cells cells;
        private final boolean runs = delimiter == ' ';

        Handler(Cells cells) {
            this.cells = cells;
        }

        @Override
        protected void beginRecord(long startingLine) {
            cells.begin(startingLine);
        }

        @Override
        protected void addField(char[] text, int offset, int length, boolean quoted) {
            int end = offset + length;
            if (length > 0 && isPlain(text[offset]) && isPlain(text[end - 1])) {
                cells.add(text, offset, end);
            } else if (length > 0 || quoted || !runs) {
                addTrimmed(text, offset, end, quoted);
            }
        }

        private static boolean isPlain(char c) {
            return c > '\'' && c < '\u007f';
        }

        private void addTrimmed(char[] text, int start, int end, boolean quoted) {
            int from = start;
            int to = end;
            while (from < to && Values.isPadding(text[from])) {
                from++;
            }
            while (from < to && Values.isPadding(text[to - 1])) {
                to--;
            }
            if (!quoted && to - from >= 2 && text[from] == text[to - 1] && (text[from] == '"' || text[from] == '\'')) {
                addTrimmed(text, from + 1, to - 1, true);
            } else {
                cells.add(text, from, to);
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
        protected void setEmpty() {}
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
