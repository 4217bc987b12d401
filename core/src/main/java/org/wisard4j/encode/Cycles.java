package org.wisard4j.encode;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Table;

/**
 * A column of times: a thermometer from earliest to latest, then a {@link Circular} for the place of each time in its
 * day, week, month and year. So 23:50 is near 00:10, and every Sunday is alike.
 */
public final class Cycles implements Encoder {
    static final String KIND = "cycles";

    /** Thresholds on the date itself. More follow a trend more closely, but take tuples' places from other columns. */
    private static final int TREND_BITS = 16;

    private static final double SECONDS_PER_DAY = 86_400;
    private static final double FARTHEST_DAY = 1e9;

    /** A period, with a bit for each step of it that is told apart. */
    private enum Cycle {
        DAY(48, 0),
        WEEK(7, 7),
        MONTH(16, 60),
        YEAR(24, 300);

        final int bits;
        /** Over a shorter time than this, the cycle would only repeat what the thermometer says. */
        final int fewestDays;

        Cycle(int bits, int fewestDays) {
            this.bits = bits;
            this.fewestDays = fewestDays;
        }

        /** How far the time is into the cycle, from 0 to 1. */
        double phase(double seconds) {
            double day = Math.floor(seconds / SECONDS_PER_DAY);
            if (!(Math.abs(day) < FARTHEST_DAY)) {
                return Double.NaN;
            }
            if (this == DAY) {
                return (seconds - day * SECONDS_PER_DAY + 0.5) / SECONDS_PER_DAY;
            }
            LocalDate date = LocalDate.ofEpochDay((long) day);
            return switch (this) {
                case WEEK -> (date.getDayOfWeek().getValue() - 0.5) / 7;
                case MONTH -> (date.getDayOfMonth() - 0.5) / date.lengthOfMonth();
                default -> (date.getMonthValue() - 1 + MONTH.phase(seconds)) / 12;
            };
        }
    }

    private final Thermometer trend;
    private final Set<Cycle> cycles;

    private Cycles(Thermometer trend, Set<Cycle> cycles) {
        this.trend = trend;
        this.cycles = cycles;
    }

    /** For a table of one column of times, with the cycles that vary in it. */
    public static Cycles fit(Table values) {
        double[] times = Arrays.stream(
                        Encoders.column(values, 0, NumberColumn.class).values())
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        double days = times.length == 0 ? 0 : (times[times.length - 1] - times[0]) / SECONDS_PER_DAY;
        Set<Cycle> cycles = EnumSet.noneOf(Cycle.class);
        for (Cycle cycle : Cycle.values()) {
            if (days >= cycle.fewestDays
                    && Arrays.stream(times)
                            .anyMatch(time -> Math.abs(cycle.phase(time) - cycle.phase(times[0])) > 1.0 / 48)) {
                cycles.add(cycle);
            }
        }
        return new Cycles(Thermometer.fit(values.selectColumns(0), Spacing.QUANTILE, TREND_BITS), cycles);
    }

    /** Every cycle and no thresholds on the date, which needs no rows to be fitted. */
    public static Cycles all() {
        return new Cycles(
                Thermometer.of(new double[][] {{}}).withMissingBitsFor(Table.of(new double[] {Double.NaN})),
                EnumSet.allOf(Cycle.class));
    }

    /** These cycles with round thresholds, for the times that they were fitted to. */
    Cycles rounded(Table values) {
        return new Cycles(Thermometer.fitRound(values, Spacing.QUANTILE, TREND_BITS), cycles);
    }

    @Override
    public int columns() {
        return 1;
    }

    @Override
    public int width() {
        return trend.width() + cycles.stream().mapToInt(cycle -> cycle.bits + 1).sum();
    }

    @Override
    public int columnOf(int position) {
        return 0;
    }

    @Override
    public void encode(Table values, BitMatrix.Builder out, int firstPosition, int threads) {
        trend.encode(values, out, firstPosition, threads);
        double[] times = Encoders.column(values, 0, NumberColumn.class).values();
        int position = firstPosition + trend.width();
        for (Cycle cycle : cycles) {
            Circular circle = Circular.of(1, cycle.bits, 0, 1).withMissingBits();
            NumberColumn phases =
                    new NumberColumn(Arrays.stream(times).map(cycle::phase).toArray());
            circle.encode(new Table(values.schema(), List.of(phases)), out, position, threads);
            position += circle.width();
        }
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        trend.write(out);
        for (Cycle cycle : Cycle.values()) {
            out.writeBoolean(cycles.contains(cycle));
        }
    }

    static Cycles read(ModelInput in) {
        Thermometer trend = Thermometer.read(in);
        if (trend.columns() != 1) {
            throw new WisardException("the file is damaged: its time encoder reads " + trend.columns() + " columns");
        }
        Set<Cycle> cycles = EnumSet.noneOf(Cycle.class);
        for (Cycle cycle : Cycle.values()) {
            if (in.readBoolean()) {
                cycles.add(cycle);
            }
        }
        return new Cycles(trend, cycles);
    }

    @Override
    public String toString() {
        return cycles.isEmpty()
                ? "times in order"
                : cycles.stream()
                        .map(cycle -> cycle.name().toLowerCase(Locale.ROOT))
                        .collect(Collectors.joining("/", "times by ", ""));
    }
}
