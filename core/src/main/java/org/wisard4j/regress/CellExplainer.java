package org.wisard4j.regress;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.internal.util.Checks;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.address.Addresses;
import org.wisard4j.memory.sums.SumBank;
import org.wisard4j.model.Contributions;
import org.wisard4j.model.Explainable;

/**
 * Explains a one-pass regressor. A RAM's part is how far its cell's mean is from the training mean, and goes to the
 * bits that move the target that way among the training rows, as the cells record them.
 */
final class CellExplainer implements Explainable.Explainer {
    private final CellRegressor model;
    private final List<RegressionDiscriminator> discriminators;
    private final double trainingMean;

    /** For a digit of 0 and for any other, by position: the rows, and the sum of their targets less the mean. */
    private final double[][] rows;

    private final double[][] sums;

    CellExplainer(CellRegressor model) {
        this.model = model;
        this.discriminators = model.discriminators();
        double allRows = discriminators.stream().mapToDouble(own -> own.rows).sum();
        if (allRows == 0) {
            throw Checks.untrained();
        }
        this.trainingMean =
                discriminators.stream().mapToDouble(own -> own.targetSum).sum() / allRows;
        this.rows = new double[2][model.width()];
        this.sums = new double[2][model.width()];
        discriminators.forEach(this::decode);
    }

    /** Each position is read from the first RAM that has it. A fingerprint tells nothing. */
    private void decode(RegressionDiscriminator own) {
        BitSet known = new BitSet();
        for (int ram = 0; ram < own.mapping().rams(); ram++) {
            int[] tuple = own.mapping().tuple(ram);
            if (!Addresses.areExact(tuple.length, model.base())) {
                continue;
            }
            IntStream.Builder unread = IntStream.builder();
            for (int place = 0; place < tuple.length; place++) {
                if (!known.get(tuple[place])) {
                    known.set(tuple[place]);
                    unread.add(place);
                }
            }
            decode(own, ram, tuple, unread.build().toArray());
        }
    }

    private void decode(RegressionDiscriminator own, int ram, int[] tuple, int[] places) {
        for (long address : places.length > 0 ? own.addresses(ram) : new long[0]) {
            int count = own.count(ram, address);
            double surplus = own.sum(ram, address) - count * trainingMean;
            for (int place : places) {
                int side = (int) (Addresses.nonZeroDigits(address, model.base()) >>> place) & 1;
                rows[side][tuple[place]] += count;
                sums[side][tuple[place]] += surplus;
            }
        }
    }

    private double meanShift(int side, int position) {
        return sums[side][position] / Math.max(1, rows[side][position]);
    }

    @Override
    public Contributions of(byte[] row) {
        double shift = model.predict(row) - trainingMean;
        RegressionDiscriminator own = discriminators.get(model.predictorOf(row));
        Mapping mapping = own.mapping();
        int[] counts = new int[mapping.rams()];
        double[] cellSums = new double[mapping.rams()];
        for (int ram = 0; ram < counts.length; ram++) {
            long address = Addresses.of(mapping, ram, row, model.base());
            if (model.recipe.filter().admits(address, mapping.tupleSize(ram), model.base())) {
                counts[ram] = own.count(ram, address);
                cellSums[ram] = own.sum(ram, address);
            }
        }
        boolean chained = model.mean().kind() == Mean.Kind.WEIGHTED;
        double[] parts = chained ? chainParts(counts, cellSums, own.rows) : plainParts(counts, cellSums);
        // What a mean that is not linear adds to the plain one is shared by all that answer.
        double rest = (shift - Arrays.stream(parts).sum())
                / IntStream.of(counts).filter(count -> count > 0).count();
        Contributions out = new Contributions(row.length, null);
        for (int ram = 0; ram < parts.length; ram++) {
            double value = parts[ram] + (counts[ram] > 0 ? rest : 0);
            int[] tuple = mapping.tuple(ram);
            // A RAM with a weight below 0 takes from the bits that explain its cell; it does not speak for the others.
            double direction =
                    Math.signum(chained ? value * model.mean().backoff().weight(ram) : value);
            double[] relevance = new double[tuple.length];
            for (int place = 0; place < tuple.length; place++) {
                relevance[place] = Math.max(0, direction * meanShift(row[tuple[place]] == 0 ? 0 : 1, tuple[place]));
            }
            out.add(tuple, value, relevance);
        }
        return out;
    }

    private double[] plainParts(int[] counts, double[] cellSums) {
        boolean pooled = model.mean().kind() == Mean.Kind.SIMPLE;
        double allWeights = IntStream.of(counts)
                .mapToDouble(count -> pooled ? count : Math.min(1, count))
                .sum();
        return IntStream.range(0, counts.length)
                .mapToDouble(ram -> counts[ram] == 0
                        ? 0
                        : (cellSums[ram] / counts[ram] - trainingMean) * (pooled ? counts[ram] : 1) / allWeights)
                .toArray();
    }

    private double[] chainParts(int[] counts, double[] cellSums, int learned) {
        BackoffChains.toParts(model.mean().backoff().at(learned), counts, cellSums, trainingMean);
        return cellSums;
    }

    /** A position weighs as much as it explains of the targets' sum of squares, each time that it is read. */
    @Override
    public Contributions overall() {
        double[] spread = new double[model.width()];
        boolean decoded = false;
        for (int position = 0; position < spread.length; position++) {
            spread[position] = meanShift(0, position) * sums[0][position] + meanShift(1, position) * sums[1][position];
            decoded |= rows[0][position] + rows[1][position] > 0;
        }
        Contributions out = new Contributions(spread.length, null);
        for (SumBank bank : model.banks()) {
            for (int ram = 0; ram < bank.mapping.rams(); ram++) {
                if (decoded) {
                    out.addWeighted(bank.mapping.tuple(ram), spread);
                } else {
                    out.add(bank.mapping.tuple(ram), 1);
                }
            }
        }
        return out;
    }
}
