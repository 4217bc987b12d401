package org.wisard4j.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableTest {
    @Test
    void aNullCategoryIsMissing() {
        Table table = Table.builder().categories("skin", "red", null).build();
        assertThat(table.column(0).isMissing(1)).isTrue();
        assertThat(TextColumn.of(Arrays.asList(null, "red")).values()).containsExactly("", "red");
    }

    @Test
    void aBuiltTableSharesNoArrayWithItsCaller() {
        double[] numbers = {1};
        String[] categories = {"a"};
        byte[] pixels = {1};
        double[][] series = {{1}};
        Table table = Table.builder()
                .numbers("number", numbers)
                .categories("category", categories)
                .images("image", new ImageColumn(new Shape(1, 1, 1), pixels))
                .add(
                        new Field("series", ColumnType.SERIES, new Shape(0, 0, 1)),
                        new SeriesColumn(List.<double[][]>of(series)))
                .build();
        numbers[0] = 2;
        categories[0] = "b";
        pixels[0] = 2;
        series[0][0] = 2;
        assertThat(((NumberColumn) table.column(0)).values()).containsExactly(1);
        assertThat(((TextColumn) table.column(1)).values()).containsExactly("a");
        assertThat(((ImageColumn) table.column(2)).pixels()).containsExactly(1);
        assertThat(((SeriesColumn) table.column(3)).get(0)[0]).containsExactly(1);
    }
}
