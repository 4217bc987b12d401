package org.wisard4j.table;

import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.table.text.Values;

/**
 * What must be known of a table to tell what its values mean. It travels with the table's {@link Schema} into a model,
 * so that later rows are read as the training rows were.
 */
public final class Notation {
    /** Values as programs write them. */
    public static final Notation PLAIN = new Notation(List.of(), null, null, Map.of());

    private final Set<String> missing = new TreeSet<>();
    private final double[] missingNumbers;
    private final @Nullable Character decimalMark;
    private final @Nullable Boolean dayFirst;
    private final Map<String, String> units;
    private final Map<String, ZoneOffset> offsets;
    private final Set<String> verbatim;
    private final boolean legacyTimes;

    /**
     * Each part may be empty or null, for "not known".
     *
     * @param missing further ways to write "no value". A number stands for all its spellings, as -999 does for -999.0
     * @param decimalMark a point or a comma, for the likes of 1,234 in a file that does not show which it uses
     * @param dayFirst whether 01/02/2024 is in February, in a file that does not show it
     * @param units by column name, what follows its numbers, as kg does in 3 kg
     * @throws IllegalArgumentException if the decimal mark is another character
     */
    public Notation(
            Iterable<String> missing,
            @Nullable Character decimalMark,
            @Nullable Boolean dayFirst,
            Map<String, String> units) {
        this(missing, decimalMark, dayFirst, units, Map.of(), Set.of(), false);
    }

    private Notation(
            Iterable<String> missing,
            @Nullable Character decimalMark,
            @Nullable Boolean dayFirst,
            Map<String, String> units,
            Map<String, ZoneOffset> offsets,
            Collection<String> verbatim,
            boolean legacyTimes) {
        if (decimalMark != null && decimalMark != '.' && decimalMark != ',') {
            throw new IllegalArgumentException("the decimal mark must be '.' or ',', not " + decimalMark);
        }
        missing.forEach(mark -> this.missing.add(Values.category(mark)));
        this.missingNumbers = numbersAmong(this.missing);
        this.decimalMark = decimalMark;
        this.dayFirst = dayFirst;
        this.units = Collections.unmodifiableMap(new TreeMap<>(units));
        this.offsets = Collections.unmodifiableMap(new TreeMap<>(offsets));
        this.verbatim = Collections.unmodifiableSet(new TreeSet<>(verbatim));
        this.legacyTimes = legacyTimes;
    }

    /** A code such as 00 is no number here, so it leaves 0 alone. */
    private static double[] numbersAmong(Set<String> marks) {
        double[] numbers = new double[marks.size()];
        int count = 0;
        for (String mark : marks) {
            double number = Values.number(mark);
            if (Double.isInfinite(number) || Values.category(number).equals(mark)) {
                numbers[count++] = number;
            }
        }
        return Arrays.copyOf(numbers, count);
    }

    /** The further marks for "no value", sorted. */
    public List<String> missing() {
        return List.copyOf(missing);
    }

    /** A point or a comma, or null if it is not known. */
    public @Nullable Character decimalMark() {
        return decimalMark;
    }

    /** Whether 01/02/2024 is in February, or null if that is not known. */
    public @Nullable Boolean dayFirst() {
        return dayFirst;
    }

    /** What follows the numbers of each column, sorted by column name. */
    public Map<String, String> units() {
        return units;
    }

    /**
     * By column name and sorted, the offset from UTC that all of a column's times had in training. Times with another
     * offset are moved to it. In other columns, the clock is read as written.
     */
    public Map<String, ZoneOffset> offsets() {
        return offsets;
    }

    /** This notation with other {@link #offsets}. */
    public Notation withOffsets(Map<String, ZoneOffset> byColumn) {
        return new Notation(missing, decimalMark, dayFirst, units, byColumn, verbatim, legacyTimes);
    }

    /** The sorted names of the columns whose categories stay as written: 1.1 is not 1.10, and NA is not missing. */
    public Set<String> verbatim() {
        return verbatim;
    }

    /** This notation with other {@link #verbatim} columns. */
    public Notation withVerbatim(Collection<String> columns) {
        return new Notation(missing, decimalMark, dayFirst, units, offsets, columns, legacyTimes);
    }

    /**
     * Whether times are read as for a model file of format 1: the instants of ARFF and Parquet in UTC, and a
     * workbook's durations as dates.
     */
    public boolean hasLegacyTimes() {
        return legacyTimes;
    }

    /** This notation with {@link #hasLegacyTimes}. */
    public Notation withLegacyTimes() {
        return new Notation(missing, decimalMark, dayFirst, units, offsets, verbatim, true);
    }

    /** What this says of a whole file, without what it says of single columns. */
    Notation fileWide() {
        return new Notation(missing, decimalMark, dayFirst, Map.of());
    }

    /** This notation, with the other's missing marks too, and its answers where this one has none. */
    public Notation or(Notation other) {
        if (other.equals(PLAIN) || other.equals(this)) {
            return this;
        }
        return new Notation(
                union(missing, other.missing),
                decimalMark != null ? decimalMark : other.decimalMark,
                dayFirst != null ? dayFirst : other.dayFirst,
                union(units, other.units),
                union(offsets, other.offsets),
                union(verbatim, other.verbatim),
                legacyTimes || other.legacyTimes);
    }

    private static Set<String> union(Set<String> some, Set<String> more) {
        Set<String> all = new TreeSet<>(some);
        all.addAll(more);
        return all;
    }

    private static <V> Map<String, V> union(Map<String, V> preferred, Map<String, V> others) {
        Map<String, V> all = new TreeMap<>(others);
        all.putAll(preferred);
        return all;
    }

    /** The category that a cell of this column names; empty for one of the {@link #missing} marks. */
    public String category(String column, String cell) {
        if (isMissing(cell)) {
            return "";
        }
        return verbatim.contains(column) ? Values.verbatim(cell) : Values.category(cell);
    }

    /** Whether there are {@link #missing} marks. */
    public boolean hasMissingMarks() {
        return !missing.isEmpty();
    }

    /** Whether {@link #unlessMissing} finds every mark. */
    public boolean marksOnlyNumbers() {
        return missingNumbers.length == missing.size();
    }

    /** Whether this text is one of the further marks. */
    public boolean isMissing(String text) {
        return hasMissingMarks() && (missing.contains(text) || missing.contains(Values.category(text)));
    }

    /** The number, or NaN if it is one of the marks. */
    public double unlessMissing(double number) {
        for (double mark : missingNumbers) {
            if (number == mark) {
                return Double.NaN;
            }
        }
        return number;
    }

    /** A column of numbers or series with NaN for each of the marks. Any other column is left as it is. */
    Column withGaps(Column column) {
        if (missingNumbers.length > 0 && column instanceof NumberColumn numbers) {
            boolean[] marked = {Double.isNaN(unlessMissing(0))};
            numbers.forEachNonZero((row, value) -> marked[0] |= Double.isNaN(unlessMissing(value)));
            // A column with no mark stays as compact as it is.
            return marked[0] ? new NumberColumn(withGaps(numbers.values())) : column;
        }
        if (missingNumbers.length > 0 && column instanceof SeriesColumn series) {
            return new SeriesColumn(IntStream.range(0, series.size())
                    .mapToObj(row ->
                            Arrays.stream(series.get(row)).map(this::withGaps).toArray(double[][]::new))
                    .toList());
        }
        return column;
    }

    private double[] withGaps(double[] numbers) {
        return Arrays.stream(numbers).map(this::unlessMissing).toArray();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Notation that
                && missing.equals(that.missing)
                && Objects.equals(decimalMark, that.decimalMark)
                && Objects.equals(dayFirst, that.dayFirst)
                && units.equals(that.units)
                && offsets.equals(that.offsets)
                && verbatim.equals(that.verbatim)
                && legacyTimes == that.legacyTimes;
    }

    @Override
    public int hashCode() {
        return Objects.hash(missing, decimalMark, dayFirst, units, offsets, verbatim, legacyTimes);
    }
}
