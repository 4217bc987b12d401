package org.wisard4j.io.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.wisard4j.io.source.Input;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** One JSON object around a list of rows, as web services answer: {@code {"count": 2, "results": [{...}, {...}]}}. */
final class JsonEnvelope {
    private static final int NAMES_IN_A_MESSAGE = 12;

    private final Set<String> outerKeys = new HashSet<>();
    /** The keys that lead to each list of objects. */
    private final List<List<String>> lists = new ArrayList<>();

    private JsonEnvelope() {}

    /** The keys that lead to the rows, or none if this is no envelope. The parser is at the start of the first object. */
    static List<String> pathToRows(Input input, JsonParser json) {
        JsonEnvelope envelope = new JsonEnvelope();
        envelope.collect(json, List.of());
        Layout model = input.options.expected;
        if (envelope.lists.isEmpty() || json.nextToken() != null || (model != null && envelope.isRowOf(model))) {
            return List.of();
        }
        return envelope.choose(input);
    }

    /** Moves a new parser to the start of the list that these keys lead to. */
    static void enter(JsonParser json, List<String> path) {
        json.nextToken();
        for (String key : path) {
            for (String name = json.nextName(); name != null && !name.equals(key); name = json.nextName()) {
                json.nextToken();
                json.skipChildren();
            }
            json.nextToken();
        }
    }

    private void collect(JsonParser json, List<String> path) {
        for (String name = json.nextName(); name != null; name = json.nextName()) {
            if (path.isEmpty()) {
                outerKeys.add(name);
            }
            JsonToken token = json.nextToken();
            if (token == JsonToken.START_OBJECT) {
                collect(json, longer(path, name));
            } else if (token == JsonToken.START_ARRAY) {
                if (json.nextToken() == JsonToken.START_OBJECT) {
                    lists.add(longer(path, name));
                }
                while (json.currentToken() != JsonToken.END_ARRAY) {
                    json.skipChildren();
                    json.nextToken();
                }
            }
        }
    }

    private static List<String> longer(List<String> path, String key) {
        List<String> longer = new ArrayList<>(path);
        longer.add(key);
        return longer;
    }

    /** Whether the object is itself one row, with more than half of a model's inputs. */
    private boolean isRowOf(Layout model) {
        int found = 0;
        for (Field field : model.inputs().fields()) {
            found += outerKeys.contains(field.name())
                            || outerKeys.contains(field.name().split("\\.", 2)[0])
                    ? 1
                    : 0;
        }
        return 2 * found > model.inputs().size();
    }

    /** The list that the options name, or else the only outermost one: deeper ones describe it. */
    private List<String> choose(Input input) {
        lists.sort(Comparator.comparingInt(List::size));
        List<String> names = lists.stream().map(path -> String.join(".", path)).toList();
        int chosen = input.options.sheet != null
                ? names.indexOf(input.options.sheet)
                : lists.size() == 1 || lists.get(1).size() > lists.get(0).size() ? 0 : -1;
        if (chosen < 0) {
            throw input.error("its lists of objects are "
                    + String.join(", ", names.subList(0, Math.min(names.size(), NAMES_IN_A_MESSAGE)))
                    + "; name the one that holds the rows with `sheet`");
        }
        input.note("the rows are those of its list '" + names.get(chosen) + "' (`sheet`)");
        return lists.get(chosen);
    }
}
