package org.wisard4j.table.text;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds known categories or classes by other spellings. Two that are both known are never taken for each other. */
public final class Spellings {
    private final Map<String, String> byLooseForm = new HashMap<>();

    public Spellings(List<String> known) {
        known.forEach(name -> byLooseForm.merge(Values.loosely(name), name, (one, other) -> ""));
    }

    /** The one known name that is {@link Values#loosely} the same, or else the value. A lone letter keeps its case. */
    public String known(String value) {
        String name = value.length() > 1 ? byLooseForm.getOrDefault(Values.loosely(value), "") : "";
        return name.isEmpty() ? value : name;
    }

    /** The same for each value. */
    public List<String> known(List<String> values) {
        Map<String, String> found = new HashMap<>();
        return values.stream()
                .map(value -> found.computeIfAbsent(value, this::known))
                .toList();
    }
}
