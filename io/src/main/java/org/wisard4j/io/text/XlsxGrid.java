package org.wisard4j.io.text;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.wisard4j.WisardException;
import org.wisard4j.io.grid.Grid;
import org.wisard4j.io.grid.GridSource;
import org.wisard4j.io.grid.Row;
import org.wisard4j.io.grid.RowBuffer;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.Input;
import org.wisard4j.table.text.Values;

/** One sheet of a workbook, with the values that it stores: not as they are rounded for display. */
public final class XlsxGrid implements Grid {
    private static final double LAST_DAY = 2_958_465;
    private static final int DAY_THAT_NEVER_WAS = 60;
    private static final long MILLIS_PER_DAY = 86_400_000;

    private final Input input;
    private final int sheet;
    private final boolean styled;
    private final Map<String, Boolean> dateFormats = new HashMap<>();
    /** A sheet leaves out empty cells, so short rows are filled up to this. */
    private int width;

    private XlsxGrid(Input input, int sheet, boolean styled) {
        this.styled = styled;
        this.input = input;
        this.sheet = sheet;
    }

    /** A workbook that a program wrote may have no styles, and so no dates. */
    public static FileSource source(Input input, boolean styled) throws IOException {
        List<Sheet> sheets;
        try (ReadableWorkbook book = open(input, styled)) {
            sheets = book.getSheets().toList();
        }
        List<String> names = sheets.stream().map(Sheet::getName).toList();
        String wanted = input.options.sheet;
        XlsxGrid best = null;
        int most = 0;
        for (int index = 0; index < sheets.size(); index++) {
            if (wanted == null ? isVisible(sheets.get(index)) : isNamed(names, index, wanted)) {
                XlsxGrid grid = new XlsxGrid(input, index, styled);
                int filled = grid.measure();
                // A later sheet must be clearly larger, as a table is than a cover page.
                if (best == null || (filled > 4 * most && most < 50)) {
                    best = grid;
                    most = filled;
                }
            }
        }
        if (best == null) {
            throw input.error("there is no sheet " + (wanted == null ? "to see" : Values.quote(wanted))
                    + "; the sheets are " + String.join(", ", names));
        }
        if (wanted == null && names.size() > 1) {
            input.note("read the sheet '" + names.get(best.sheet) + "', of " + String.join(", ", names) + " (--sheet)");
        }
        return new GridSource(input, best);
    }

    private static boolean isVisible(Sheet sheet) {
        return sheet.getVisibility() == SheetVisibility.VISIBLE;
    }

    private static boolean isNamed(List<String> names, int index, String wanted) {
        return names.stream().anyMatch(wanted::equalsIgnoreCase)
                ? names.get(index).equalsIgnoreCase(wanted)
                : wanted.equals(Integer.toString(index + 1));
    }

    /** Finds the width, and returns how many of the first cells are filled. */
    private int measure() throws IOException {
        int filled = 0;
        for (Row row : Row.head(input, this)) {
            width = Math.max(width, row.extent());
            filled += row.filled();
        }
        return filled;
    }

    private static ReadableWorkbook open(Input input, boolean styled) throws IOException {
        try {
            return new ReadableWorkbook(input.unpackedFile().toFile(), new ReadingOptions(styled, true));
        } catch (IOException | RuntimeException e) {
            throw input.damaged(e);
        }
    }

    @Override
    public Cursor open(RowBuffer cells) throws IOException {
        ReadableWorkbook book = open(input, styled);
        Stream<org.dhatim.fastexcel.reader.Row> stream;
        try {
            stream = book.getSheet(sheet).orElseThrow().openStream();
        } catch (IOException | RuntimeException e) {
            book.close();
            throw input.damaged(e);
        }
        Iterator<org.dhatim.fastexcel.reader.Row> rows = stream.iterator();
        int skip = input.options.skipRows == null ? 0 : input.options.skipRows;
        return new Cursor() {
            @Override
            public boolean advance() {
                try {
                    while (rows.hasNext()) {
                        var row = rows.next();
                        if (row.getRowNum() > skip) {
                            cells.begin(row.getRowNum());
                            for (int column = 0; column < Math.max(width, row.getCellCount()); column++) {
                                Cell cell = row.hasCell(column) ? row.getCell(column) : null;
                                String text = cell == null ? "" : text(cell, book.isDate1904());
                                if (column < width || !text.isEmpty() || width == 0) {
                                    cells.add(text);
                                }
                            }
                            return true;
                        }
                    }
                    return false;
                } catch (WisardException e) {
                    throw e;
                } catch (RuntimeException e) {
                    throw input.damaged(e);
                }
            }

            @Override
            public void close() throws IOException {
                try (book) {
                    stream.close();
                }
            }
        };
    }

    private String text(Cell cell, boolean from1904) {
        Object value = cell.getValue();
        if (value instanceof BigDecimal number) {
            double serial = number.doubleValue();
            return serial >= 0 && serial <= LAST_DAY && isDate(cell)
                    ? isoTime(serial, from1904)
                    : RowBuffer.unmistakable(Values.category(serial));
        }
        if (cell.getType() == CellType.FORMULA && (cell.getRawValue() == null || value == null)) {
            throw input.error("the formula in cell " + cell.getAddress()
                    + " has no stored result; open the workbook in a spreadsheet and save it");
        }
        if (value instanceof Boolean truth) {
            return truth ? "TRUE" : "FALSE";
        }
        return value == null ? "" : value.toString();
    }

    private boolean isDate(Cell cell) {
        Integer id = cell.getDataFormatId();
        if (id != null && ((id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47))) {
            return true;
        }
        String format = cell.getDataFormatString();
        return format != null
                && dateFormats.computeIfAbsent(
                        format,
                        code -> code.toLowerCase(Locale.ROOT)
                                .replaceAll("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].", "")
                                .matches(".*[ydhs].*"));
    }

    private static String isoTime(double serial, boolean from1904) {
        LocalDate origin =
                from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, serial < DAY_THAT_NEVER_WAS ? 31 : 30);
        LocalDateTime time = origin.atStartOfDay().plus(Duration.ofMillis(Math.round(serial * MILLIS_PER_DAY)));
        if (serial < 1) {
            return time.format(DateTimeFormatter.ISO_LOCAL_TIME);
        }
        return time.format(
                serial == Math.rint(serial) ? DateTimeFormatter.ISO_LOCAL_DATE : DateTimeFormatter.ISO_LOCAL_DATE_TIME);
    }
}
