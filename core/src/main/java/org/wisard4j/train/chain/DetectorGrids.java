package org.wisard4j.train.chain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.wisard4j.encode.kernel.Axis;
import org.wisard4j.encode.kernel.ColumnSum;
import org.wisard4j.encode.kernel.Scale;
import org.wisard4j.internal.util.RoundNumbers;
import org.wisard4j.table.NumberColumn;

/**
 * The numbers that a detector reads: each column, then their principal components, and then a <em>fence</em> for each
 * column, which tells only whether a value is missing or far beyond all others.
 */
final class DetectorGrids {
    /** This share at each end is left out of a scale, so that anomalies do not stretch it. More would blur the tails. */
    private static final double TRIMMED = 0.025;

    private DetectorGrids() {}

    /** The axes for these columns, with up to {@code size} thresholds each. */
    static List<Axis> of(double[][] columns, int size, long seed) {
        List<Axis> axes = new ArrayList<>();
        IntStream.range(0, columns.length).forEach(column -> axes.add(grid(ColumnSum.of(column), columns, size)));
        Projections.principal(columns, axes.stream().map(Axis::scale).toList(), seed)
                .forEach(sum -> axes.add(grid(sum, columns, size)));
        IntStream.range(0, columns.length).forEach(column -> axes.add(fence(column, sorted(columns[column]))));
        return axes;
    }

    /** A classifier's thresholds lie only between values. Here half are evenly spaced, since empty ranges matter too. */
    private static Axis grid(ColumnSum sum, double[][] columns, int size) {
        double[] sorted = sorted(sum.values(column -> columns[column]));
        int cut = Math.max(0, (int) (TRIMMED * sorted.length) - RoundNumbers.tail(sorted.length));
        Scale range = Scale.fit(Arrays.copyOfRange(sorted, cut, sorted.length - cut), 2);
        int half = size / 2;
        double[] quantiles = IntStream.range(0, sorted.length == 0 ? 0 : half)
                .mapToDouble(i -> sorted[(int) ((i + 0.5) / half * sorted.length)])
                .toArray();
        DoubleStream thresholds = DoubleStream.concat(
                Scale.steps(range.low(), range.high(), size - quantiles.length),
                Arrays.stream(Scale.rounded(quantiles, sorted)));
        return Axis.complete(sum, new Scale(Scale.distinct(thresholds), range.low(), range.high()));
    }

    /** It stands half a span outside a usual scale. Closer, wide tables would have normal rows beyond some fence. */
    private static Axis fence(int column, double[] sorted) {
        Scale usual = Scale.fit(sorted, 2);
        double margin = (usual.high() - usual.low()) / 2;
        return Axis.complete(
                ColumnSum.of(column),
                new Scale(new double[] {usual.low() - margin}, usual.low() - margin, usual.high() + margin));
    }

    private static double[] sorted(double[] values) {
        return new NumberColumn(values).sortedFinite(new double[values.length]);
    }
}
