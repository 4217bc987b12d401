package org.wisard4j.table;

import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;

/** Makes a table of a query's rows. This is the only class that needs the module {@code java.sql}. */
public final class ResultSets {
    private ResultSets() {}

    /**
     * Reads the remaining rows into memory, with the types that {@link Tables} gives their values. It leaves them open.
     *
     * @throws SQLException if they cannot be read
     * @throws WisardException if there are none, or two columns have one name
     */
    public static Table read(ResultSet rows) throws SQLException {
        return read(rows, Map.of());
    }

    /**
     * The same with the types of some columns given. Unless it is among them, a column that the database numbers by
     * itself is an id.
     *
     * @throws SQLException if the rows cannot be read
     * @throws WisardException if one of those is no column, or has a value of another type
     */
    public static Table read(ResultSet rows, Map<String, ColumnType> types) throws SQLException {
        ResultSetMetaData facts = rows.getMetaData();
        Map<String, List<@Nullable Object>> columns = new LinkedHashMap<>();
        Map<String, ColumnType> given = new LinkedHashMap<>();
        for (int column = 1; column <= facts.getColumnCount(); column++) {
            String name = facts.getColumnLabel(column);
            if (columns.put(name, new ArrayList<>()) != null) {
                throw new WisardException("several columns are called '" + name + "'; rename all but one with AS");
            }
            if (facts.isAutoIncrement(column)) {
                given.put(name, ColumnType.ID);
            }
        }
        given.putAll(types);
        while (rows.next()) {
            int column = 0;
            for (List<@Nullable Object> values : columns.values()) {
                Object value = rows.getObject(++column);
                values.add(value instanceof Clob text ? text.getSubString(1, Math.toIntExact(text.length())) : value);
            }
        }
        return Tables.ofColumns(columns, given);
    }
}
