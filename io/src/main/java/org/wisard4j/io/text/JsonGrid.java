package org.wisard4j.io.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.grid.Grid;
import org.wisard4j.io.grid.GridSource;
import org.wisard4j.io.grid.RowBuffer;
import org.wisard4j.io.grid.TableRegion;
import org.wisard4j.io.output.Json;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.source.Limits;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import org.wisard4j.table.text.NameIndex;
import org.wisard4j.table.text.Values;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/**
 * JSON Lines, or one array of rows, perhaps in a {@link JsonEnvelope}. A row is an object or an array; what is
 * nested in it becomes columns with names such as {@code size.width} and {@code pixels.0}. Any row may have keys that
 * others lack, so one pass collects them.
 */
public final class JsonGrid implements Grid {
    private static final int DEEPEST = 32;
    private static final int LONGEST_KEY = 1000;

    /** A lower share would take more optional keys for the label; a higher one allows fewer rows with no label. */
    private static final double MOST_ROWS = 0.75;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Limits.CELL_CHARACTERS)
                    .maxNestingDepth(DEEPEST)
                    .maxNameLength(LONGEST_KEY)
                    .build())
            .build();

    /** A place in a row: a column if some row has a value there, and the places within it. */
    private static final class Key {
        final String name;
        int column = -1;
        /** How many rows end with this key. */
        long endings;

        @Nullable
        Map<String, Key> members;

        Key(String name) {
            this.name = name;
        }

        Key member(String key) {
            members = members == null ? new HashMap<>() : members;
            Key member = members.get(key);
            if (member == null) {
                member = new Key(name.isEmpty() ? key : name + '.' + key);
                members.put(key, member);
            }
            return member;
        }
    }

    private final Input input;
    private final Key root = new Key("");
    private final List<Key> columns = new ArrayList<>();
    private final boolean oneArray;
    private final List<String> pathToRows;
    private boolean columnsKnown;
    private boolean named;
    private Key latest = root;

    private JsonGrid(Input input) throws IOException {
        this.input = input;
        try (JsonParser json = parser()) {
            JsonToken first = json.nextToken();
            pathToRows = first == JsonToken.START_OBJECT ? JsonEnvelope.pathToRows(input, json) : List.of();
            oneArray = first == JsonToken.START_ARRAY
                    && json.nextToken() != null
                    && json.currentToken().isStructStart();
        } catch (JacksonException e) {
            throw explain(e);
        }
    }

    public static FileSource source(Input input) throws IOException {
        JsonGrid grid = new JsonGrid(input);
        int inFirstRow = 0;
        long rows = 0;
        try (Cursor cursor = grid.open(new RowBuffer(input))) {
            for (; cursor.advance(); rows++) {
                inFirstRow = inFirstRow == 0 ? grid.columns.size() : inFirstRow;
                grid.latest.endings++;
            }
        }
        if (inFirstRow == 0) {
            throw input.error("there are no rows");
        }
        if (rows == 1
                && !grid.oneArray
                && grid.pathToRows.isEmpty()
                && input.options.expected == null
                && grid.columns.get(inFirstRow - 1).name.matches(".*\\.\\d+(\\..*)?")) {
            throw input.error(
                    "it is one JSON object, not rows; write an object a line, or an array of objects, as pandas does with orient='records'");
        }
        if (grid.named) {
            grid.putLabelLast(inFirstRow, rows);
        }
        if (grid.named && input.options.expected != null) {
            grid.addAbsentKeys(input.options.expected);
        }
        List<String> names = new ArrayList<>();
        for (Key key : grid.columns) {
            key.column = names.size();
            names.add(key.name);
        }
        grid.columnsKnown = true;
        return new GridSource(
                input, grid, new TableRegion(0, 0, names.size(), grid.named ? names : null, true), Map.of());
    }

    /** The label is the first row's last key, unless that row lacks a key with which nearly all rows end. */
    private void putLabelLast(int inFirstRow, long rows) {
        int label = inFirstRow - 1;
        for (int column = inFirstRow; column < columns.size(); column++) {
            label = (double) columns.get(column).endings >= MOST_ROWS * (double) rows ? column : label;
        }
        columns.add(columns.remove(label));
    }

    /**
     * Adds an empty column for each input of a model that no row has, since JSON leaves out missing values. It does
     * not where the rows have keys of their own, one of which may be that input under another name.
     */
    private void addAbsentKeys(Layout model) {
        Set<String> keys = new HashSet<>();
        columns.forEach(key -> keys.add(NameIndex.fold(key.name)));
        List<String> absent = model.inputs().fields().stream()
                .map(Field::name)
                .filter(name -> !keys.contains(NameIndex.fold(name)))
                .toList();
        model.columns().fields().forEach(field -> keys.remove(NameIndex.fold(field.name())));
        keys.remove(input.options.label == null ? "" : NameIndex.fold(input.options.label));
        if (model.columns().named()
                && keys.isEmpty()
                && !absent.isEmpty()
                && absent.size() < model.inputs().size()) {
            absent.forEach(name -> columns.add(columns.size() - 1, new Key(name)));
            input.note("no row has the key '" + absent.get(0) + "'"
                    + (absent.size() > 1 ? " or " + (absent.size() - 1) + " more of the model's" : "")
                    + ", so the value is missing");
        }
    }

    private JsonParser parser() throws IOException {
        return FACTORY.createParser(ObjectReadContext.empty(), input.text());
    }

    private RuntimeException explain(JacksonException e) throws IOException {
        if (e instanceof JacksonIOException failure) {
            throw failure.getCause();
        }
        return input.error(Json.describe(e));
    }

    @Override
    public Cursor open(RowBuffer cells) throws IOException {
        JsonParser json = parser();
        String[] values = new String[columnsKnown ? columns.size() : 0];
        return new Cursor() {
            @Override
            public boolean advance() throws IOException {
                try {
                    if (!toNextRow(json)) {
                        return false;
                    }
                    cells.begin(json.currentTokenLocation().getLineNr());
                    Arrays.fill(values, "");
                    flatten(json, root, values);
                } catch (JacksonException e) {
                    throw explain(e);
                }
                for (String value : values) {
                    cells.add(value);
                }
                return true;
            }

            @Override
            public void close() {
                json.close();
            }
        };
    }

    private boolean toNextRow(JsonParser json) {
        if (!pathToRows.isEmpty() && json.currentToken() == null) {
            JsonEnvelope.enter(json, pathToRows);
        }
        if (!pathToRows.isEmpty() && json.streamReadContext().getNestingDepth() <= pathToRows.size()) {
            return false;
        }
        JsonToken token = json.nextToken();
        if (!pathToRows.isEmpty() && token == JsonToken.END_ARRAY) {
            return false;
        }
        while (oneArray
                && (token == JsonToken.END_ARRAY
                        || (token == JsonToken.START_ARRAY
                                && json.streamReadContext().getNestingDepth() == 1))) {
            token = json.nextToken();
        }
        if (token != null && !token.isStructStart()) {
            throw input.error(
                    json.currentTokenLocation().getLineNr(),
                    "a row must be an object or an array, not " + Values.quote(json.getString()));
        }
        named |= token == JsonToken.START_OBJECT;
        return token != null;
    }

    private void flatten(JsonParser json, Key key, String[] values) {
        JsonToken token = json.currentToken();
        if (token == JsonToken.START_OBJECT) {
            for (String name = json.nextName(); name != null; name = json.nextName()) {
                json.nextToken();
                flatten(json, key.member(name), values);
            }
        } else if (token == JsonToken.START_ARRAY) {
            for (int index = 0; json.nextToken() != JsonToken.END_ARRAY; index++) {
                flatten(json, key.member(Integer.toString(index)), values);
            }
        } else if (!columnsKnown) {
            latest = key;
            if (key.column < 0) {
                key.column = Limits.checkColumns(input.name, columns.size() + 1L) - 1;
                columns.add(key);
            }
        } else if (token != JsonToken.VALUE_NULL && key.column >= 0) {
            values[key.column] = token.isNumeric() ? RowBuffer.unmistakable(json.getString()) : json.getString();
        }
    }
}
