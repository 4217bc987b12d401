package org.wisard4j.cli.print;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;

/** A figure against the tuple size, as SVG: a line with a bar for each point's spread, on a logarithmic x axis. */
final class SweepPlot {
    private static final int WIDTH = 640;
    private static final int HEIGHT = 400;
    private static final int LEFT = 75;
    private static final int RIGHT = WIDTH - 25;
    private static final int TOP = 20;
    private static final int BOTTOM = HEIGHT - 55;
    private static final String INK = "#1f5fa8";

    private final String metric;
    private final List<Point> points;
    private final BigDecimal step;
    private final long lowestTick;
    private final long highestTick;
    private final StringBuilder svg = new StringBuilder();

    /** A spread of NaN means that there is none. */
    record Point(int tupleSize, double value, double spread) {
        double reach() {
            return Double.isNaN(spread) ? 0 : spread;
        }
    }

    /** A plot of points in rising order of size. */
    SweepPlot(String metric, List<Point> points) {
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
        step = roundStep(Math.max(high - low, 0.001) / 7);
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

    String svg() {
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %1$d %2$d' width='%1$d' height='%2$d'"
                        + " font-family='sans-serif' font-size='13' text-anchor='middle'>",
                WIDTH, HEIGHT);
        add("<title>%s by tuple size</title><rect width='100%%' height='100%%' fill='white'/>", metric);
        add("<text x='%d' y='%d'>tuple size</text>", (LEFT + RIGHT) / 2, HEIGHT - 12);
        add("<text transform='translate(18 %d) rotate(-90)'>%s</text>", (TOP + BOTTOM) / 2, metric);
        for (long tick = lowestTick; tick <= highestTick; tick++) {
            BigDecimal value = step.multiply(BigDecimal.valueOf(tick));
            double y = y(value.doubleValue());
            add("<path d='M%d %.1fH%d' stroke='#ddd'/>", LEFT, y, RIGHT);
            add("<text x='%d' y='%.1f' text-anchor='end'>%s</text>", LEFT - 8, y + 4, value.toPlainString());
        }
        StringBuilder line = new StringBuilder();
        for (Point point : points) {
            double x = x(point.tupleSize);
            line.append(String.format(Locale.ROOT, "%.1f,%.1f ", x, y(point.value)));
            add("<text x='%.1f' y='%d'>%d</text>", x, BOTTOM + 20, point.tupleSize);
            add(
                    "<path d='M%.1f %.1fV%.1f' stroke='%s'/>",
                    x, y(point.value - point.reach()), y(point.value + point.reach()), INK);
            add("<circle cx='%.1f' cy='%.1f' r='4' fill='%s'/>", x, y(point.value), INK);
        }
        add("<polyline points='%s' fill='none' stroke='%s' stroke-width='2'/></svg>", line, INK);
        return svg.toString();
    }

    private double x(int tupleSize) {
        double first = points.get(0).tupleSize;
        double span = Math.log(points.get(points.size() - 1).tupleSize / first);
        return LEFT + 15 + (RIGHT - LEFT - 30) * (span == 0 ? 0.5 : Math.log(tupleSize / first) / span);
    }

    private double y(double value) {
        return BOTTOM - (BOTTOM - TOP) * (value / step.doubleValue() - lowestTick) / (highestTick - lowestTick);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
