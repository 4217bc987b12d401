package org.wisard4j.classify;

import java.util.Map;
import org.wisard4j.format.ModelInput;
import org.wisard4j.format.ModelOutput;

/** The part of a recipe that says how counts become an answer. */
record Scoring(Decision decision, boolean ignoreZero, boolean balanced, long seed) {
    Scoring with(Decision other) {
        return new Scoring(other, ignoreZero, balanced, seed);
    }

    void describe(Map<String, Object> facts) {
        facts.put("decision", decision.toString());
        facts.put("ignoreZero", ignoreZero);
        facts.put("balanced", balanced);
        facts.put("seed", seed);
    }

    void write(ModelOutput out) {
        decision.write(out);
        out.writeBoolean(ignoreZero);
        out.writeBoolean(balanced);
        out.writeNumber(seed);
    }

    static Scoring read(ModelInput in) {
        return new Scoring(Decision.read(in), in.readBoolean(), in.readBoolean(), in.readNumber());
    }
}
