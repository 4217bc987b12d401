package org.wisard4j.io.wisardpkg;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.wisard4j.WisardException;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.mapping.Wiring;
import org.wisard4j.model.Similarity;
import org.wisard4j.regress.CellRegressor;
import org.wisard4j.regress.ClusRegressionWisard;
import org.wisard4j.regress.Mean;
import org.wisard4j.regress.RegressionDiscriminator;
import org.wisard4j.regress.RegressionSettings;
import org.wisard4j.regress.RegressionWisard;

/** wisardpkg's {@code RegressionWisard}, and its {@code ClusRegressionWisard}, which is a list of those. */
final class RegressionJson {
    private RegressionJson() {}

    static RegressionWisard readOne(Node root) {
        RegressionWisard.Builder builder = settings(RegressionWisard.builder(), root);
        if (root.get("data").items().isEmpty()) {
            return builder.build();
        }
        RegressionWisard model = builder.mapping(RegressionCells.mapping(root)).build();
        RegressionCells.read(root, model.discriminator());
        return checked(model);
    }

    static ClusRegressionWisard readPool(Node root) {
        ClusRegressionWisard model = settings(ClusRegressionWisard.builder(), root)
                .growth(ClusWisardJson.growth(root, "limit"))
                .mappingPerDiscriminator(!isOrdered(root))
                .build();
        for (Node node : root.get("data").items()) {
            RegressionCells.read(node, model.addDiscriminator(RegressionCells.mapping(node)));
        }
        if (root.has("targetMean")) {
            model.setRows(root.get("rows").whole(0), root.get("targetMean").number());
        }
        return checked(model);
    }

    /** Setting a mean refuses cells for which it is undefined. */
    private static <M extends CellRegressor> M checked(M model) {
        model.mean(model.mean());
        return model;
    }

    private static boolean isOrdered(Node root) {
        return root.get("orderedMapping").truth(false) || root.get("mapping").integers().length > 0;
    }

    private static <B extends RegressionSettings<B>> B settings(B builder, Node root) {
        int[] positions = root.get("mapping").integers();
        Wiring wiring = isOrdered(root) ? Wiring.ordered() : Wiring.random();
        Mean mean = MeanJson.read(root.get("mean"));
        // wisardpkg takes steps with any mean. Such a model keeps its cells and answers, and takes no more of them.
        boolean stops = !mean.takesNegatives() && !root.get("data").items().isEmpty();
        return builder.wiring(positions.length > 0 ? wiring.positions(positions) : wiring)
                .tupleSize(root.get("addressSize").integer())
                .completeAddressing(root.get("completeAddressing").truth(true))
                .mean(mean)
                .minZero(root.get("minZero").integer(0))
                .minOne(root.get("minOne").integer(0))
                .steps(stops ? 0 : root.get("steps").integer(0))
                .seed(root.get("seed").whole(SeededRandom.DEFAULT_SEED));
    }

    static Map<String, Object> write(CellRegressor model) {
        if (model.base() != 2) {
            throw new WisardException("wisardpkg's regression reads bits, not digits in base " + model.base());
        }
        Map<String, Object> filter =
                Map.of("minZero", model.minZero(), "minOne", Math.max(model.minOne(), model.ignoreZero() ? 1 : 0));
        Map<String, Object> json = new TreeMap<>(filter);
        json.put("addressSize", model.describe().getOrDefault("tupleSize", Wiring.DEFAULT_TUPLE_SIZE));
        json.put("completeAddressing", true);
        json.put("mean", MeanJson.write(model.mean()));
        json.put("orderedMapping", false);
        json.put("steps", model.steps());
        json.put("version", Wisardpkg.VERSION);
        List<Map<String, Object>> discriminators = new ArrayList<>();
        for (RegressionDiscriminator discriminator : model.discriminators()) {
            Map<String, Object> own = RegressionCells.write(discriminator, filter);
            own.putAll(json);
            discriminators.add(own);
        }
        json.put("seed", model.seed());
        if (model instanceof ClusRegressionWisard pool) {
            writePool(pool, json);
            json.put("data", discriminators);
        } else {
            json.put("numberOfTrainings", 0);
            discriminators.forEach(json::putAll);
        }
        return json;
    }

    private static void writePool(ClusRegressionWisard model, Map<String, Object> json) {
        if (model.growth().similarity() != Similarity.WISARDPKG) {
            throw new WisardException("wisardpkg picks the discriminator that predicts by its own similarity;"
                    + " train with `similarity=wisardpkg`");
        }
        json.put("limit", model.growth().limit());
        json.put("mapping", List.of());
        json.put("minScore", model.growth().minScore());
        json.put("rows", model.rows());
        json.put("targetMean", model.targetMean());
        json.put("threshold", model.growth().threshold());
    }
}
