package org.wisard4j.table;

import java.util.Arrays;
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
    public static final Notation PLAIN = new Notation(List.of(), null, null, Map.of());

    private final Set<String> missing = new TreeSet<>();
    private final double[] missingNumbers;
    private final @Nullable Character decimalMark;
    private final @Nullable Boolean dayFirst;
    private final Map<String, String> units;

    /**
     * Each part may be empty or null, for "not known".
     *
     * @param missing further ways to write "no value". A number stands for all its spellings, as -999 does for -999.0
     * @param decimalMark a point or a comma, for the likes of 1,234 in a file that does not show which it uses
     * @param dayFirst whether 01/02/2024 is in February, in a file that does not show it
     * @param units by column name, what follows its numbers, as kg does in 3 kg
     */
    public Notation(
            Iterable<String> missing,
            @Nullable Character decimalMark,
            @Nullable Boolean dayFirst,
            Map<String, String> units) {
        if (decimalMark != null && decimalMark != '.' && decimalMark != ',') {
            throw new IllegalArgumentException("the decimal mark must be '.' or ',', not " + decimalMark);
        }
        missing.forEach(mark -> this.missing.add(Values.category(mark)));
        this.missingNumbers = numbersAmong(this.missing);
        this.decimalMark = decimalMark;
        this.dayFirst = dayFirst;
        this.units = Collections.unmodifiableMap(new TreeMap<>(units));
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

    public @Nullable Character decimalMark() {
        return decimalMark;
    }

    public @Nullable Boolean dayFirst() {
        return dayFirst;
    }

    /** Sorted by column name. */
    public Map<String, String> units() {
        return units;
    }

    /** This notation, with the other's missing marks too, and its answers where this one has none. */
    public Notation or(Notation other) {
        if (other.equals(PLAIN) || other.equals(this)) {
            return this;
        }
        Set<String> marks = new TreeSet<>(missing);
        marks.addAll(other.missing);
        Map<String, String> allUnits = new TreeMap<>(other.units);
        allUnits.putAll(units);
        return new Notation(
                marks,
                decimalMark != null ? decimalMark : other.decimalMark,
                dayFirst != null ? dayFirst : other.dayFirst,
                allUnits);
    }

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
                && units.equals(that.units);
    }

    @Override
    public int hashCode() {
        return Objects.hash(missing, decimalMark, dayFirst, units);
    }
}
