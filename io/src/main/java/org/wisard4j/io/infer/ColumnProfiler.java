package org.wisard4j.io.infer;

import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.grid.Grid;
import org.wisard4j.io.grid.RowBuffer;
import org.wisard4j.io.grid.TableRegion;
import org.wisard4j.io.grid.TableRows;
import org.wisard4j.io.grid.TotalsCheck;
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
    private final Grid grid;
    private final Given given;
    private final ColumnProfile[] profiles;
    private final DecimalMarks marks;
    private boolean provesDayFirst;
    private boolean provesMonthFirst;

    /**
     * What is known of the columns before their values are seen, by position.
     *
     * @param declared the types that the format declares, where {@link ColumnType#TEXT} stands for any text
     * @param chosen the types that the options give
     */
    public record Given(Map<Integer, ColumnType> declared, Map<Integer, ColumnType> chosen, int label) {
        /** The column's type, or null if its values have to show it. */
        public @Nullable ColumnType type(int column) {
            ColumnType type = declared.get(column);
            return chosen.getOrDefault(column, type == ColumnType.TEXT ? null : type);
        }

        boolean isDeclaredText(int column) {
            ColumnType type = type(column);
            return (declared.get(column) == ColumnType.TEXT || declared.get(column) == ColumnType.CATEGORY)
                    && (type == null || !type.isNumeric());
        }
    }

    /** Shows each row that it reads to {@code watcher} too. */
    public ColumnProfiler(
            Input input, Grid grid, TableRegion region, TotalsCheck totals, Given given, Consumer<RowBuffer> watcher)
            throws IOException {
        this.input = input;
        this.grid = grid;
        this.given = given;
        profiles = new ColumnProfile[region.width()];
        @Nullable ColumnType[] wanted = new ColumnType[region.width()];
        int memory = (int) Math.min(ColumnProfile.REMEMBERED, REMEMBERED_CELLS / Math.max(1, region.width()));
        for (int column = 0; column < profiles.length; column++) {
            boolean edge = column < 2 || column == profiles.length - 1 || column == given.label();
            ColumnProfile profile = new ColumnProfile(edge ? ColumnProfile.REMEMBERED : memory);
            profile.declaredText = isForTraining() && given.isDeclaredText(column);
            profile.mayBeCategories = isForTraining()
                    && (profile.declaredText || column == given.label() || given.type(column) == ColumnType.CATEGORY);
            profiles[column] = profile;
            boolean stored = column != given.label()
                    && given.declared().get(column) == ColumnType.NUMBER
                    && given.type(column) == ColumnType.NUMBER;
            wanted[column] = stored ? ColumnType.NUMBER : ColumnType.TEXT;
        }
        try (TableRows rows = new TableRows(input, region.strict() ? grid.readAs(wanted) : grid, region, totals)) {
            scan(rows, region, watcher);
        }
        marks = new DecimalMarks(grid.commaIsNoDecimalMark(), grid instanceof DelimitedGrid);
        for (int column = 0; column < profiles.length; column++) {
            ColumnProfile profile = profiles[column];
            ColumnType type = given.type(column);
            marks.add(profile, type == null || type.isNumeric() || column == given.label());
            if (TypeInference.apparentKind(profile).isNumeric()) {
                provesDayFirst |= profile.provesDayFirst;
                provesMonthFirst |= profile.provesMonthFirst;
            }
        }
    }

    private boolean isForTraining() {
        return input.options.expected == null;
    }

    private void scan(TableRows rows, TableRegion region, Consumer<RowBuffer> watcher) throws IOException {
        long cells = isForTraining() ? CELLS : CELLS_WHEN_TYPES_ARE_KNOWN;
        long enough = Math.max(FEWEST_ROWS, Math.min(ROWS, cells / Math.max(1, region.width())));
        int[] open = IntStream.range(0, profiles.length).toArray();
        long count = 0;
        for (RowBuffer row = rows.next(); row != null; row = open.length > 0 ? rows.next() : null) {
            watcher.accept(row);
            for (int column : open) {
                profiles[column].add(row, region.offset() + column, input.options.notation);
            }
            if (++count >= enough && (count - enough) % ROWS_BETWEEN_CHECKS == 0) {
                open = Arrays.stream(open).filter(this::needsMoreRows).toArray();
            }
        }
        if (count == 0) {
            throw input.error("there are no rows" + (region.strict() ? "" : " below the header"));
        }
    }

    private boolean needsMoreRows(int column) {
        ColumnProfile profile = profiles[column];
        return isForTraining()
                ? profile.isUnsettled() || profile.mayChangeOffset()
                : profile.isUnsettled() && profile.values() > 0;
    }

    /** The counts of a column. */
    public ColumnProfile profile(int column) {
        return profiles[column];
    }

    /** The options, then what the file shows. What holds for single columns is left to the model, if there is one. */
    public Notation notation(List<Field> fields) {
        Map<String, String> units = new TreeMap<>();
        Map<String, ZoneOffset> offsets = new TreeMap<>();
        List<String> verbatim = new ArrayList<>();
        for (int column = 0; isForTraining() && column < profiles.length; column++) {
            ColumnProfile profile = profiles[column];
            Field field = fields.get(column);
            String unit = TypeInference.unit(profile);
            if (!unit.isEmpty()
                    && (field.type() == ColumnType.NUMBER || (column == given.label() && isConverted(unit)))) {
                units.put(field.name(), unit);
            }
            if (field.type() == ColumnType.TIME && profile.offset != null && !profile.severalOffsets) {
                offsets.put(field.name(), profile.offset);
            }
            if ((field.type() == ColumnType.CATEGORY || column == given.label()) && isVerbatim(column, field)) {
                verbatim.add(field.name());
            }
        }
        return input.options.notation.or(new Notation(List.of(), marks.toRemember(), provenDayFirst(), units)
                .withOffsets(offsets)
                .withVerbatim(verbatim));
    }

    private boolean isVerbatim(int column, Field field) {
        Set<String> spellings = profiles[column].spellings();
        if (profiles[column].declaredText) {
            List<String> declared = grid.declaredValues(column);
            return VerbatimColumns.declaredTextNeedsIt((declared.isEmpty() ? spellings : declared)
                    .stream()
                            .filter(value -> !input.options.notation.isMissing(value))
                            .toList());
        }
        return (field.type() == ColumnType.CATEGORY || profiles[column].variety() < 1)
                && VerbatimColumns.showsBothSpellings(spellings);
    }

    private static boolean isConverted(String unit) {
        return unit.equals(DurationText.UNIT) || unit.equals(NumberText.MAGNITUDES);
    }

    /** How a column is written, where {@code known} settles what the file leaves open. Each guess is noted. */
    public ColumnFormat format(int column, Field field, Notation known) {
        ColumnProfile profile = profiles[column];
        char mark = input.options.decimalMark != null
                ? input.options.decimalMark
                : marks.of(profile, known.decimalMark(), !isForTraining());
        Boolean dayFirst = dayFirst(profile, known.dayFirst());
        boolean numbers = TypeInference.apparentKind(profile) == ColumnType.NUMBER
                && !(given.isDeclaredText(column) && known.verbatim().contains(field.name()));
        String unit = "";
        if (field.type() == ColumnType.NUMBER) {
            noteDecimalMark(profile, mark);
            unit = unit(profile, field.name(), known.units().get(field.name()));
        } else if (field.type() == ColumnType.TIME) {
            noteTimes(profile, field.name(), dayFirst, known.offsets().get(field.name()));
        }
        if (field.type() == ColumnType.CATEGORY
                && isForTraining()
                && !profile.declaredText
                && known.verbatim().contains(field.name())) {
            input.note(
                    "column '" + field.name() + "' has codes such as 1.1 beside 1.10, which stay apart as categories");
        }
        return new ColumnFormat(mark, unit, dayFirst, numbers, known);
    }

    private void noteDecimalMark(ColumnProfile profile, char mark) {
        if (input.options.decimalMark != null) {
            return;
        }
        if (mark == ',' && profile.commaEvidence + profile.ambiguousCommas + profile.ambiguousPoints > 0) {
            input.note("the decimal mark is a comma: 1.234,5 is a thousand and more (`decimal`)");
        } else if (mark == '.'
                && profile.ambiguousPoints > 0
                && profile.pointEvidence == 0
                && !marks.showsPoint()
                && !grid.commaIsNoDecimalMark()) {
            input.note("the point in the likes of 1.234 is read as a decimal mark, not a thousands mark (`decimal`)");
        } else if (mark == '.' && profile.ambiguousCommas > 0) {
            input.note("commas in numbers are thousands marks: 1,234 is a thousand and more (`decimal`)");
        }
    }

    /** The unit to read a column of numbers by, given the one that a model has {@code learned} for it, if any. */
    private String unit(ColumnProfile profile, String name, @Nullable String learned) {
        String found = TypeInference.unit(profile);
        String unit;
        if (learned != null && isConverted(learned)) {
            unit = learned;
        } else if (learned != null && learned.equalsIgnoreCase(profile.unit)) {
            unit = profile.unit;
        } else if (found.isEmpty() || (learned == null && !found.equals(DurationText.UNIT))) {
            unit = found;
        } else {
            throw input.error("column '" + name + "' is in '" + found + "', but the model learned it "
                    + (learned == null ? "as plain numbers" : "in '" + learned + "'")
                    + "; convert it, or take the unit off if the two are the same");
        }
        if (!found.isEmpty()) {
            input.note("column '" + name + "' is read as "
                    + switch (unit) {
                        case DurationText.UNIT -> "durations, in seconds";
                        case NumberText.MAGNITUDES ->
                            "numbers, with K for thousands, M for millions and B for billions";
                        default -> "numbers, without the '" + unit + "' after them";
                    });
        }
        return unit;
    }

    private void noteTimes(ColumnProfile profile, String name, @Nullable Boolean dayFirst, @Nullable ZoneOffset clock) {
        if (profile.ambiguousDates && dayFirst != null && input.options.dayFirst == null) {
            input.note("column '" + name + "' has the " + (dayFirst ? "day" : "month") + " first (`dates`)");
        }
        if (TypeInference.apparentKind(profile) == ColumnType.NUMBER) {
            input.note("column '" + name + "' has numbers for dates: five digits count a spreadsheet's days, eight are"
                    + " year, month and day, and nine or ten count seconds since 1970");
        }
        if (clock != null && profile.offset != null && (profile.severalOffsets || !clock.equals(profile.offset))) {
            input.note("the times of column '" + name + "' are moved to "
                    + (clock.equals(ZoneOffset.UTC) ? "UTC" : "UTC" + clock) + ", as in training");
        } else if (clock == null && profile.severalOffsets) {
            input.note("column '" + name + "' has several offsets from UTC, so its clocks are read as written");
        }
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
