package org.wisard4j.classify.score;

import java.util.Map;
import org.wisard4j.classify.Decision;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/** The part of a recipe that says how counts become an answer. */
public record ScoringOptions(Decision decision, boolean ignoreZero, boolean balanced, long seed) {
    public ScoringOptions with(Decision other) {
        return new ScoringOptions(other, ignoreZero, balanced, seed);
    }

    public void describe(Map<String, Object> facts) {
        facts.put("decision", decision.toString());
        facts.put("ignoreZero", ignoreZero);
        facts.put("balanced", balanced);
        facts.put("seed", seed);
    }

    public void write(ModelOutput out) {
        decision.write(out);
        out.writeBoolean(ignoreZero);
        out.writeBoolean(balanced);
        out.writeNumber(seed);
    }

    public static ScoringOptions read(ModelInput in) {
        return new ScoringOptions(Decision.read(in), in.readBoolean(), in.readBoolean(), in.readNumber());
    }
}
