package org.wisard4j.web.api;

import java.util.Arrays;
import org.wisard4j.WisardException;
import org.wisard4j.io.output.Json;
import org.wisard4j.table.Layout;
import org.wisard4j.table.RowBinder;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Table;
import org.wisard4j.web.http.Refusal;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.io.SerializedString;

/** Reads {@code {"rows": [...]}} straight into the columns of one model. */
final class JsonRows {
    static final int MOST_ROWS = 100_000;

    private static final String FORM = "the body must be {\"rows\": [{\"column\": value, ...}, ...]}";

    private final RowBinder binder;

    /** The columns that a row must have, in the order of a row that is a list. */
    private final Schema wanted;

    private final SerializedString[] names;

    JsonRows(Layout layout, boolean labelled) {
        this.binder = new RowBinder(layout, labelled);
        this.wanted = binder.schema();
        this.names = wanted.fields().stream()
                .map(field -> new SerializedString(field.name()))
                .toArray(SerializedString[]::new);
    }

    Table read(byte[] body) {
        return Json.stream(body, json -> {
            Table rows = null;
            if (json.currentToken() == JsonToken.START_OBJECT) {
                for (String key = json.nextName(); key != null; key = json.nextName()) {
                    if (!key.equals("rows") || json.nextToken() != JsonToken.START_ARRAY || rows != null) {
                        throw new WisardException(FORM);
                    }
                    rows = new Reader(json).table();
                }
            }
            if (rows == null) {
                throw new WisardException(FORM);
            }
            return rows;
        });
    }

    private final class Reader {
        private final JsonParser json;
        private final JsonColumn[] columns = wanted.fields().stream()
                .map(field -> JsonColumn.of(field, wanted.notation()))
                .toArray(JsonColumn[]::new);

        /** How many values each column has, which shows one that a row lacks or repeats. */
        private final int[] filled = new int[columns.length];

        private int row;

        Reader(JsonParser json) {
            this.json = json;
        }

        Table table() {
            for (JsonToken token = json.nextToken(); token != JsonToken.END_ARRAY; token = json.nextToken()) {
                if (row == MOST_ROWS) {
                    throw new Refusal(413, "there are over " + MOST_ROWS + " rows, which is the limit; split them");
                }
                int found = switch (token) {
                    case START_OBJECT -> readByName();
                    case START_ARRAY -> readInOrder();
                    default -> throw new WisardException("row " + (row + 1) + " is no object; " + FORM);
                };
                for (int column = 0; found < columns.length; column++) {
                    if (filled[column] == row) {
                        throw error(column, "the row lacks this column; for a missing value, send null");
                    }
                }
                row++;
            }
            return binder.table(Arrays.stream(columns).map(JsonColumn::build).toList());
        }

        private int readByName() {
            int found = 0;
            int next = 0;
            while (true) {
                // Rows mostly list their columns in the model's order, and comparing bytes beats looking a name up.
                boolean expected = json.nextName(names[next]);
                if (json.currentToken() == JsonToken.END_OBJECT) {
                    return found;
                }
                int column = expected ? next : binder.positionOf(json.currentName());
                json.nextToken();
                if (column < 0) {
                    json.skipChildren();
                } else {
                    readValue(column);
                    next = Math.min(column + 1, names.length - 1);
                    found++;
                }
            }
        }

        private int readInOrder() {
            int found = 0;
            while (json.nextToken() != JsonToken.END_ARRAY) {
                if (found == columns.length) {
                    throw new WisardException("row " + (row + 1) + " has more than " + found + " values");
                }
                readValue(found++);
            }
            return found;
        }

        private void readValue(int column) {
            if (filled[column]++ > row) {
                throw error(column, "the row has this column twice");
            }
            try {
                columns[column].add(json);
            } catch (WisardException e) {
                throw error(column, String.valueOf(e.getMessage()));
            }
        }

        private WisardException error(int column, String cause) {
            return new WisardException("row " + (row + 1) + ", column '" + names[column].getValue() + "': " + cause);
        }
    }
}
