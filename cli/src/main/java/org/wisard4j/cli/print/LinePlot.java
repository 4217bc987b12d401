package org.wisard4j.cli.print;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.wisard4j.evaluate.TestThenTrain;
import org.wisard4j.io.output.FactText;

/** A figure as a line in SVG: against the tuple size, with a bar for each point's spread, or along a stream. */
public final class LinePlot {
    private static final int WIDTH = 640;
    private static final int HEIGHT = 400;
    private static final int LEFT = 75;
    private static final int RIGHT = WIDTH - 25;
    private static final int TOP = 20;
    private static final int BOTTOM = HEIGHT - 55;
    private static final String INK = "#1f5fa8";

    private final String metric;
    private final List<Point> points;
    private final boolean bySize;
    private final BigDecimal step;
    private final long lowestTick;
    private final long highestTick;
    private final StringBuilder svg = new StringBuilder();

    /** A spread of NaN means that there is none. */
    record Point(long place, double value, double spread) {
        double reach() {
            return Double.isNaN(spread) ? 0 : spread;
        }
    }

    /** A plot of points in rising order of tuple size, on a logarithmic axis. */
    static LinePlot bySize(String metric, List<Point> points) {
        return new LinePlot(metric, points, true);
    }

    /** A plot of a stream's stretches. */
    public static LinePlot of(TestThenTrain test) {
        return new LinePlot(
                FactText.name(test.metricOfStretches()),
                test.stretches().stream()
                        .map(stretch -> new Point(stretch.end(), stretch.value(), Double.NaN))
                        .toList(),
                false);
    }

    private LinePlot(String metric, List<Point> points, boolean bySize) {
        this.bySize = bySize;
        this.metric = metric;
        this.points = points;
        double low = points.stream()
                .mapToDouble(point -> point.value - point.reach())
                .min()
                .orElseThrow();
        double high = points.stream()
                .mapToDouble(point -> point.value + point.reach())
                .max()
                .orElseThrow();
        step = roundStep(Math.max(high - low, 0.001 * (high > 0 ? high : 1)) / 7);
        lowestTick = (long) Math.floor(low / step.doubleValue());
        highestTick = Math.max(lowestTick + 1, (long) Math.ceil(high / step.doubleValue()));
    }

    /** The next 1, 2 or 5 times a power of ten. */
    private static BigDecimal roundStep(double least) {
        int exponent = (int) Math.floor(Math.log10(least));
        double lead = least / Math.pow(10, exponent);
        return BigDecimal.valueOf(lead <= 2 ? 2 : lead <= 5 ? 5 : 10)
                .scaleByPowerOfTen(exponent)
                .stripTrailingZeros();
    }

    public String svg() {
        String across = bySize ? "tuple size" : "rows tested";
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %1$d %2$d' width='%1$d' height='%2$d'"
                        + " font-family='sans-serif' font-size='13' text-anchor='middle'>",
                WIDTH, HEIGHT);
        add("<title>%s by %s</title><rect width='100%%' height='100%%' fill='white'/>", metric, across);
        add("<text x='%d' y='%d'>%s</text>", (LEFT + RIGHT) / 2, HEIGHT - 12, across);
        add("<text transform='translate(18 %d) rotate(-90)'>%s</text>", (TOP + BOTTOM) / 2, metric);
        for (long tick = lowestTick; tick <= highestTick; tick++) {
            BigDecimal value = step.multiply(BigDecimal.valueOf(tick));
            double y = y(value.doubleValue());
            add("<path d='M%d %.1fH%d' stroke='#ddd'/>", LEFT, y, RIGHT);
            add("<text x='%d' y='%.1f' text-anchor='end'>%s</text>", LEFT - 8, y + 4, value.toPlainString());
        }
        if (bySize) {
            points.forEach(this::mark);
        } else {
            long rows = points.get(points.size() - 1).place;
            long apart = Math.max(1, roundStep(rows / 6.0).longValue());
            for (long tick = 0; tick <= rows; tick += apart) {
                add("<text x='%.1f' y='%d'>%,d</text>", x(tick), BOTTOM + 20, tick);
            }
        }
        StringBuilder line = new StringBuilder();
        for (Point point : points) {
            line.append(String.format(Locale.ROOT, "%.1f,%.1f ", x(point.place), y(point.value)));
        }
        add("<polyline points='%s' fill='none' stroke='%s' stroke-width='2'/></svg>", line, INK);
        return svg.toString();
    }

    private void mark(Point point) {
        double x = x(point.place);
        add("<text x='%.1f' y='%d'>%d</text>", x, BOTTOM + 20, point.place);
        add(
                "<path d='M%.1f %.1fV%.1f' stroke='%s'/>",
                x, y(point.value - point.reach()), y(point.value + point.reach()), INK);
        add("<circle cx='%.1f' cy='%.1f' r='4' fill='%s'/>", x, y(point.value), INK);
    }

    private double x(long place) {
        double first = points.get(0).place;
        double last = points.get(points.size() - 1).place;
        double share = !bySize ? place / last : first == last ? 0.5 : Math.log(place / first) / Math.log(last / first);
        return LEFT + 15 + (RIGHT - LEFT - 30) * share;
    }

    private double y(double value) {
        return BOTTOM - (BOTTOM - TOP) * (value / step.doubleValue() - lowestTick) / (highestTick - lowestTick);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
