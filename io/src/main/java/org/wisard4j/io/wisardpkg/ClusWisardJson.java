package org.wisard4j.io.wisardpkg;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.wisard4j.classify.ClusWisard;
import org.wisard4j.classify.Wisard;
import org.wisard4j.mapping.Wiring;
import org.wisard4j.model.Growth;
import org.wisard4j.model.Model;
import org.wisard4j.model.Similarity;
import org.wisard4j.model.Task;

/** wisardpkg's {@code ClusWisard}, which may hold a supervised and an unsupervised model at once. */
final class ClusWisardJson {
    private ClusWisardJson() {}

    /** The supervised model, the unsupervised one, or both in that order. */
    static List<Model> read(Node root, SideFiles sideFiles) {
        DiscriminatorJson discriminators = DiscriminatorJson.of(root, sideFiles);
        Wisard like = WisardJson.scoring(root, discriminators)
                .tupleSize(root.get("addressSize").integer())
                .completeAddressing(root.get("completeAddressing").truth(true))
                .mappingPerClass(true)
                .build();
        Growth growth = growth(root, "discriminatorsLimit");
        Map<String, Node> classes = root.get("clusters").members();
        Node pool = root.get("unsupervisedCluster");
        List<Model> models = new ArrayList<>();
        if (!classes.isEmpty() || !pool.exists()) {
            models.add(fill(ClusWisard.supervised(like, growth), classes, discriminators));
        }
        if (pool.exists()) {
            models.add(fill(ClusWisard.unsupervised(like, growth), Map.of("", pool), discriminators));
        }
        return models;
    }

    static Growth growth(Node root, String limit) {
        return new Growth(
                root.get("minScore").number(),
                root.get("threshold").integer(),
                root.get(limit).integer(),
                Similarity.WISARDPKG);
    }

    private static ClusWisard fill(ClusWisard model, Map<String, Node> pools, DiscriminatorJson discriminators) {
        pools.forEach((label, pool) -> {
            discriminators.read(pool.get("discriminators").items()).forEach(each -> model.add(label, each));
        });
        return model;
    }

    static Map<String, Object> write(ClusWisard model) {
        Map<String, Object> json =
                WisardJson.scoring(model, model.decision(), model.ignoreZero(), model.balanced(), model.seed());
        json.put("addressSize", model.describe().getOrDefault("tupleSize", Wiring.DEFAULT_TUPLE_SIZE));
        json.put("completeAddressing", true);
        json.put("minScore", model.growth().minScore());
        json.put("threshold", model.growth().threshold());
        json.put("discriminatorsLimit", model.growth().limit());
        // They come class by class.
        Iterator<Map<String, Object>> written =
                DiscriminatorJson.write(model.discriminators()).iterator();
        if (model.task() == Task.CLUSTER) {
            json.put("unsupervisedCluster", pool(written, model.discriminators().size(), model.width()));
        } else {
            Map<String, Object> classes = new TreeMap<>();
            model.labels()
                    .forEach(label -> classes.put(
                            label, pool(written, model.discriminators(label).size(), model.width())));
            json.put("clusters", classes);
        }
        return json;
    }

    private static Map<String, Object> pool(Iterator<Map<String, Object>> written, int size, int width) {
        Map<String, Object> json = new TreeMap<>();
        json.put("discriminators", Stream.generate(written::next).limit(size).toList());
        json.put("entrySize", width);
        return json;
    }
}
