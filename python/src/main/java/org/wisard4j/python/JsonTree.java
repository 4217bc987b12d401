package org.wisard4j.python;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.io.output.Json;
import org.wisard4j.io.wisardpkg.Wisardpkg;
import org.wisard4j.model.Model;

/**
 * A model's JSON, of which Python reads and edits only the settings. Cells and mappings stay here, as {@code parts}
 * that the outline names by number: {@code {"$part": 0}}.
 */
@SuppressWarnings("ArrayRecordComponent")
public record JsonTree(String outline, Part[] parts) {
    private static final String PART = "$part";
    private static final Set<String> LARGE = Set.of("classes", "clusters", "unsupervisedCluster", "data", "indexes");

    /** A value that is not empty. In this wrapper, JPype has no collection class to inspect. */
    public record Part(Object value) {}

    public static JsonTree parse(byte[] utf8) throws IOException {
        return outline(Json.read(new ByteArrayInputStream(utf8)));
    }

    public static JsonTree of(Model model) {
        return outline(Wisardpkg.toJson(model));
    }

    public Model build(int width) {
        return Wisardpkg.fromJson(whole(), width);
    }

    /** The text, in UTF-8. */
    public Bytes write() throws IOException {
        Bytes text = new Bytes();
        Json.write(whole(), text);
        return text;
    }

    private static JsonTree outline(@Nullable Object json) {
        if (!(json instanceof Map<?, ?> root)) {
            throw new WisardException("it is no JSON object");
        }
        List<Part> parts = new ArrayList<>();
        return new JsonTree(Json.write(without(root, parts)), parts.toArray(new Part[0]));
    }

    private static Map<String, @Nullable Object> without(Map<?, ?> json, List<Part> parts) {
        Map<String, @Nullable Object> outline = new TreeMap<>();
        json.forEach((key, value) -> {
            if (value instanceof Map<?, ?> map ? LARGE.contains(key) && !map.isEmpty() : isLong(key, value)) {
                outline.put(key.toString(), Map.of(PART, parts.size()));
                parts.add(new Part(value));
            } else {
                outline.put(key.toString(), value instanceof Map<?, ?> map ? without(map, parts) : value);
            }
        });
        return outline;
    }

    private static boolean isLong(Object key, @Nullable Object value) {
        return value instanceof List<?> list ? !list.isEmpty() : value != null && LARGE.contains(key);
    }

    private Map<String, @Nullable Object> whole() {
        return with((Map<?, ?>) Objects.requireNonNull(Json.read(outline)));
    }

    private Map<String, @Nullable Object> with(Map<?, ?> json) {
        Map<String, @Nullable Object> whole = new TreeMap<>();
        json.forEach((key, value) -> whole.put(
                key.toString(),
                !(value instanceof Map<?, ?> map)
                        ? value
                        : map.get(PART) instanceof Long number ? parts[number.intValue()].value() : with(map)));
        return whole;
    }

    /** Bytes that Python fetches in one copy. */
    public static final class Bytes extends ByteArrayOutputStream {
        public void copyTo(ByteBuffer memory) {
            memory.put(0, buf, 0, count);
        }
    }
}
