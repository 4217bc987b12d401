package org.wisard4j.io.infer;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.grid.Grid;
import org.wisard4j.io.grid.RowBuffer;
import org.wisard4j.io.grid.TableRegion;
import org.wisard4j.io.grid.TableRows;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.text.DelimitedGrid;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Notation;

/** Profiles the columns of a table by its first rows, and by later ones for as long as a column is in doubt. */
public final class ColumnProfiler {
    private static final long CELLS = 300_000;
    private static final long CELLS_WHEN_TYPES_ARE_KNOWN = 20_000;
    private static final int ROWS = 20_000;
    private static final int FEWEST_ROWS = 8;
    private static final long REMEMBERED_CELLS = 50_000;
    private static final int ROWS_BETWEEN_CHECKS = 1024;

    private final Input input;
    private final boolean commaIsNoDecimalMark;
    private final boolean typedByPeople;
    private final ColumnProfile[] profiles;
    private long provePoint;
    private long proveComma;
    private boolean doubtfulCommas;
    private boolean provesDayFirst;
    private boolean provesMonthFirst;

    /** Shows each row that it reads to {@code watcher} too. */
    public ColumnProfiler(Input input, Grid grid, TableRegion frame, Consumer<RowBuffer> watcher) throws IOException {
        this.input = input;
        commaIsNoDecimalMark = grid.commaIsNoDecimalMark();
        typedByPeople = grid instanceof DelimitedGrid;
        profiles = new ColumnProfile[frame.width()];
        int memory = (int) Math.min(ColumnProfile.REMEMBERED, REMEMBERED_CELLS / Math.max(1, frame.width()));
        for (int column = 0; column < profiles.length; column++) {
            boolean edge = column < 2 || column == profiles.length - 1;
            profiles[column] = new ColumnProfile(edge ? ColumnProfile.REMEMBERED : memory);
        }
        scan(grid, frame, watcher);
        for (ColumnProfile profile : profiles) {
            if (TypeInference.kind(profile).isNumeric()) {
                provePoint += profile.provePoint;
                proveComma += profile.proveComma;
                doubtfulCommas |= profile.doubtfulCommas > 0;
                provesDayFirst |= profile.provesDayFirst;
                provesMonthFirst |= profile.provesMonthFirst;
            }
        }
    }

    private void scan(Grid grid, TableRegion frame, Consumer<RowBuffer> watcher) throws IOException {
        boolean typesKnown = input.options.expected != null;
        long cells = typesKnown ? CELLS_WHEN_TYPES_ARE_KNOWN : CELLS;
        long enough = Math.max(FEWEST_ROWS, Math.min(ROWS, cells / Math.max(1, frame.width())));
        int[] open = IntStream.range(0, profiles.length).toArray();
        long count = 0;
        try (TableRows rows = new TableRows(input, grid, frame)) {
            for (RowBuffer row = rows.next(); row != null; row = open.length > 0 ? rows.next() : null) {
                watcher.accept(row);
                for (int column : open) {
                    profiles[column].add(row, frame.offset() + column, input.options.notation);
                }
                if (++count >= enough && (count - enough) % ROWS_BETWEEN_CHECKS == 0) {
                    open = Arrays.stream(open)
                            .filter(column ->
                                    profiles[column].isUnsettled() && !(typesKnown && profiles[column].values() == 0))
                            .toArray();
                }
            }
        }
        if (count == 0) {
            throw input.error("there are no rows" + (frame.strict() ? "" : " below the header"));
        }
    }

    public ColumnProfile profile(int column) {
        return profiles[column];
    }

    /** The options, then what the file shows. A point is worth remembering only where commas mark thousands. */
    public Notation notation(List<Field> fields) {
        Character mark = null;
        if (proveComma > provePoint) {
            mark = ',';
        } else if (doubtfulCommas && (provePoint > 0 || commaIsNoDecimalMark)) {
            mark = '.';
        }
        Map<String, String> units = new TreeMap<>();
        for (int column = 0; column < profiles.length; column++) {
            if (fields.get(column).type() == ColumnType.NUMBER && TypeInference.hasUnit(profiles[column])) {
                units.put(fields.get(column).name(), profiles[column].unit);
            }
        }
        return input.options.notation.or(new Notation(List.of(), mark, provenDayFirst(), units));
    }

    /** How a column is written, where {@code known} settles what the file leaves open. Each guess is noted. */
    public ColumnFormat style(int column, Field field, Notation known) {
        String name = field.name();
        ColumnType type = field.type();
        ColumnProfile profile = profiles[column];
        boolean numbers = type == ColumnType.NUMBER;
        char mark = decimalMark(profile, known.decimalMark());
        String unit = TypeInference.hasUnit(profile) ? profile.unit : "";
        Boolean dayFirst = dayFirst(profile, known.dayFirst());
        if (numbers && input.options.decimalMark == null) {
            if (mark == ',' && profile.proveComma + profile.doubtfulCommas + profile.doubtfulPoints > 0) {
                input.note("the decimal mark is a comma: 1.234,5 is a thousand and more (--decimal)");
            } else if (mark == '.' && profile.doubtfulPoints > 0 && provePoint == 0 && !commaIsNoDecimalMark) {
                input.note(
                        "the point in the likes of 1.234 is read as a decimal mark, not a thousands mark (--decimal)");
            } else if (mark == '.' && profile.doubtfulCommas > 0) {
                input.note("commas in numbers are thousands marks: 1,234 is a thousand and more (--decimal)");
            }
        }
        if (numbers && !unit.isEmpty()) {
            String learned = known.units().getOrDefault(name, unit);
            if (!learned.equalsIgnoreCase(unit)) {
                throw input.error("column '" + name + "' is in '" + unit + "', but the model learned it in '" + learned
                        + "'; convert it, or take the unit off if the two are the same");
            }
            input.note("column '" + name + "' is read as numbers, without the '" + unit + "' after them");
        }
        if (type == ColumnType.TIME && profile.doubtfulDates && dayFirst != null && input.options.dayFirst == null) {
            input.note("column '" + name + "' has the " + (dayFirst ? "day" : "month") + " first (--dates)");
        }
        if (type == ColumnType.TIME && TypeInference.kind(profile) == ColumnType.NUMBER) {
            input.note("column '" + name + "' has numbers for dates: five digits count a spreadsheet's days, eight are"
                    + " year, month and day, and nine or ten count seconds since 1970");
        }
        return new ColumnFormat(mark, unit, dayFirst, TypeInference.kind(profile) == ColumnType.NUMBER, known);
    }

    /** The option; else what the column proves; else what the file proves; else what is known or likely, or 0. */
    private char decimalMark(ColumnProfile profile, @Nullable Character known) {
        if (input.options.decimalMark != null) {
            return input.options.decimalMark;
        }
        if (profile.provePoint + profile.proveComma > 0) {
            return profile.proveComma > profile.provePoint ? ',' : '.';
        }
        if (provePoint + proveComma > 0) {
            return proveComma > provePoint ? ',' : '.';
        }
        if (known != null && profile.doubtfulCommas > 0) {
            return known;
        }
        if (known != null && typedByPeople && profile.doubtfulPoints > 0) {
            // Between commas, 1.234 is as likely the work of a program as of the hand that wrote the training rows.
            return (known == ',' && commaIsNoDecimalMark) ? '\0' : known;
        }
        if (profile.doubtfulCommas > 0) {
            return commaIsNoDecimalMark || profile.sawHundreds ? '.' : '\0';
        }
        return !commaIsNoDecimalMark && profile.sawHundreds && profile.doubtfulPoints > 0 ? '\0' : '.';
    }

    private @Nullable Boolean dayFirst(ColumnProfile profile, @Nullable Boolean known) {
        if (input.options.dayFirst != null) {
            return input.options.dayFirst;
        }
        if (profile.provesDayFirst || profile.provesMonthFirst) {
            return profile.provesDayFirst;
        }
        return (provesDayFirst || provesMonthFirst) ? provenDayFirst() : known;
    }

    private @Nullable Boolean provenDayFirst() {
        return provesDayFirst == provesMonthFirst ? null : provesDayFirst;
    }
}
