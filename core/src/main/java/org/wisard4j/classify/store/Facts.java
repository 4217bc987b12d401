package org.wisard4j.classify.store;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.wisard4j.mapping.Mapping;

/** The parts of {@link org.wisard4j.model.Model#describe} that classifiers share. */
public final class Facts {
    private Facts() {}

    public static Map<String, Object> of(Mapping mapping, int base) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("width", mapping.width());
        facts.put("base", base);
        facts.put("tupleSize", mapping.tupleSize());
        facts.put("rams", mapping.rams());
        return facts;
    }

    /** For a model that may have no mapping yet, or several, which it then says under {@code severalKey}. */
    public static Map<String, Object> of(
            ClassMappings mappings, List<DiscriminatorSlot> members, int base, String severalKey) {
        Mapping mapping =
                members.isEmpty() ? mappings.shared() : members.get(0).bank.mapping();
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("width", mappings.width());
        facts.put("base", base);
        if (mapping != null) {
            facts.putAll(of(mapping, base));
        }
        facts.put(
                severalKey,
                mappings.perClass() || DiscriminatorStore.byBank(members).size() > 1);
        return facts;
    }

    public static void addRows(Map<String, Object> facts, List<DiscriminatorSlot> members) {
        Map<String, Integer> byClass = new LinkedHashMap<>();
        members.forEach(member -> byClass.merge(member.label, member.rows, Integer::sum));
        addRows(facts, byClass);
    }

    static void addRows(Map<String, Object> facts, Map<String, Integer> byClass) {
        facts.put(
                "rows", byClass.values().stream().mapToLong(Integer::longValue).sum());
        facts.put("classes", byClass);
    }
}
