package org.wisard4j.io.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.grid.Grid;
import org.wisard4j.io.grid.GridSource;
import org.wisard4j.io.grid.RowBuffer;
import org.wisard4j.io.grid.TableRegion;
import org.wisard4j.io.output.Json;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.source.Limits;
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
 * JSON Lines, or one array of rows. A row is an object or an array; what is nested in it becomes columns with names
 * such as {@code size.width} and {@code pixels.0}. Any row may have keys that others lack, so one pass collects them.
 */
public final class JsonGrid implements Grid {
    private static final int DEEPEST = 32;
    private static final int LONGEST_KEY = 1000;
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
    private boolean surveyed;
    private boolean named;

    private JsonGrid(Input input) throws IOException {
        this.input = input;
        try (JsonParser json = parser()) {
            oneArray = json.nextToken() == JsonToken.START_ARRAY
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
            }
        }
        if (inFirstRow == 0) {
            throw input.error("there are no rows");
        }
        if (rows == 1
                && !grid.oneArray
                && input.options.expected == null
                && grid.columns.get(inFirstRow - 1).name.matches(".*\\.\\d+(\\..*)?")) {
            throw input.error(
                    "it is one JSON object, not rows; write an object a line, or an array of objects, as pandas does with orient='records'");
        }
        if (grid.named) {
            // The first row's last key stays last, since that is the label unless the user names one.
            grid.columns.add(grid.columns.remove(inFirstRow - 1));
        }
        List<String> names = new ArrayList<>();
        for (Key key : grid.columns) {
            key.column = names.size();
            names.add(key.name);
        }
        grid.surveyed = true;
        return new GridSource(
                input, grid, new TableRegion(0, 0, names.size(), grid.named ? names : null, true), Map.of());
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
        String[] values = new String[surveyed ? columns.size() : 0];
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
        JsonToken token = json.nextToken();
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
        } else if (!surveyed && key.column < 0) {
            key.column = Limits.checkColumns(input.name, columns.size() + 1L) - 1;
            columns.add(key);
        } else if (surveyed && token != JsonToken.VALUE_NULL && key.column >= 0) {
            values[key.column] = token.isNumeric() ? RowBuffer.unmistakable(json.getString()) : json.getString();
        }
    }
}
