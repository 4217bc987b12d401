package org.wisard4j.multipass;

import static org.wisard4j.multipass.lut.LutTables.TUPLE_SIZE;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.model.Contributions;
import org.wisard4j.model.Explainable;
import org.wisard4j.multipass.lut.LutTables;

/**
 * The answer's lead is its votes less its rival's, so each RAM's part is exact. Inside a RAM, it goes to the bits that
 * would change the vote if they alone were flipped.
 */
record LutExplainer(LutClassifier model, LutTables tables, double vote) implements Explainable.Explainer {
    @Override
    public Contributions of(byte[] row) {
        BitMatrix.checkRow(row, model.width(), 2);
        double[] scores = model.scores(BitMatrix.of(row));
        int answer = MultiPassClassifier.leader(scores, 0, scores.length, -1);
        int rival = MultiPassClassifier.leader(scores, 0, scores.length, answer);
        Contributions all = new Contributions(row.length, model.labels().get(rival));
        for (int ram = 0; ram < scores.length * tables.ramsPerClass(); ram++) {
            int[] tuple = tables.tuple(ram);
            long cells = tables.cells(ram);
            int address = IntStream.range(0, TUPLE_SIZE)
                    .map(place -> row[tuple[place]] << place)
                    .sum();
            double[] cues = new double[TUPLE_SIZE];
            Arrays.setAll(cues, place -> flips(cells, address, place));
            int own = ram / tables.ramsPerClass();
            all.add(tuple, (own == answer ? 1 : own == rival ? -1 : 0) * (cells >>> address & 1) * vote, cues);
        }
        return all;
    }

    /** A bit counts by the share of the addresses at which it decides the vote. */
    @Override
    public Contributions overall() {
        Contributions all = new Contributions(model.width(), null);
        for (int ram = 0; ram < model.labels().size() * tables.ramsPerClass(); ram++) {
            long cells = tables.cells(ram);
            double[] cues = new double[TUPLE_SIZE];
            Arrays.setAll(
                    cues,
                    place -> IntStream.range(0, Long.SIZE)
                                    .map(address -> flips(cells, address, place))
                                    .sum()
                            / (double) Long.SIZE);
            all.add(tables.tuple(ram), Arrays.stream(cues).sum(), cues);
        }
        return all;
    }

    /** 1 if the vote changes with one bit of the address. */
    private static int flips(long cells, int address, int place) {
        return (int) (cells >>> address ^ cells >>> (address ^ 1 << place)) & 1;
    }
}
