package org.wisard4j.multipass;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.Ranking;
import org.wisard4j.model.lookup.Lookups;

/** A classifier whose RAMs hold signed votes, learned from its errors over many passes. Its scores are log odds. */
public final class MultiPassClassifier extends MultiPassModel implements Classifier {
    /** Its name in a model file. */
    public static final String KIND = "multi-pass-classifier";

    private final List<String> labels;

    /**
     * One output for each label; the labels are sorted.
     *
     * @throws IllegalArgumentException if they are not sorted and different, or not one for each output
     */
    public MultiPassClassifier(WeightTables tables, List<String> labels) {
        super(tables);
        this.labels = List.copyOf(labels);
        if (labels.size() != tables.outputs()
                || !labels.equals(labels.stream().distinct().sorted().toList())) {
            throw new IllegalArgumentException("give " + tables.outputs() + " different labels, sorted");
        }
    }

    @Override
    public List<String> labels() {
        return labels;
    }

    @Override
    public List<String> classify(BitMatrix rows) {
        return answers(scores(rows), labels);
    }

    /** The answers for scores that lie row by row. */
    static List<String> answers(double[] scores, List<String> labels) {
        List<String> answers = new ArrayList<>(scores.length / labels.size());
        for (int first = 0; first < scores.length; first += labels.size()) {
            answers.add(labels.get(leader(scores, first, labels.size(), -1)));
        }
        return answers;
    }

    @Override
    public List<Ranking> rank(BitMatrix rows) {
        return rankings(scores(rows), labels);
    }

    /** Rankings for scores that lie row by row. The confidence is the answer's lead over its rival, in a duel. */
    public static List<Ranking> rankings(double[] scores, List<String> labels) {
        List<String> shared = List.copyOf(labels);
        List<Ranking> rankings = new ArrayList<>();
        for (int first = 0; first < scores.length; first += shared.size()) {
            double[] own = Arrays.copyOfRange(scores, first, first + shared.size());
            int winner = leader(own, 0, own.length, -1);
            int rival = leader(own, 0, own.length, winner);
            double confidence = rival < 0 ? 1 : 2 / (1 + Math.exp(own[rival] - own[winner])) - 1;
            rankings.add(new Ranking(shared, own, winner, confidence, true));
        }
        return rankings;
    }

    /** Which of {@code count} scores is the first to be highest, leaving one out; -1 if none is left. */
    public static int leader(double[] scores, int first, int count, int leftOut) {
        int best = -1;
        for (int i = 0; i < count; i++) {
            if (i != leftOut && (best < 0 || scores[first + i] > scores[first + best])) {
                best = i;
            }
        }
        return best;
    }

    @Override
    public Explainer explainer() {
        return new VoteExplainer(tables, labels);
    }

    @Override
    public Lookups lookups() {
        return tables.lookups(labels);
    }

    @Override
    public Map<String, Object> describe() {
        Map<String, Object> facts = tables.describe();
        facts.put("labels", labels);
        return facts;
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        tables.write(out);
        labels.forEach(out::writeString);
    }

    /** For the library itself: reads its part of a model file. */
    public static MultiPassClassifier read(ModelInput in) {
        WeightTables tables = WeightTables.read(in);
        List<String> labels = new ArrayList<>();
        while (labels.size() < tables.outputs()) {
            labels.add(in.readString());
        }
        return new MultiPassClassifier(tables, labels);
    }
}
