package org.wisard4j.web.report;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.wisard4j.internal.util.SeededRandom;

/** Predicted against actual values, for a random sample of the rows. */
final class Scatter {
    /** More points show rarer errors, but hide each other and make the page heavy. */
    private static final int MOST_POINTS = 2000;

    private static final int SIDE = 360;
    private static final int TICKS = 5;

    /** A tick's label fits beside the plot while its length times its font size is at most this. */
    private static final int LABEL_ROOM = 90;

    private final SeededRandom random = new SeededRandom(SeededRandom.DEFAULT_SEED, 0);
    private final List<Point> points = new ArrayList<>();
    private long rows;

    private record Point(double actual, double predicted) {}

    /** Reservoir sampling: each row so far has the same chance to be among the points. */
    void add(double actual, double predicted) {
        double place = random.nextDouble() * (double) ++rows;
        if (!Double.isFinite(actual - predicted)) {
            return;
        }
        if (points.size() < MOST_POINTS) {
            points.add(new Point(actual, predicted));
        } else if (place < MOST_POINTS) {
            points.set((int) place, new Point(actual, predicted));
        }
    }

    Html section() {
        if (points.isEmpty()) {
            return Html.NONE;
        }
        Axis axis = Axis.around(points.stream()
                .flatMapToDouble(point -> DoubleStream.of(point.actual, point.predicted))
                .summaryStatistics());
        return Html.section(
                "scatter",
                "Predicted against actual",
                "On the diagonal a prediction is exact."
                        + (points.size() < rows
                                ? " A random " + Figures.whole(points.size()) + " rows are shown."
                                : ""),
                Html.of(
                        """
                        <svg viewBox='-84 -12 484 424' role='img' aria-label='Predicted against actual values'>
                        <g style='font-size:min(1em, %5$dpx)'>%1$s</g><path class='diagonal' d='M0 %2$d L%2$d 0'/>
                        <text class='title' x='%3$d' y='406' text-anchor='middle'>Actual</text>
                        <text class='title' transform='translate(-70 %3$d) rotate(-90)' text-anchor='middle'>Predicted</text>
                        <g class='points'>%4$s</g></svg>""",
                        IntStream.rangeClosed(0, axis.steps).mapToObj(step -> tick(axis, step)),
                        SIDE,
                        SIDE / 2,
                        points.stream()
                                .map(point -> Html.of(
                                        "<circle cx='%.1f' cy='%.1f' r='2.5'/>\n",
                                        axis.place(point.actual), SIDE - axis.place(point.predicted))),
                        LABEL_ROOM / axis.longestLabel()));
    }

    private static Html tick(Axis axis, int step) {
        double at = (double) SIDE * step / axis.steps;
        return Html.of("""
                <path class='rule' d='M%1$.1f 0 V%3$d M0 %2$.1f H%3$d'/>
                <text x='%1$.1f' y='380' text-anchor='middle'>%4$s</text>
                <text x='-8' y='%2$.1f' dy='4' text-anchor='end'>%4$s</text>
                """, at, SIDE - at, SIDE, axis.label(step));
    }

    /** Round ticks: {@code steps} of size {@code step}, from {@code first * step}. */
    private record Axis(double first, double step, int steps) {
        static Axis around(DoubleSummaryStatistics values) {
            double span = values.getMax() - values.getMin();
            double rough = (span > 0 ? span : Math.max(1, Math.abs(values.getMax()))) / TICKS;
            double power = Math.pow(10, Math.floor(Math.log10(rough)));
            double step = power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
            double first = Math.floor(values.getMin() / step);
            return new Axis(first, step, (int) Math.max(1, Math.ceil(values.getMax() / step - first)));
        }

        String label(int tick) {
            return Figures.toShow((first + tick) * step, step);
        }

        int longestLabel() {
            return IntStream.rangeClosed(0, steps)
                    .map(tick -> label(tick).length())
                    .max()
                    .orElse(1);
        }

        double place(double value) {
            return SIDE * (value / step - first) / steps;
        }
    }
}
