package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.poi.hssf.usermodel.HSSFRow;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wisard4j.testing.JdkTool;

/** The command's jar leaves out parts of the readers' libraries, and must still hold all that reading needs. */
class BundledReadersIT {
    private static final Path ROOT = Path.of(System.getProperty("wisard4j.root"));
    static final Path PARQUET = ROOT.resolve("io/src/test/resources/parquet");

    @TempDir
    Path folder;

    private String train(Path data) throws Exception {
        String jar = ROOT.resolve("cli/target/wisard.jar").toString();
        String output = JdkTool.run(folder, "java", "-jar", jar, "train", data.toString(), "-o", "model.wisard")
                .orFail();
        assertThat(output).doesNotContain("SLF4J", "Log4j", "WARNING");
        return output;
    }

    @Test
    void readsParquetOfEveryCodec() throws Exception {
        Path parts = Files.createDirectory(folder.resolve("parts"));
        for (String name : new String[] {"checked", "snappy", "gzip", "brotli", "lz4", "zstd-v2", "delta"}) {
            Files.copy(PARQUET.resolve(name + ".parquet"), parts.resolve(name + ".parquet"));
        }
        assertThat(train(parts)).contains("350 rows");
    }

    @Test
    void readsAnOldWorkbookWithFormulas() throws Exception {
        Path file = folder.resolve("old.xls");
        try (HSSFWorkbook book = new HSSFWorkbook()) {
            HSSFSheet sheet = book.createSheet();
            for (int i = 0; i < 12; i++) {
                HSSFRow row = sheet.createRow(i);
                row.createCell(0).setCellFormula("GEOMEAN(" + i % 2 + "+1.5)");
                row.createCell(1).setCellValue(i % 2 == 0 ? "low" : "high");
            }
            book.getCreationHelper().createFormulaEvaluator().evaluateAll();
            book.write(file.toFile());
        }
        assertThat(train(file)).contains("12 rows");
    }
}
