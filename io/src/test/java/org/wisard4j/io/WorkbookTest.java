package org.wisard4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.wisard4j.io.Read.refusal;
import static org.wisard4j.io.Read.with;
import static org.wisard4j.io.Workbooks.column;
import static org.wisard4j.io.Workbooks.parts;
import static org.wisard4j.io.Workbooks.text;
import static org.wisard4j.io.Workbooks.xlsx;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbookTest {
    private static final String NUMBERS = column("<c><v>1.1000000000000001</v></c>", "<c t='n'><v>2E-3</v></c>");

    private static Read read(String rows, String code, UnaryOperator<String> change) {
        return Read.bytes(xlsx(parts(rows, code), change), with());
    }

    private static Read read(String rows) {
        return read(rows, "0", xml -> xml);
    }

    @Test
    void readsStoredValuesFromTheSheetWithTheTable() {
        Read read = read(
                "<row r='1'><c r='B1' t='str'><v>A title</v></c></row><row r='3'><c/>" + text("size") + text("seen")
                        + text("ok") + text("kind") + "</row>"
                        + "<row><c r='B4'><v>1.234</v></c><c s='1'><v>25570.000694444443</v></c>"
                        + "<c t='b'><v>1</v></c><c t='s'><v>2</v></c></row>"
                        + "<row><c r='A5'/>" + text("2,5") + "<c r='D5' t='b'><v>0</v></c></row>",
                "dd/mm/yyyy",
                xml -> xml);
        assertThat(read.columns()).isEqualTo("size:number seen:time ok:boolean kind:category");
        assertThat(read.rows()).containsExactly("1.234|86460|1|a\rb_x0041_", "2.5||0|");
        assertThat(read.notes()).contains("the sheet 'Data'", "'A title'");
    }

    @ParameterizedTest
    @CsvSource({
        "xl/, ''",
        "xl/data.xml, xl\\data.xml",
        "http://schemas.openxmlformats.org/(\\w+)/2006, http://purl.oclc.org/ooxml/$1",
        "' r=.\\w+.', ''",
        "<Relationship Id=.[ws].[^>]*>, ''",
        "xl/styles.xml, unused.xml"
    })
    void readsEveryValidForm(String pattern, String replacement) {
        String escaped = replacement.replace("\\", "\\\\");
        Read read = read(NUMBERS, "0", xml -> xml.replace("../xl/", "").replaceAll(pattern, escaped));
        assertThat(read.columns()).isEqualTo("x:number kind:category");
        assertThat(read.rows()).containsExactly("1.1|a", "0.002|a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            14                  | 25570   | 25571.5 | time   | 86400 | 216000
            57                  | 25570   | 25571.5 | time   | 86400 | 216000
            mmm                 | 25570   | 25571.5 | time   | 86400 | 216000
            [$-409]h:mm AM/PM   | 25570   | 25571.5 | time   | 86400 | 216000
            mm:ss.0             | 0.25    | 0.5     | time   | 21600 | 43200
            [h]:mm:ss           | 0.75    | 1.25    | number | 64800 | 108000
            46                  | -0.5    | 400     | number | -43200| 34560000
            h:mm                | 0.75    | 1.25    | number | 64800 | 108000
            0.0 "days"          | 25570   | 1.25    | number | 25570 | 1.25
            [Red]0.0 m;General  | 25570   | 1.25    | number | 25570 | 1.25
            """)
    void tellsDatesAndDurationsByTheirFormat(
            String code, String a, String b, String type, String first, String second) {
        Read read = read(column("<c s='1'><v>" + a + "</v></c>", "<c s='1'><v>" + b + "</v></c>"), code, xml -> xml);
        assertThat(read.columns()).startsWith("x:" + type);
        assertThat(read.rows()).containsExactly(first + "|a", second + "|a");
    }

    @Test
    void readsIsoDatesAndThoseFrom1904() {
        String rows = column("<c s='1' t='d'><v>1970-01-02T00:01:00</v></c>", "<c s='1'><v>24108</v></c>");
        Read read = read(rows, "14", xml -> xml.replace("<workbookPr", "<workbookPr date1904='1'"));
        assertThat(read.rows()).containsExactly("86460|a", "86400|a");
    }

    @Test
    void readsTheResultsOfFormulas() {
        String rows = column(
                "<c t='str'><f>IF(B2=1,2,\"\")</f><v/></c>",
                "<c><f>B3*0</f><v>0</v></c>",
                "<c><f t='shared' ref='A4:A5' si='0'>ATAN2(B4,B5)</f><v>9</v></c>",
                "<c t='e'><f t='shared' si='0'/><v>#DIV/0!</v></c>");
        assertThat(read(rows).rows()).containsExactly("|a", "0|a", "9|a", "|a");
        assertThat(read(rows, "0", WorkbookTest::awaitCalculation).rows()).containsExactly("|a", "0|a", "9|a", "|a");
    }

    private static String awaitCalculation(String xml) {
        return xml.replace("<calcPr", "<calcPr fullCalcOnLoad='1'");
    }

    @Test
    void refusesFormulasThatWereNeverComputed() {
        String zeros = column("<c><v>3</v></c>", "<c><f>A2*2</f><v>0</v></c>");
        assertThat(read(zeros).rows()).containsExactly("3|a", "0|a");
        assertThat(refusal(() -> read(zeros, "0", WorkbookTest::awaitCalculation)))
                .contains("cell A3 has no stored result", "never computed");
        assertThat(refusal(() -> read(column("<c><f>1+1</f><v/></c>")))).contains("cell A2 has no stored result");
    }

    @Test
    void namesWhatItCannotRead() {
        byte[] book = xlsx(parts(NUMBERS, "0"), xml -> xml);
        assertThat(refusal(() -> Read.bytes(book, with().sheet("Other")))).contains("About, Data");
        assertThat(Read.bytes(book, with().sheet("2")).rows()).hasSize(2);
        assertThat(refusal(() -> Read.bytes(Arrays.copyOf(book, book.length / 2), with())))
                .contains("cut short");
        assertThat(refusal(() -> read(NUMBERS + "<row r='2'/>"))).contains("damaged");
        assertThat(refusal(() -> read(NUMBERS + "<row><c r='F4'><v>1</v></c><c r='ZZZZZZZ4'/></row>")))
                .contains("damaged");
        assertThat(refusal(() -> read(NUMBERS, "0", xml -> xml.replace("workbook.xml", "workbook.bin"))))
                .contains("no .xlsx workbook");
    }

    @Test
    void comparesTheChecksumOfTheSheet() {
        byte[] book = xlsx(parts(NUMBERS, "0"), xml -> xml);
        // The archive's directory has an entry's checksum 30 bytes before its name.
        book[new String(book, StandardCharsets.ISO_8859_1).lastIndexOf("xl/data.xml") - 30]++;
        assertThat(refusal(() -> Read.bytes(book, with()))).contains("damaged");
    }

    @Test
    void expandsNoEntity() {
        Map<String, String> parts = parts(column(text("&e;"), text("b")), "0");
        parts.merge("xl/data.xml", "<!DOCTYPE worksheet [<!ENTITY e 'expanded'>]>", (sheet, type) -> type + sheet);
        assertThat(refusal(() -> Read.bytes(xlsx(parts, xml -> xml), with()))).contains("damaged");
    }

    @Test
    void readsTheOlderFormat() throws IOException {
        Read read = Read.bytes(Workbooks.xls(), with());
        assertThat(read.columns()).isEqualTo("size:number seen:time ok:boolean twice:number kind:category");
        assertThat(read.rows()).containsExactly("1.125|86460|1|2.25|é", "2.25|172860|0||é");
        assertThat(refusal(() -> Read.bytes(office("EncryptedPackage"), with())))
                .contains("password");
        assertThat(refusal(() -> Read.bytes(office("Book"), with()))).contains("Excel 95");
        assertThat(refusal(() -> Read.bytes(office("WordDocument"), with()))).contains("no workbook");
    }

    private static byte[] office(String entry) {
        try (POIFSFileSystem file = new POIFSFileSystem()) {
            file.createDocument(InputStream.nullInputStream(), entry);
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            file.writeFilesystem(bytes);
            return bytes.toByteArray();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
