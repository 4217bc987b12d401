package org.wisard4j.train.chain;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.classify.Decision;
import org.wisard4j.classify.DiscriminatorView;
import org.wisard4j.classify.Wisard;
import org.wisard4j.model.Backoff;
import org.wisard4j.model.Model;
import org.wisard4j.regress.Mean;
import org.wisard4j.regress.RegressionDiscriminator;
import org.wisard4j.regress.RegressionWisard;
import org.wisard4j.regress.TargetGrid;
import org.wisard4j.table.Column;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.TextColumn;

/** The sampled rows' answers, and all that differs between a search for labels and one for numbers. */
sealed interface Answers {
    /** Numbers if there is a grid for them, and else labels. */
    static Answers of(Column answers, @Nullable TargetGrid grid) {
        return grid != null
                ? new Numbers(Arrays.stream(((NumberColumn) answers).values())
                        .map(grid::round)
                        .toArray())
                : Labels.of(((TextColumn) answers).values());
    }

    /** A loss with no term yet. */
    Loss loss();

    /** Gives a model of this kind the chains' weights, which were fitted to this many rows. */
    void weigh(Model model, List<double[]> chains, long rows);

    /** The cells of such a model, from its RAM {@code first} on. */
    Loss.Learned cellsOf(Model model, int first);

    /** Labels, by their place among the sorted {@code classes}. */
    @SuppressWarnings("ArrayRecordComponent")
    record Labels(List<String> classes, int[] ofRows) implements Answers {
        /** As how many rows a coarser share counts. More is steadier on noisy labels, and slower to trust a cell. */
        private static final double STRENGTH = 2;

        /** Among many classes, a lone neighbour of one class says more. */
        private static final double STRENGTH_AMONG_MANY = 1;

        static Labels of(List<String> labels) {
            String[] sorted = labels.stream().distinct().sorted().toArray(String[]::new);
            return new Labels(
                    List.of(sorted),
                    labels.stream()
                            .mapToInt(label -> Arrays.binarySearch(sorted, label))
                            .toArray());
        }

        private double strength() {
            return classes.size() >= Effort.MANY_CLASSES ? STRENGTH_AMONG_MANY : STRENGTH;
        }

        @Override
        public Loss loss() {
            return classes.size() == 2
                    ? new LogisticLoss(ofRows, strength())
                    : new SoftmaxLoss(ofRows, classes.size(), strength());
        }

        /** Log odds level off as cells fill, so these weights need no strength that grows with the rows. */
        @Override
        public void weigh(Model model, List<double[]> chains, long rows) {
            double[][] weights = chains.toArray(double[][]::new);
            ((Wisard) model).decision(Decision.backoff(Backoff.of(strength(), weights)));
        }

        @Override
        public Loss.Learned cellsOf(Model model, int first) {
            List<DiscriminatorView> cells =
                    classes.stream().map(((Wisard) model)::discriminator).toList();
            return (ram, address, label) -> cells.get(label).count(first + ram, address);
        }
    }

    /** Numbers, as the grid rounds them. */
    @SuppressWarnings("ArrayRecordComponent")
    record Numbers(double[] ofRows) implements Answers {
        /** As how many rows a coarser mean counts. More is steadier on noisy targets, and blurs fine detail. */
        private static final double STRENGTH = 1.5;

        /** A plain average has no weights that make up for shrinking, so it shrinks less. */
        private static final double UNFITTED_STRENGTH = 0.5;

        @Override
        public Loss loss() {
            return new SquaredLoss(ofRows, STRENGTH);
        }

        /** The search weighs what each RAM adds to the one before, and the mean weighs each RAM's whole estimate. */
        @Override
        public void weigh(Model model, List<double[]> chains, long rows) {
            double[][] weights = chains.stream()
                    .map(own -> IntStream.range(0, own.length)
                            .mapToDouble(ram -> own[ram] - (ram + 1 < own.length ? own[ram + 1] : 0))
                            .toArray())
                    .toArray(double[][]::new);
            ((RegressionWisard) model)
                    .mean(Mean.weighted(
                            rows < Effort.FEWEST_ROWS_TO_FIT
                                    ? Backoff.of(UNFITTED_STRENGTH, weights)
                                    : Backoff.of(STRENGTH, weights).fittedTo(rows)));
        }

        @Override
        public Loss.Learned cellsOf(Model model, int first) {
            RegressionDiscriminator cells = ((RegressionWisard) model).discriminator();
            return new Loss.Learned() {
                @Override
                public int count(int ram, long address, int label) {
                    return cells.count(first + ram, address);
                }

                @Override
                public double sum(int ram, long address) {
                    return cells.sum(first + ram, address);
                }
            };
        }
    }
}
