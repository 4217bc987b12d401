package org.wisard4j.io.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.Closeable;
import java.io.Flushable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wisard4j.table.text.Values;
import tools.jackson.core.io.NumberOutput;

/**
 * Writes CSV that is safe to open in a spreadsheet: text that would run as a formula gets an apostrophe before it. A
 * number, or a lone plus or minus, is written as it is.
 */
public final class CsvOutput implements Closeable, Flushable {
    private final CsvWriter csv;
    private boolean oneCell;

    public CsvOutput(Writer out) {
        // Most readers skip a blank line, so a row of one empty cell is written as a pair of quotes.
        QuoteStrategy quotes = new QuoteStrategy() {
            @Override
            public boolean quoteEmpty(int line, int cell) {
                return oneCell;
            }
        };
        csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(quotes)
                .build(out);
    }

    /** Writes one line. A failure is an {@link UncheckedIOException}. */
    public void row(String... cells) {
        row(Arrays.asList(cells));
    }

    /** The same for strings, doubles, and nulls for empty cells. */
    public void row(List<? extends @Nullable Object> cells) {
        String[] safe = new String[cells.size()];
        for (int i = 0; i < safe.length; i++) {
            Object cell = cells.get(i);
            safe[i] = cell == null ? "" : cell instanceof Double number ? plain(number) : escape(cell.toString());
        }
        oneCell = safe.length == 1;
        csv.writeRecord(safe);
    }

    /** Java 17's own {@link Double#toString} is several times slower, and not always shortest. */
    private static String plain(double number) {
        if (number == (long) number) {
            return Long.toString((long) number);
        }
        return Double.isFinite(number) ? NumberOutput.toString(number, true) : escape(Double.toString(number));
    }

    static String escape(String cell) {
        if (cell.isEmpty()) {
            return cell;
        }
        char first = cell.charAt(0);
        String text = Values.strip(cell);
        boolean formula = first == '\t' || first == '\r' || (!text.isEmpty() && "=+-@".indexOf(text.charAt(0)) >= 0);
        boolean harmless = !formula || cell.equals("+") || cell.equals("-") || Double.isFinite(Values.number(cell));
        return harmless ? cell : "'" + cell;
    }

    @Override
    public void flush() throws IOException {
        csv.flush();
    }

    /** Flushes, and closes the writer. */
    @Override
    public void close() throws IOException {
        csv.close();
    }
}
