package org.wisard4j.io.workbook;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.OldFileFormatException;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.DirectoryNode;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.usermodel.SheetVisibility;
import org.wisard4j.WisardException;
import org.wisard4j.io.source.Input;

/** An .xls file of Excel 97 to 2003. A sheet has at most 65,536 rows, and all are held in memory. */
public final class XlsWorkbook implements Workbook {
    private final Input input;
    private final HSSFWorkbook book;
    private final List<Sheet> sheets = new ArrayList<>();
    private final Map<Short, CellFormat> formats = new HashMap<>();
    private final Map<Integer, List<Cell>> cells = new HashMap<>();

    public XlsWorkbook(Input input) throws IOException {
        this.input = input;
        try (POIFSFileSystem file = new POIFSFileSystem(input.bytes())) {
            DirectoryNode root = file.getRoot();
            if (root.hasEntry("EncryptedPackage")) {
                throw locked();
            }
            if (!root.hasEntryCaseInsensitive("Workbook") && !root.hasEntryCaseInsensitive("Book")) {
                throw input.error("this is an Office file, but no workbook");
            }
            book = new HSSFWorkbook(root, false);
            for (int sheet = 0; sheet < book.getNumberOfSheets(); sheet++) {
                sheets.add(
                        new Sheet(book.getSheetName(sheet), book.getSheetVisibility(sheet) == SheetVisibility.VISIBLE));
            }
        } catch (EncryptedDocumentException e) {
            throw locked();
        } catch (OldFileFormatException e) {
            throw input.error("this workbook is of Excel 95 or older; save it as .xlsx or as CSV");
        } catch (WisardException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw input.damaged(e);
        }
    }

    private WisardException locked() {
        return input.error("the workbook is protected by a password; save a copy without it");
    }

    @Override
    public List<Sheet> sheets() {
        return sheets;
    }

    @Override
    public Cells open(int sheet) {
        Iterator<Cell> all = cells.computeIfAbsent(sheet, this::read).iterator();
        return () -> all.hasNext() ? all.next() : null;
    }

    private List<Cell> read(int sheet) {
        List<Cell> filled = new ArrayList<>();
        try {
            for (var row : book.getSheetAt(sheet)) {
                for (var cell : row) {
                    String text = text(cell);
                    if (!text.isEmpty()) {
                        filled.add(new Cell(row.getRowNum() + 1, cell.getColumnIndex(), text));
                    }
                }
            }
        } catch (RuntimeException e) {
            throw input.damaged(e);
        }
        return filled;
    }

    private String text(org.apache.poi.ss.usermodel.Cell cell) {
        CellType type = cell.getCellType() == CellType.FORMULA ? cell.getCachedFormulaResultType() : cell.getCellType();
        return switch (type) {
            case NUMERIC ->
                format(cell.getCellStyle())
                        .text(
                                cell.getNumericCellValue(),
                                book.getInternalWorkbook().isUsing1904DateWindowing());
            case STRING -> cell.getStringCellValue();
            case BOOLEAN -> cell.getBooleanCellValue() ? "TRUE" : "FALSE";
            case ERROR -> FormulaError.forInt(cell.getErrorCellValue()).getString();
            default -> "";
        };
    }

    private CellFormat format(CellStyle style) {
        return formats.computeIfAbsent(style.getDataFormat(), id -> {
            // POI has only stand-in codes for the East Asian formats that are built in.
            String code = style.getDataFormatString();
            return CellFormat.of(id, code == null || code.startsWith("reserved-") ? null : code);
        });
    }
}
