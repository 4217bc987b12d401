package org.wisard4j.classify.attribute;

import java.util.List;
import org.wisard4j.classify.Decision;
import org.wisard4j.classify.score.BatchScorer;
import org.wisard4j.classify.score.Bleacher;
import org.wisard4j.classify.score.RowScores;
import org.wisard4j.classify.store.DiscriminatorSlot;
import org.wisard4j.classify.store.DiscriminatorStore;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.memory.counts.CountBank;
import org.wisard4j.model.Contributions;
import org.wisard4j.model.Explainable;

/** Explains a {@link BatchScorer}: each RAM's vote for the winner less its vote for the best of another class. */
public final class CountExplainer implements Explainable.Explainer {
    private final List<DiscriminatorSlot> members;
    private final BatchScorer scorer;
    private final BitAttribution attribution;

    public CountExplainer(BatchScorer scorer) {
        this(scorer, FrequencyAttribution.of(scorer.members()));
    }

    public CountExplainer(BatchScorer scorer, BitAttribution attribution) {
        this.members = scorer.members();
        this.scorer = scorer;
        this.attribution = attribution;
    }

    @Override
    public Contributions of(byte[] row) {
        return scorer.score(row, bleacher -> explain(bleacher, row));
    }

    private Contributions explain(Bleacher bleacher, byte[] row) {
        int winner = bleacher.decide();
        if (winner == RowScores.NOBODY) {
            return new Contributions(row.length, null);
        }
        double[] scores = bleacher.finalScores();
        int rival = rivalOf(winner, scores);
        Contributions out = new Contributions(row.length, rival == RowScores.NOBODY ? null : members.get(rival).label);
        boolean byShare = rival != RowScores.NOBODY
                && scores[rival] == scores[winner]
                && scorer.scoring().decision().rule() == Decision.Rule.SHARE;
        double[] leads = votes(bleacher, winner, byShare);
        if (rival != RowScores.NOBODY) {
            double[] against = votes(bleacher, rival, byShare);
            boolean sameRams = mapping(rival).equals(mapping(winner));
            for (int ram = 0; ram < against.length; ram++) {
                if (sameRams) {
                    leads[ram] -= against[ram];
                } else {
                    attribution.addLead(out, mapping(rival).tuple(ram), -against[ram], row, winner, rival);
                }
            }
        }
        for (int ram = 0; ram < leads.length; ram++) {
            attribution.addLead(
                    out,
                    mapping(winner).tuple(ram),
                    leads[ram],
                    row,
                    winner,
                    rival == RowScores.NOBODY ? winner : rival);
        }
        return out;
    }

    /** Among equal scores, the one with the most rows. */
    private int rivalOf(int winner, double[] scores) {
        int rival = RowScores.NOBODY;
        for (int index = 0; index < scores.length; index++) {
            if (!members.get(index).label.equals(members.get(winner).label)
                    && (rival == RowScores.NOBODY
                            || scores[index] > scores[rival]
                            || (scores[index] == scores[rival] && members.get(index).rows > members.get(rival).rows))) {
                rival = index;
            }
        }
        return rival;
    }

    /** What each RAM adds to a score or, where shares broke a tie, to the share. */
    private static double[] votes(Bleacher bleacher, int index, boolean byShare) {
        int[] counts = bleacher.votes.counts(index);
        long[] totals = byShare ? bleacher.votes.totals() : null;
        double[] votes = new double[counts.length];
        for (int ram = 0; ram < counts.length; ram++) {
            if (counts[ram] > bleacher.level()) {
                votes[ram] = totals != null
                        ? (double) counts[ram] / totals[ram]
                        : bleacher.votes.vote(index, ram, counts[ram]);
            }
        }
        return votes;
    }

    private Mapping mapping(int index) {
        return members.get(index).bank.mapping();
    }

    @Override
    public Contributions overall() {
        return attribution.overall(DiscriminatorStore.byBank(members).keySet().stream()
                .map(CountBank::mapping)
                .toList());
    }
}
