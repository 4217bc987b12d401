package org.wisard4j.classify.attribute;

import java.util.Arrays;
import org.wisard4j.classify.score.BackoffScorer;
import org.wisard4j.classify.score.RowScores;
import org.wisard4j.classify.score.Shares;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.mapping.address.Addresses;
import org.wisard4j.memory.counts.CountBank;
import org.wisard4j.model.Backoff;
import org.wisard4j.model.Contributions;
import org.wisard4j.model.Explainable;
import org.wisard4j.model.Ranking;

/**
 * Explains a read-out with back-off. A RAM's part is its evidence for the answer less that for the runner-up. It goes
 * to the bits that the RAM adds to its chain, each by how much it speaks for whichever class leads.
 */
public final class BackoffExplainer implements Explainable.Explainer {
    /** About this many cells of a RAM stand for all in {@link #overall}: more are steadier, and slower. */
    private static final int SAMPLED_CELLS = 500;

    private final BackoffScorer scorer;
    private final Backoff backoff;
    private final CountBank bank;
    private final Shares shares;
    private final BitAttribution attribution;
    private final long[] evidence;

    public BackoffExplainer(BackoffScorer scorer) {
        this.scorer = scorer;
        this.backoff = scorer.backoff();
        this.bank = scorer.members().get(0).bank;
        this.shares = new Shares(scorer.members(), backoff);
        this.attribution = FrequencyAttribution.of(scorer.members());
        this.evidence = new long[bank.ids()];
    }

    @Override
    public Contributions of(byte[] row) {
        Ranking ranking = scorer.rank(row);
        int winner = ranking.winner();
        int rival = ranking.runnerUp();
        if (rival < 0) {
            return new Contributions(row.length, null);
        }
        Contributions out = new Contributions(row.length, ranking.labels().get(rival));
        shares.leaveOut(RowScores.NOBODY);
        for (int ram = 0; ram < backoff.rams(); ram++) {
            read(ram, Addresses.of(bank.mapping(), ram, row, 2));
            long lead = evidence[scorer.members().get(winner).id]
                    - evidence[scorer.members().get(rival).id];
            attribution.addLead(out, addedBits(ram), lead * Shares.UNIT, row, winner, rival);
        }
        return out;
    }

    /** A RAM weighs as much as its evidence sets a training row's own class ahead, with that row left out. */
    @Override
    public Contributions overall() {
        double[] spread = attribution.spread();
        Contributions out = new Contributions(spread.length, null);
        for (int chain = 0; chain < backoff.chains(); chain++) {
            for (int ram = backoff.start(chain); ram < backoff.end(chain); ram++) {
                int[] bits = addedBits(ram);
                out.add(
                        bits,
                        Math.max(0, lead(backoff.start(chain), ram)),
                        Arrays.stream(bits).mapToDouble(bit -> spread[bit]).toArray());
            }
        }
        return out;
    }

    private double lead(int first, int ram) {
        int oneIn = 1 + bank.table(ram).addresses() / SAMPLED_CELLS;
        // Whole numbers add up alike in any order, and the cells come in no particular one.
        long[] total = {0};
        bank.table(ram).forEach((address, id, count) -> {
            if (Long.remainderUnsigned(Hashes.combine(ram, address), oneIn) == 0) {
                shares.leaveOut(id);
                for (int coarser = first; coarser <= ram; coarser++) {
                    read(coarser, Addresses.prefix(address, bank.mapping().tupleSize(coarser)));
                }
                total[0] += count * (evidence[id] - (long) shares.expectedOverall(evidence));
            }
        });
        return total[0] * Shares.UNIT * oneIn;
    }

    private void read(int ram, long address) {
        Arrays.fill(evidence, 0);
        shares.read(ram, bank.table(ram).find(address), evidence, 0);
    }

    /** The bits that a RAM reads and the one before it does not; all of its bits if there are none. */
    private int[] addedBits(int ram) {
        int[] tuple = bank.mapping().tuple(ram);
        int known = backoff.startsChain(ram) ? 0 : bank.mapping().tupleSize(ram - 1);
        return Arrays.copyOfRange(tuple, known < tuple.length ? known : 0, tuple.length);
    }
}
