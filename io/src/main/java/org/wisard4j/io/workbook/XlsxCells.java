package org.wisard4j.io.workbook;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.io.IOException;
import java.util.BitSet;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.source.Archive;
import org.wisard4j.io.workbook.Workbook.Cell;
import org.wisard4j.table.text.Values;

/** One pass over a sheet of an .xlsx file. */
final class XlsxCells implements Workbook.Cells {
    private static final int MOST_COLUMNS = 16_384;
    private static final int LETTERS = 26;

    private final XlsxWorkbook book;
    private final String entry;
    private final Archive archive;
    private final XmlPart xml;

    private int row;
    private int column;
    private String type = "";
    private String style = "";
    private String value = "";
    private boolean formula;

    XlsxCells(XlsxWorkbook book, String entry) throws IOException {
        this.book = book;
        this.entry = entry;
        archive = new Archive(book.input);
        try {
            xml = new XmlPart(archive, entry);
        } catch (IOException | XMLStreamException | RuntimeException e) {
            archive.close();
            throw book.damaged(e);
        }
    }

    @Override
    public @Nullable Cell next() throws IOException {
        try {
            while (advance()) {
                String text = text();
                if (!text.isEmpty()) {
                    return new Cell(row, column, text);
                }
            }
            return null;
        } catch (XMLStreamException | RuntimeException e) {
            throw book.damaged(e);
        }
    }

    /** Reads to the end, and returns the columns in which some formula has a result other than 0. */
    BitSet columnsWithResults() {
        BitSet columns = new BitSet();
        try {
            while (advance()) {
                if (formula && !value.equals("0")) {
                    columns.set(column);
                }
            }
        } catch (XMLStreamException e) {
            throw book.damaged(e);
        }
        return columns;
    }

    /** Moves to the next cell. Rows and cells need not say where they are, and then follow the last. */
    private boolean advance() throws XMLStreamException {
        for (String name = xml.nextIn("sheetData"); name != null; name = xml.nextIn("sheetData")) {
            if (name.equals("c") && row > 0) {
                readCell();
                return true;
            }
            if (name.equals("row")) {
                String number = xml.attribute("r");
                row = after(row, number.isEmpty() ? row + 1 : Integer.parseInt(number));
                column = -1;
            }
        }
        xml.finish();
        return false;
    }

    private void readCell() throws XMLStreamException {
        String reference = xml.attribute("r");
        column = after(column, reference.isEmpty() ? column + 1 : columnOf(reference));
        if (column >= MOST_COLUMNS) {
            throw new XMLStreamException("a cell lies past the last column");
        }
        type = xml.attribute("t");
        style = xml.attribute("s");
        value = "";
        formula = false;
        for (String name = xml.nextIn("c"); name != null; name = xml.nextIn("c")) {
            switch (name) {
                case "v" -> value = xml.text();
                case "is" -> value = xml.richText();
                case "f" -> formula = true;
                default -> {}
            }
        }
    }

    private static int after(int last, int next) throws XMLStreamException {
        if (next <= last) {
            throw new XMLStreamException("rows or cells are out of order");
        }
        return next;
    }

    /** The column of a reference such as AB12, from 0. */
    private static int columnOf(String reference) {
        int number = 0;
        for (int at = 0; at < reference.length() && reference.charAt(at) >= 'A' && number <= MOST_COLUMNS; at++) {
            number = LETTERS * number + Character.toUpperCase(reference.charAt(at)) - 'A' + 1;
        }
        return number - 1;
    }

    private static String nameOf(int column) {
        return (column < LETTERS ? "" : nameOf(column / LETTERS - 1)) + (char) ('A' + column % LETTERS);
    }

    private String text() throws IOException {
        if (formula && isUncomputed()) {
            throw book.input.error(
                    "the formula in cell " + nameOf(column) + row + " has no stored result, as it was never computed;"
                            + " open the workbook in a spreadsheet, recalculate it and save it");
        }
        if (value.isEmpty()) {
            return "";
        }
        return switch (type) {
            case "", "n" -> number();
            case "s" -> book.texts.get(Integer.parseInt(value.strip()));
            case "b" -> Values.truth(value.strip()) == 1 ? "TRUE" : "FALSE";
            case "str" -> XmlPart.unescape(value);
            // Text in the cell itself, an ISO 8601 date, or an error such as #DIV/0!
            default -> value;
        };
    }

    /** A formula that gives "" has a result, of the type text. */
    private boolean isUncomputed() throws IOException {
        if (value.isEmpty()) {
            return type.isEmpty() || type.equals("n");
        }
        return value.equals("0") && book.isPlaceholder(entry, column);
    }

    private String number() {
        int index = style.isEmpty() ? 0 : Integer.parseInt(style);
        CellFormat format = index < book.formats.size() ? book.formats.get(index) : CellFormat.NUMBER;
        try {
            return format.forModelOf(book.input).text(JavaDoubleParser.parseDouble(value), book.from1904);
        } catch (NumberFormatException e) {
            // Some programs write nan or inf, which mean here what they mean in a text file.
            return value;
        }
    }

    @Override
    public void close() throws IOException {
        try (archive) {
            xml.close();
        }
    }
}
