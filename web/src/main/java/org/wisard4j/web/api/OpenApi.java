package org.wisard4j.web.api;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.wisard4j.io.output.Json;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import org.wisard4j.web.Resources;

/** The OpenAPI description: the paths of openapi.json, with the rows of one model. */
final class OpenApi {
    private OpenApi() {}

    static Map<String, Object> describe(Pipeline pipeline, boolean learns) {
        Map<String, Object> document = map(Objects.requireNonNull(Json.read(Resources.text("openapi.json"))));
        if (!learns) {
            at(document, "paths").keySet().removeAll(List.of("/train", "/untrain"));
        }
        Layout layout = pipeline.layout();
        Map<String, Object> columns = new LinkedHashMap<>();
        layout.inputs().fields().forEach(field -> columns.put(field.name(), schemaOf(field)));
        Map<String, Object> schemas = at(at(document, "components"), "schemas");
        schemas.put("Row", rowOf(columns));
        if (layout.hasLabel() && pipeline.task().isSupervised()) {
            Field label = layout.columns().field(layout.label());
            columns.put(label.name(), schemaOf(label));
        }
        schemas.put("LabelledRow", rowOf(columns));
        schemas.put("Answer", type(pipeline.task().answersWithNumbers() ? "number" : "string"));
        return document;
    }

    private static Map<String, Object> rowOf(Map<String, Object> columns) {
        Map<String, Object> row = new LinkedHashMap<>();
        row.put("type", "object");
        row.put("required", List.copyOf(columns.keySet()));
        row.put("properties", new LinkedHashMap<>(columns));
        return row;
    }

    private static Map<String, Object> schemaOf(Field field) {
        return switch (field.type()) {
            case NUMBER -> type("number");
            case BOOLEAN -> type("boolean");
            case CATEGORY, TEXT, ID -> type("string");
            case TIME -> Map.of("type", List.of("string", "null"), "description", "An ISO 8601 date, time or both.");
            case IMAGE ->
                arrayOf(
                        Map.of("type", "integer", "minimum", 0, "maximum", 255),
                        "The " + field.shape().size() + " values of a " + field.shape() + " image, line by line.");
            case SERIES ->
                arrayOf(
                        arrayOf(type("number"), "One channel's values, in time order."),
                        "A series of " + field.shape().channels() + " channels.");
        };
    }

    private static Map<String, Object> type(String name) {
        return Map.of("type", List.of(name, "null"));
    }

    private static Map<String, Object> arrayOf(Map<String, Object> items, String description) {
        return Map.of("type", "array", "items", items, "description", description);
    }

    private static Map<String, Object> at(Map<String, Object> parent, String key) {
        return map(Objects.requireNonNull(parent.get(key)));
    }

    @SuppressWarnings("unchecked")
    private static Map<String, Object> map(Object json) {
        return (Map<String, Object>) json;
    }
}
