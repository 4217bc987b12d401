package org.wisard4j.parquet;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.wisard4j.WisardException;
import org.wisard4j.io.ParquetConverter;
import org.wisard4j.table.ColumnType;

/** Reads Parquet with DuckDB. Structs and lists become columns such as {@code size.width} and {@code pixels.0}. */
public final class DuckDbConverter implements ParquetConverter {
    private static final int MOST_COLUMNS = 20_000;

    @Override
    public List<Declared> toCsv(Path parquet, Path csv) {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("temp_directory", "");
        try (Connection database = DriverManager.getConnection("jdbc:duckdb:", settings);
                Statement sql = database.createStatement()) {
            // DuckDB takes a file's name for a pattern, and its folders' names for more columns.
            String pattern = parquet.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]");
            Columns columns = new Columns(sql, "read_parquet(" + literal(pattern) + ", hive_partitioning = false)");
            columns.addMembers("", "", "*");
            sql.execute("COPY (SELECT " + String.join(", ", columns.expressions) + " FROM " + columns.table + ") TO "
                    + literal(csv.toAbsolutePath().toString()) + " (FORMAT csv, HEADER false, USE_TMP_FILE false)");
            return columns.declared;
        } catch (SQLException e) {
            throw new WisardException(
                    "it cannot be read as Parquet: "
                            + String.valueOf(e.getMessage()).lines().findFirst().orElse(""),
                    e);
        }
    }

    private static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** The flat columns of a file, and the SQL that gives each. */
    private static final class Columns {
        final List<Declared> declared = new ArrayList<>();
        final List<String> expressions = new ArrayList<>();
        final String table;
        private final Statement sql;

        Columns(Statement sql, String table) {
            this.sql = sql;
            this.table = table;
        }

        void addMembers(String namePrefix, String expressionPrefix, String members) throws SQLException {
            Map<String, String> types = new LinkedHashMap<>();
            try (ResultSet columns = sql.executeQuery("DESCRIBE SELECT " + members + " FROM " + table)) {
                while (columns.next()) {
                    types.put(columns.getString(1), columns.getString(2));
                }
            }
            // pandas stores an index that is not 0, 1, 2... after the data, where it would be taken for the label.
            types.keySet().removeIf(name -> name.matches("__index_level_\\d+__"));
            for (Map.Entry<String, String> column : types.entrySet()) {
                String identifier = '"' + column.getKey().replace("\"", "\"\"") + '"';
                add(namePrefix + column.getKey(), expressionPrefix + identifier, column.getValue());
            }
        }

        private void add(String name, String expression, String type) throws SQLException {
            if (type.endsWith("]")) {
                String element = type.substring(0, type.lastIndexOf('['));
                for (long index = 0, length = longest(expression); index < length; index++) {
                    add(name + '.' + index, expression + '[' + (index + 1) + ']', element);
                }
            } else if (type.startsWith("STRUCT")) {
                addMembers(name + '.', '(' + expression + ").", "unnest(" + expression + ")");
            } else if (type.equals("BLOB") || type.startsWith("MAP")) {
                throw new WisardException("column '" + name + "' holds bytes or maps, which are not read");
            } else if (declared.size() == MOST_COLUMNS) {
                throw new WisardException("it has more than " + MOST_COLUMNS + " columns, which is the limit");
            } else {
                boolean fraction = type.equals("FLOAT") || type.equals("DOUBLE") || type.startsWith("DECIMAL");
                declared.add(new Declared(name, fraction ? ColumnType.NUMBER : null));
                // A time with a zone is read in UTC, whatever this machine's zone is.
                expressions.add(
                        type.equals("TIMESTAMP WITH TIME ZONE")
                                ? "make_timestamp(epoch_us(" + expression + "))"
                                : expression);
            }
        }

        private long longest(String list) throws SQLException {
            try (ResultSet length = sql.executeQuery("SELECT max(len(" + list + ")) FROM " + table)) {
                return length.next() ? length.getLong(1) : 0;
            }
        }
    }
}
