package org.wisard4j.io.wisardpkg;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.wisard4j.classify.Decision;
import org.wisard4j.classify.Discriminator;
import org.wisard4j.classify.Wisard;
import org.wisard4j.classify.WisardBuilder;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.Wiring;
import org.wisard4j.model.Model;

/** wisardpkg's {@code Wisard}. */
final class WisardJson {
    private WisardJson() {}

    /** Reads a model. {@code rowWidth} is for one with no classes, which does not say; it may be 0. */
    static Wisard read(Node root, SideFiles sideFiles, int rowWidth) {
        DiscriminatorJson discriminators = DiscriminatorJson.of(root, sideFiles);
        Map<String, Node> classes = root.get("classes").members();
        Map<String, Mapping> mappings = new TreeMap<>();
        classes.forEach((label, node) -> mappings.put(label, DiscriminatorJson.mapping(node)));
        int width =
                mappings.values().stream().mapToInt(Mapping::width).findFirst().orElse(rowWidth);
        Wisard model =
                wire(scoring(root, discriminators), root, mappings, width).build();
        Iterator<Discriminator> cells =
                discriminators.read(List.copyOf(classes.values())).iterator();
        classes.keySet().forEach(label -> model.merge(label, cells.next()));
        return model;
    }

    /** The options that a {@code ClusWisard} has too. wisardpkg ignores the seed, which decides ties here. */
    static WisardBuilder scoring(Node root, DiscriminatorJson discriminators) {
        return Wisard.builder()
                .base(discriminators.base())
                .ignoreZero(discriminators.ignoreZero())
                .balanced(root.get("balanced").truth(false))
                .decision(DecisionJson.read(root))
                .seed(root.get("seed").whole(SeededRandom.DEFAULT_SEED));
    }

    /** Keeps the known mappings, and the rule by which a class that arrives later gets one. */
    private static WisardBuilder wire(WisardBuilder builder, Node root, Map<String, Mapping> mappings, int width) {
        boolean version1 = !root.has("mappingGenerator");
        Node options = version1 ? root : root.get("mappingGenerator").get("params");
        int[] indexes = options.get("indexes").integers();
        // 1.6.3 gives every class the indexes in their order; 2.0.0a7 shuffles them.
        boolean ordered = version1 && indexes.length > 0;
        Wiring wiring = ordered ? Wiring.ordered() : Wiring.random();
        boolean all = Arrays.equals(indexes, IntStream.range(0, width).toArray());
        builder.wiring(indexes.length == 0 || all ? wiring : wiring.positions(indexes))
                .tupleSize(options.get(version1 ? "addressSize" : "tupleSize").integer())
                .completeAddressing(options.get("completeAddressing").truth(true));
        if (width > 0) {
            builder.width(width);
            options.get("mapping")
                    .members()
                    .forEach((label, tuples) -> mappings.computeIfAbsent(label, absent -> Tuples.read(tuples, width)));
        }
        boolean shared = ordered || options.get("monoMapping").truth(false);
        if (shared && new HashSet<>(mappings.values()).size() == 1) {
            return builder.mapping(mappings.values().iterator().next());
        }
        return builder.mappings(mappings).mappingPerClass(!shared);
    }

    static Map<String, Object> write(Wisard model) {
        Map<String, Object> json = scoring(model, model.decision(), model.ignoreZero(), model.balanced(), model.seed());
        json.put("mappingGenerator", generator(model));
        Map<String, Object> classes = new TreeMap<>();
        Iterator<Map<String, Object>> written = DiscriminatorJson.write(
                        model.labels().stream().map(model::discriminator).toList())
                .iterator();
        model.labels().forEach(label -> classes.put(label, written.next()));
        json.put("classes", classes);
        return json;
    }

    static Map<String, Object> scoring(
            Model model, Decision decision, boolean ignoreZero, boolean balanced, long seed) {
        Map<String, Object> json = new TreeMap<>();
        json.put("classificationMethod", DecisionJson.write(decision));
        json.put("base", model.base());
        json.put("ignoreZero", ignoreZero);
        json.put("seed", seed);
        json.put("verbose", false);
        if (balanced) {
            json.put("balanced", true);
        }
        return json;
    }

    private static Map<String, Object> generator(Wisard model) {
        Map<String, Object> facts = model.describe();
        boolean shared = Boolean.FALSE.equals(facts.get("mappingPerClass"));
        Map<String, List<int[]>> mappings = new TreeMap<>();
        for (String label : model.labels()) {
            if (!shared || mappings.isEmpty()) {
                mappings.put(label, Tuples.write(model.discriminator(label).mapping(), model.base()));
            }
        }
        Map<String, Object> params = new TreeMap<>();
        params.put("completeAddressing", true);
        params.put("indexes", IntStream.range(0, model.width()).toArray());
        params.put("mapping", mappings);
        params.put("monoMapping", shared);
        params.put("tupleSize", facts.getOrDefault("tupleSize", Wiring.DEFAULT_TUPLE_SIZE));
        return new TreeMap<>(Map.of("className", "RandomMapping", "params", params));
    }
}
