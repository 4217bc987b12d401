package org.wisard4j.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.poi.hssf.usermodel.HSSFRow;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;

/** Small workbooks. Those in .xlsx are written as XML, so that a test can use any form that the format allows. */
final class Workbooks {
    static final String TEXTS = "<si><t>x</t></si><si><r><t>k</t></r><r><t>ind</t></r><rPh><t>sound</t></rPh></si>"
            + "<si><t>a_x000D_b_x005F_x0041_</t></si>";
    static final String HEADER = "<row r='1'><c r='A1' t='s'><v>0</v></c><c r='B1' t='s'><v>1</v></c></row>";

    private static final String LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final String MAIN = " xmlns='http://schemas.openxmlformats.org/spreadsheetml/2006/main'";

    private Workbooks() {}

    /** A cover sheet, then one with these rows. Style 1 has the format {@code code}, or if it is a number, that id. */
    static Map<String, String> parts(String rows, String code) {
        Map<String, String> parts = new LinkedHashMap<>();
        parts.put("[Content_Types].xml", "<Types/>");
        parts.put(
                "_rels/.rels", "<Relationships>" + link("w", "officeDocument", "xl/workbook.xml") + "</Relationships>");
        parts.put(
                "xl/_rels/workbook.xml.rels",
                "<Relationships>" + link("a", "worksheet", "about.xml") + link("d", "worksheet", "/xl/Data.xml")
                        + link("t", "sharedStrings", "../xl/texts.xml") + link("s", "styles", "styles.xml")
                        + "</Relationships>");
        parts.put(
                "xl/workbook.xml",
                "<workbook" + MAIN + " xmlns:r='" + LINK + "'><workbookPr/><sheets><sheet name='About' r:id='a'/>"
                        + "<sheet name='Data' r:id='d'/></sheets><calcPr/></workbook>");
        parts.put("xl/about.xml", sheet("<row>" + text("Notes") + "</row>"));
        parts.put("xl/data.xml", sheet(rows));
        parts.put("xl/texts.xml", "<sst" + MAIN + ">" + TEXTS + "</sst>");
        parts.put(
                "xl/styles.xml",
                "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='" + code + "'/></numFmts>"
                        + "<cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs><xf/><xf numFmtId='"
                        + (code.matches("[1-9]\\d") ? code : "164") + "'><alignment/></xf></cellXfs></styleSheet>");
        return parts;
    }

    private static String sheet(String rows) {
        return "<worksheet" + MAIN + "><sheetData>" + rows + "</sheetData></worksheet>";
    }

    private static String link(String id, String kind, String target) {
        return "<Relationship Id='" + id + "' Type='" + LINK + "/" + kind + "' Target='" + target + "'/>";
    }

    static String text(String text) {
        return "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
    }

    /** The header, then a row for each cell, with the label "a" beside it. Nothing but the header says where it is. */
    static String column(String... cells) {
        StringBuilder rows = new StringBuilder(HEADER);
        for (String cell : cells) {
            rows.append("<row>").append(cell).append(text("a")).append("</row>");
        }
        return rows.toString();
    }

    /** Zips the parts, with {@code change} made to their names and contents. */
    static byte[] xlsx(Map<String, String> parts, UnaryOperator<String> change) {
        List<Object> entries = new ArrayList<>();
        parts.forEach((name, xml) -> {
            entries.add(change.apply(name));
            entries.add(change.apply(xml).getBytes(UTF_8));
        });
        try {
            return Samples.zip(entries.toArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static byte[] xls() throws IOException {
        try (HSSFWorkbook book = new HSSFWorkbook()) {
            book.createSheet("Hidden").createRow(0).createCell(0).setCellValue("secret");
            HSSFSheet sheet = book.createSheet("Data");
            book.setSheetHidden(0, true);
            HSSFRow header = sheet.createRow(0);
            for (String name : List.of("size", "seen", "ok", "twice", "kind")) {
                header.createCell(header.getPhysicalNumberOfCells()).setCellValue(name);
            }
            var date = book.createCellStyle();
            date.setDataFormat((short) 31);
            for (int i = 1; i <= 2; i++) {
                HSSFRow row = sheet.createRow(i);
                row.createCell(0).setCellValue(i * 1.125);
                row.createCell(1).setCellValue(LocalDateTime.of(1970, 1, 1 + i, 0, 1));
                row.getCell(1).setCellStyle(date);
                row.createCell(2).setCellValue(i == 1);
                row.createCell(3).setCellFormula(i == 1 ? "A2*2" : "1/0");
                row.createCell(4).setCellValue("é");
            }
            book.getCreationHelper().createFormulaEvaluator().evaluateAll();
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            book.write(bytes);
            return bytes.toByteArray();
        }
    }
}
