package org.wisard4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.wisard4j.io.Read.refusal;
import static org.wisard4j.io.Read.with;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.function.Consumer;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XlsxTest {
    private static byte[] workbook(Consumer<Worksheet> change) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook book = new Workbook(bytes, "test", "1.0")) {
            book.newWorksheet("About").value(0, 0, "Notes");
            Worksheet sheet = book.newWorksheet("Data");
            sheet.value(0, 1, "A title");
            String[] names = {"size", "seen", "ok", "kind"};
            for (int column = 0; column < names.length; column++) {
                sheet.value(2, column + 1, names[column]);
            }
            sheet.value(3, 1, 1.234);
            sheet.style(3, 1).format("0.0 \"days\"").set();
            sheet.value(3, 2, LocalDateTime.of(1970, 1, 2, 0, 1));
            sheet.style(3, 2).format("dd/mm/yyyy").set();
            sheet.value(3, 3, true);
            sheet.value(3, 4, "a");
            sheet.value(4, 1, "2,5");
            sheet.value(4, 3, false);
            change.accept(sheet);
        }
        return bytes.toByteArray();
    }

    @Test
    void readsStoredValuesFromTheSheetWithTheTable() throws IOException {
        Read read = Read.bytes(workbook(sheet -> {}), with());
        assertThat(read.columns()).isEqualTo("size:number seen:time ok:boolean kind:category");
        assertThat(read.rows()).containsExactly("1.234|86460|1|a", "2.5||0|");
        assertThat(read.notes()).contains("the sheet 'Data'", "'A title'");
    }

    @Test
    void namesWhatItCannotRead() throws IOException {
        byte[] book = workbook(sheet -> sheet.formula(4, 2, "1+1"));
        assertThat(refusal(() -> Read.bytes(book, with()))).contains("cell C5 has no stored result");
        assertThat(refusal(() -> Read.bytes(book, with().sheet("Other")))).contains("About, Data");
        assertThat(refusal(() -> Read.bytes(Arrays.copyOf(book, book.length / 2), with())))
                .contains("cut short");
    }

    @Test
    void readsAWorkbookWithNoStyles(@TempDir Path folder) throws IOException {
        Path bare = Files.write(folder.resolve("bare.xlsx"), workbook(sheet -> {}));
        try (FileSystem zip = FileSystems.newFileSystem(bare)) {
            Files.delete(zip.getPath("xl/styles.xml"));
            Path types = zip.getPath("[Content_Types].xml");
            Files.writeString(types, Files.readString(types).replaceAll("<[^<>]*styles\\.xml[^<>]*>", ""));
        }
        assertThat(Read.bytes(Files.readAllBytes(bare), with()).rows())
                .hasSize(2)
                .last()
                .isEqualTo("2.5||0|");
    }
}
