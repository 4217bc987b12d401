package org.wisard4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.wisard4j.io.Read.refusal;

import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.wisard4j.io.output.CsvOutput;
import org.wisard4j.io.output.Json;

class OutputTest {
    @Test
    void formulasStayTextAndNumbersStayNumbers() throws IOException {
        StringWriter text = new StringWriter();
        try (CsvOutput csv = new CsvOutput(text)) {
            csv.row("=1+1", "+x", "-2+3", "@a", "\t=1", " =1");
            csv.row("-1", "+2.5e3", "+", "-", "<=50K", "a,\"b");
            csv.row("");
        }
        assertThat(text.toString().lines())
                .containsExactly("'=1+1,'+x,'-2+3,'@a,'\t=1,' =1", "-1,+2.5e3,+,-,<=50K,\"a,\"\"b\"", "\"\"");
    }

    @Test
    void jsonGoesBothWays() {
        Object value = Map.of("a\"\n", Arrays.asList(1L, 2.5, null, true, "é", Map.of()));
        assertThat(Json.read(Json.write(value))).isEqualTo(value);
        assertThat(Json.read(Json.writeIndented(value))).isEqualTo(value);
        assertThat(Json.write(List.of(new double[] {Double.NaN, 1}))).isEqualTo("[[null,1.0]]");
        for (String wrong : List.of("", "{", "[1,]", "1 2", "[".repeat(5000))) {
            assertThat(refusal(() -> Json.read(wrong))).startsWith("not valid JSON");
        }
    }
}
