package org.wisard4j.train.chain;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.internal.util.FastMath;

/** Log loss for two classes, where one score a row, the log odds of the second class, is several times quicker. */
final class LogisticLoss extends OneScoreLoss {
    private final int[] labels;
    private final float[] overall;
    private final float strength;
    private final float start;

    LogisticLoss(int[] labels, double strength) {
        super(labels.length);
        this.labels = labels;
        this.overall = LeftOutShares.overall(labels, 2);
        this.strength = (float) strength;
        this.start = FastMath.log(overall[1] / overall[0]);
        Arrays.fill(scores, start);
        refresh();
    }

    @Override
    public List<Term> terms(List<Partition> rams, @Nullable Learned learned) {
        List<LeftOutShares> shares = LeftOutShares.of(rams, labels, overall, strength, learned);
        return IntStream.range(0, rams.size())
                .mapToObj(ram -> term(values(rams.get(ram), shares.get(ram))))
                .toList();
    }

    private float[] values(Partition cells, LeftOutShares shares) {
        float[] byCellAndLabel = new float[2 * cells.cells()];
        for (int cell = 0; cell < cells.cells(); cell++) {
            for (int entry = shares.starts[cell]; entry < shares.starts[cell + 1]; entry++) {
                int label = shares.classes[entry];
                float sign = 2 * label - 1;
                byCellAndLabel[2 * cell + label] += sign * shares.forOwn[entry];
                byCellAndLabel[2 * cell + 1 - label] += sign * shares.forOthers[entry];
            }
        }
        int[] cellOfRow = cells.cellOfRow();
        float[] values = new float[labels.length];
        for (int row = 0; row < values.length; row++) {
            values[row] = byCellAndLabel[2 * cellOfRow[row] + labels[row]];
        }
        return values;
    }

    @Override
    public void refresh() {
        for (int row = 0; row < labels.length; row++) {
            float probability = 1 / (1 + FastMath.exp(-scores[row]));
            errors[row] = labels[row] - probability;
            curvatures[row] = probability * (1 - probability);
        }
    }

    @Override
    float start() {
        return start;
    }

    @Override
    public double noise() {
        return 1;
    }
}
