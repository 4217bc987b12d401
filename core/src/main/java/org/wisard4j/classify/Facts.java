package org.wisard4j.classify;

import java.util.LinkedHashMap;
import java.util.Map;
import org.wisard4j.mapping.Mapping;

/** The parts of {@link org.wisard4j.model.Model#describe} that classifiers share. */
final class Facts {
    private Facts() {}

    static Map<String, Object> of(Mapping mapping, int base) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("width", mapping.width());
        facts.put("base", base);
        facts.put("tupleSize", mapping.tupleSize());
        facts.put("rams", mapping.rams());
        return facts;
    }

    static void addRows(Map<String, Object> facts, Map<String, Integer> byClass) {
        facts.put(
                "rows", byClass.values().stream().mapToLong(Integer::longValue).sum());
        facts.put("classes", byClass);
    }
}
