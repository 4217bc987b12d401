package org.wisard4j.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.sql.rowset.CachedRowSet;
import javax.sql.rowset.RowSetMetaDataImpl;
import javax.sql.rowset.RowSetProvider;
import org.junit.jupiter.api.Test;

class TablesTest {
    @Test
    void valuesGiveTheTypes() {
        record Event(UUID id, long count, String price, String zip, String note, Instant at, Boolean paid) {}
        Table table = Tables.of(List.of(
                new Event(new UUID(0, 1), 3, "1.5", "01234", "it came too late", Instant.ofEpochSecond(60), null),
                new Event(new UUID(0, 2), 4, "NA", "99999", "all was just fine", Instant.EPOCH, true)));
        assertThat(table.schema().fields())
                .hasToString(
                        "[id: id, count: number, price: number, zip: category, note: text, at: time, paid: boolean]");
        assertThat(((NumberColumn) table.column(5)).values()).containsExactly(60, 0);
        Row later = new RowBinder(new Layout(table.schema(), 1), false)
                .bind(Map.of("at", OffsetDateTime.parse("1970-01-01T02:01+02:00")));
        assertThat(later.number(3)).isEqualTo(60);
    }

    @Test
    void mapsMayLackKeysAndTypesMayBeGiven() {
        Table table = Tables.of(List.of(Map.of("b", 1, "a", 2.0), Map.of("c", "x")), Map.of("a", ColumnType.CATEGORY));
        assertThat(table.schema().fields()).hasToString("[a: category, b: number, c: category]");
        assertThat(((TextColumn) table.column(0)).values()).containsExactly("2", "");
        assertThat(((TextColumn) table.column(2)).values()).containsExactly("", "x");
        assertThatThrownBy(() -> Tables.of(List.of(Map.of("a", 1), Map.of("a", "many"))))
                .hasMessage("row 2, column 'a': 'many' is not a number");
        assertThatThrownBy(() -> Tables.of(List.of())).hasMessage("there are no rows");
    }

    @Test
    void aResultSetIsRead() throws SQLException {
        RowSetMetaDataImpl columns = new RowSetMetaDataImpl();
        columns.setColumnCount(3);
        for (int column = 1; column <= 3; column++) {
            columns.setColumnLabel(column, List.of("key", "price", "sold").get(column - 1));
            columns.setColumnType(
                    column,
                    List.of(Types.INTEGER, Types.DECIMAL, Types.TIMESTAMP).get(column - 1));
        }
        columns.setAutoIncrement(1, true);
        try (CachedRowSet rows = RowSetProvider.newFactory().createCachedRowSet()) {
            rows.setMetaData(columns);
            rows.moveToInsertRow();
            rows.updateObject(1, 7);
            rows.updateObject(2, new BigDecimal("2.50"));
            rows.updateObject(3, Timestamp.valueOf("1970-01-02 00:00:00"));
            rows.insertRow();
            rows.moveToCurrentRow();
            rows.beforeFirst();
            Table table = ResultSets.read(rows);
            assertThat(table.schema().fields()).hasToString("[key: id, price: number, sold: time]");
            assertThat(((NumberColumn) table.column(1)).values()).containsExactly(2.5);
            assertThat(((NumberColumn) table.column(2)).values()).containsExactly(86_400);
        }
    }
}
