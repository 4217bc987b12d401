package org.wisard4j.table.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

class ValuesTest {
    private static Column read(Table table, ColumnType type) {
        List<Table> batches = new ArrayList<>();
        table.read(Selection.all(table.schema().withType(0, type)), batches::add);
        return batches.get(0).column(0);
    }

    private static Table text(String... cells) {
        return Table.builder().categories("c", cells).build();
    }

    @ParameterizedTest
    @CsvSource({
        "1.0, 1",
        "+1, 1",
        "1.000e+00, 1",
        "' 1 ', 1",
        "-0.0, 0",
        ".50, 0.5",
        "1.25, 1.25",
        "1.000000000000000056e-01, 0.1",
        "12345678901234567890.0, 12345678901234567890",
        "007, 007",
        "2E3, 2E3",
        "None, None",
        "NA, NA",
        "1.2.0, 1.2.0",
        "e\u0301, \u00e9"
    })
    void aCategoryHasOneSpelling(String written, String category) {
        assertThat(((TextColumn) read(text(written), ColumnType.CATEGORY)).get(0))
                .isEqualTo(category);
        assertThat(Values.category(category)).isEqualTo(category);
    }

    @Test
    void numbersInMemoryAreSpelledTheSame() {
        Table numbers =
                Table.builder().numbers("c", 1, -0.0, 0.1, 1e20, Double.NaN).build();
        assertThat(((TextColumn) read(numbers, ColumnType.CATEGORY)).values())
                .containsExactly("1", "0", "0.1", "100000000000000000000", "");
    }

    @Test
    void textInMemoryIsParsedAsItsType() {
        assertThat(((NumberColumn) read(text("TRUE", "no", "NA"), ColumnType.BOOLEAN)).values())
                .containsExactly(1, 0, Double.NaN);
        assertThat(((NumberColumn) read(text("1970-01-02", "1970-01-01T00:01:01.5Z", "01:00"), ColumnType.TIME))
                        .values())
                .containsExactly(86_400, 61.5, 3600);
        assertThatThrownBy(() -> read(text("1", "2023-02-29"), ColumnType.NUMBER))
                .hasMessage("row 2, column 'c': '2023-02-29' is not a number");
        assertThatThrownBy(() -> read(text("2023-02-29"), ColumnType.TIME)).hasMessageContaining("not a date");
    }
}
