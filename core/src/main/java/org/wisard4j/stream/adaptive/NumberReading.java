package org.wisard4j.stream.adaptive;

import java.util.Arrays;
import org.wisard4j.model.Contributions;

/**
 * A prediction: the mean of the window that has lately been nearest, plus the weighted sum of each RAM's <em>move</em>,
 * which is how far its estimate lies from that of the RAM before it. A chain starts from the mean of its own window.
 */
public final class NumberReading extends Reading {
    /** A move counts as no more than this many recent errors in a gradient, or one outlier would drown all others. */
    private static final double LARGEST_MOVE = 30;

    /** Both are in the unit of the cells' sums. */
    private final double[] moves;

    private final double[] means;
    private double prediction;
    private int answering;

    public NumberReading(Ensemble ensemble) {
        super(ensemble);
        moves = new double[gradient.length];
        means = new double[ensemble.plan.rungs()];
    }

    /** The prediction; NaN if no row is held. */
    public double read(long[] row) {
        address(row);
        Arrays.fill(moves, 0);
        answering = 0;
        for (int rung = 0; rung < means.length; rung++) {
            Cells root = ensemble.chains[rung].rams[0];
            int at = root.find(0, 0);
            means[rung] = (double) root.table[at + 1] / Cells.countOf(root.table[at]);
        }
        int best = ensemble.errors.bestWindow();
        for (int index = 0; index < addresses.length; index++) {
            if (ensemble.errors.isStale(ensemble.chains[index].rung, best)) {
                continue;
            }
            if (index < means.length) {
                moves[index * Chain.RAMS] = means[index] - means[best];
            } else {
                readChain(index);
            }
        }
        double sum = means[best];
        for (int ram = 0; ram < moves.length; ram++) {
            sum += ensemble.weights.byRam[ram] * moves[ram];
        }
        prediction = sum * ensemble.unit();
        return prediction;
    }

    private void readChain(int index) {
        Chain chain = ensemble.chains[index];
        double estimate = means[chain.rung];
        for (int level = 0; level < chain.rams.length; level++) {
            Cells cells = chain.rams[level];
            int at = cells.find(Chain.prefix(addresses[index], level), 0);
            int count = Cells.countOf(cells.table[at]);
            if (count == 0) {
                return;
            }
            double move = (cells.table[at + 1] - count * estimate) / (count + STRENGTH);
            moves[index * Chain.RAMS + level] = move;
            estimate += move;
            answering++;
        }
    }

    /** The share of the chains' RAMs that knew the last row's address. */
    public double coverage() {
        return (double) answering / (ensemble.plan.chains() * Chain.RAMS);
    }

    /** What each RAM added to the last prediction. */
    public Contributions explain() {
        return trace(ram -> ensemble.weights.byRam[ram] * moves[ram] * ensemble.unit(), null);
    }

    @Override
    double compare(double answer) {
        Errors errors = ensemble.errors;
        double unit = ensemble.unit();
        for (int rung = 0; rung < means.length; rung++) {
            errors.addForWindow(rung, answer - means[rung] * unit);
        }
        errors.add(answer - prediction, ensemble.learned);
        double miss = errors.relative(answer - prediction);
        for (int ram = 0; ram < moves.length; ram++) {
            gradient[ram] = miss * errors.relative(moves[ram] * unit, LARGEST_MOVE);
        }
        return miss;
    }
}
