package org.wisard4j.multipass;

import java.util.List;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.memory.votes.SharedTuples;
import org.wisard4j.model.Contributions;
import org.wisard4j.model.Explainable;

/**
 * Scores are sums, so each RAM's part in an answer is exact. Inside a RAM, a bit gets the more of it the further the
 * vote would move if that bit alone were flipped.
 */
final class VoteExplainer implements Explainable.Explainer {
    private final WeightTables tables;
    private final SharedTuples tuples;

    /** None for a regressor. */
    private final List<String> labels;

    VoteExplainer(WeightTables tables, List<String> labels) {
        this.tables = tables;
        this.tuples = tables.tuples;
        this.labels = labels;
    }

    @Override
    public Contributions of(byte[] row) {
        BitMatrix.checkRow(row, tables.width(), 2);
        double[] scores = tables.scores(BitMatrix.of(row), 1);
        int answer = MultiPassClassifier.leader(scores, 0, scores.length, -1);
        int rival = MultiPassClassifier.leader(scores, 0, scores.length, answer);
        Contributions all = new Contributions(row.length, rival < 0 ? null : labels.get(rival));
        for (int ram = 0; ram < tuples.rams(); ram++) {
            int[] positions = tuples.positions(ram);
            double[] cues = new double[positions.length];
            long total = 0;
            for (int first = 0; first < positions.length; first += tuples.tupleSize) {
                int address = 0;
                for (int bit = 0; bit < tuples.tupleSize; bit++) {
                    address |= row[positions[first + bit]] << bit;
                }
                int lead = lead(ram, address, answer, rival);
                total += lead;
                for (int bit = 0; bit < tuples.tupleSize; bit++) {
                    cues[first + bit] = Math.abs(lead - lead(ram, address ^ (1 << bit), answer, rival));
                }
            }
            all.add(positions, total * tables.scale, cues);
        }
        return all;
    }

    private int lead(int ram, int address, int answer, int rival) {
        return tables.cells.vote(ram, address, answer) - (rival < 0 ? 0 : tables.cells.vote(ram, address, rival));
    }

    /** A vote of 0 mostly marks a cell that no training row reached, so such cells are left out. */
    @Override
    public Contributions overall() {
        Contributions all = new Contributions(tables.width(), null);
        for (int ram = 0; ram < tuples.rams(); ram++) {
            int[] votes = tables.cells.votes(ram);
            int[] positions = tuples.positions(ram);
            double[] cues = new double[positions.length];
            double sway = 0;
            for (int i = 0; i < positions.length; i++) {
                cues[i] = i < tuples.tupleSize ? swayOfBit(votes, i) : cues[i - tuples.tupleSize];
                sway += cues[i];
            }
            all.add(positions, sway, cues);
        }
        return all;
    }

    /** The mean square by which flipping a bit moves a vote. */
    private double swayOfBit(int[] votes, int bit) {
        int outputs = tables.outputs();
        double squares = 0;
        int pairs = 1;
        for (int i = 0; i < votes.length; i++) {
            int other = votes[(i / outputs ^ (1 << bit)) * outputs + i % outputs];
            if (votes[i] != 0 && other != 0) {
                squares += (double) (votes[i] - other) * (votes[i] - other);
                pairs++;
            }
        }
        return squares / pairs;
    }
}
