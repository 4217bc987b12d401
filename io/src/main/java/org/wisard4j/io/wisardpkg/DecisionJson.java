package org.wisard4j.io.wisardpkg;

import java.util.Map;
import java.util.TreeMap;
import org.wisard4j.WisardException;
import org.wisard4j.classify.Decision;
import org.wisard4j.table.text.Values;

/** The way to decide: flat options in 1.6.3, and {@code classificationMethod} in 2.0.0a7. */
final class DecisionJson {
    private DecisionJson() {}

    static Decision read(Node model) {
        Node method = model.get("classificationMethod");
        if (!method.exists()) {
            return model.get("searchBestConfidence").truth(false) ? Decision.best() : bleaching(model);
        }
        Node name = method.get("className");
        Node params = method.get("params");
        return switch (name.text()) {
            case "Bleaching" -> bleaching(params);
            case "BestBleaching" -> Decision.best();
            case "Weighted" ->
                Decision.weighted(weights(params), params.get("confidence").integer(1));
            default -> throw name.error(Values.quote(name.text()) + " is no method of wisardpkg 2.0.0a7");
        };
    }

    private static Decision bleaching(Node options) {
        int confidence = options.get("confidence").integer(1);
        // Every lead is at least 0, so such a confidence never raises the level.
        return options.get("bleachingActivated").truth(true) && confidence > 0
                ? Decision.bleaching(confidence)
                : Decision.none();
    }

    private static Map<String, double[]> weights(Node params) {
        Map<String, double[]> weights = new TreeMap<>();
        params.get("weights")
                .members()
                .forEach((label, list) -> weights.put(
                        label, list.items().stream().mapToDouble(Node::number).toArray()));
        return weights;
    }

    static Map<String, Object> write(Decision decision) {
        Map<String, Object> params = new TreeMap<>();
        params.put("bleachingActivated", !decision.name().equals("none"));
        // Scores are whole numbers, so a lead of 1.5 is a lead of 2.
        params.put("confidence", (int) Math.ceil(decision.confidence()));
        String className = switch (decision.name()) {
            case "bleaching", "none" -> "Bleaching";
            case "best" -> "BestBleaching";
            case "weighted" -> {
                params.put("weights", decision.weights());
                yield "Weighted";
            }
            default -> throw refusal(decision);
        };
        return new TreeMap<>(Map.of("className", className, "params", params));
    }

    /** Refuses what wisardpkg cannot load, and a confidence above 1, with which its answers depend on label order. */
    static void checkPortable(Decision decision) {
        if (!decision.name().matches("bleaching|none") || decision.confidence() > 1) {
            throw refusal(decision);
        }
    }

    private static WisardException refusal(Decision decision) {
        return new WisardException(
                "wisardpkg cannot decide by '" + decision
                        + "' as this model does; export it with `decision=bleaching` or `decision=none`, which may change some answers");
    }
}
