package org.wisard4j.io.infer;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.text.Values;

/** Decides the type of a column from its profile and name, and says so where that could surprise. */
public final class TypeInference {
    /** Where a column stands. Ids tend to come first, and pandas and R leave the column of row names unnamed. */
    public enum Place {
        FIRST,
        FIRST_AND_UNNAMED,
        LATER
    }

    private static final int FEW_VALUES = 20;
    private static final double NEARLY_ALL = 0.9;

    private final Consumer<String> notes;
    private final String name;
    private final ColumnProfile profile;

    public TypeInference(Consumer<String> notes, String name, ColumnProfile profile) {
        this.notes = notes;
        this.name = name;
        this.profile = profile;
    }

    /** Numbers, times or booleans; else categories. A few stray words do not change it, and are errors when read. */
    public static ColumnType kind(ColumnProfile profile) {
        if (!convertedUnit(profile).isEmpty()) {
            return ColumnType.NUMBER;
        }
        return holdsCodes(profile) ? ColumnType.CATEGORY : apparentKind(profile);
    }

    private static boolean holdsCodes(ColumnProfile profile) {
        return apparentKind(profile) == ColumnType.NUMBER && profile.codes.areCodes(profile);
    }

    /** The same by the look of single cells, so that codes are numbers and durations are not. */
    static ColumnType apparentKind(ColumnProfile profile) {
        int values = profile.values();
        if (values == 0) {
            return ColumnType.CATEGORY;
        }
        if (profile.truths == values) {
            return profile.sawTrue && profile.sawFalse ? ColumnType.BOOLEAN : ColumnType.CATEGORY;
        }
        int numbers = numbers(profile);
        int most = Math.max(numbers, profile.times);
        int strays = values - most;
        boolean typed = strays == 0
                || (most > strays && strays == 1 && values > 3)
                || (most >= NEARLY_ALL * values && (isMeasured(profile) || strays < 3));
        return !typed ? ColumnType.CATEGORY : most == numbers ? ColumnType.NUMBER : ColumnType.TIME;
    }

    /** How many cells are numbers in one unit. Limits count among measurements, but not in a scale such as 1, 2, 3+. */
    private static int numbers(ColumnProfile profile) {
        return profile.numbers
                - (hasUnit(profile) ? 0 : profile.withUnit)
                + (isMeasured(profile) ? profile.quantities.bounds : 0);
    }

    private static boolean isMeasured(ColumnProfile profile) {
        return profile.sawFraction || profile.distinct().size() - profile.distinctWords() > FEW_VALUES;
    }

    /** What follows the numbers of a column, or the empty string. */
    static String unit(ColumnProfile profile) {
        String converted = convertedUnit(profile);
        return converted.isEmpty() && hasUnit(profile) ? profile.unit : converted;
    }

    /** {@link DurationText#UNIT} or {@link NumberText#MAGNITUDES}, if the cells are numbers once they are converted. */
    private static String convertedUnit(ColumnProfile profile) {
        QuantityProfile found = profile.quantities;
        int unconverted = Math.max(numbers(profile), profile.times);
        int durations = found.durations
                + (profile.withUnit == 0 ? profile.zeros : Math.min(profile.zeros, profile.numbers - profile.withUnit));
        if (found.durations > 0 && durations > unconverted && isEnough(durations, profile)) {
            return DurationText.UNIT;
        }
        int bare = profile.numbers - profile.withUnit + found.bounds;
        int magnified = bare + found.magnitudes;
        // One letter after every number is a unit, such as K for kelvin.
        boolean shown = found.sawMoney
                || (found.sawClearMagnitude && found.magnitudes > 1 && (bare > 0 || magnified > unconverted));
        return shown && isEnough(magnified, profile) ? NumberText.MAGNITUDES : "";
    }

    /** A few values with a word or a limit among them, such as 1 month, 1 year and lifetime, serve well as categories. */
    private static boolean isEnough(int cells, ColumnProfile profile) {
        return profile.distinct().size() > FEW_VALUES
                ? cells >= NEARLY_ALL * profile.values()
                : cells >= profile.values() && !profile.quantities.sawBound;
    }

    /** Whether the numbers have a unit, as against a letter after the odd one. */
    private static boolean hasUnit(ColumnProfile profile) {
        return profile.withUnit > 0 && 2 * profile.withUnit > profile.numbers;
    }

    /** A label is a number or a class, whatever it looks like. */
    public ColumnType ofLabel() {
        boolean numbers = profile.numbers == profile.values() && profile.withUnit == 0;
        boolean measured = isMeasured(profile)
                || (!convertedUnit(profile).isEmpty() && profile.distinct().size() > FEW_VALUES);
        if (kind(profile) == ColumnType.NUMBER && (numbers || measured)) {
            return ColumnType.NUMBER;
        }
        if (!profile.firstMark.isEmpty() && kind(profile) != ColumnType.NUMBER) {
            String mark = Values.quote(profile.firstMark);
            notes.accept(
                    "the label " + mark + " is read as a class; if it means no label, add " + option("missing", mark));
        }
        noteLookalikes();
        return ColumnType.CATEGORY;
    }

    /**
     * The type of an input.
     *
     * @param alone whether there is no other input, so that this one cannot be an id
     */
    public ColumnType ofInput(Place place, boolean alone) {
        ColumnType kind = kind(profile);
        if (kind == ColumnType.NUMBER && profile.likeSerialDates && isNamedLikeDate()) {
            kind = ColumnType.TIME;
        }
        boolean codes = holdsCodes(profile) || (kind == ColumnType.NUMBER && !profile.sawFraction && isNamedLikeCode());
        kind = codes ? ColumnType.CATEGORY : kind;
        boolean digits =
                codes || kind == ColumnType.NUMBER || (profile.numerals > 0 && profile.numerals == profile.values());
        boolean varied = profile.variety() >= NEARLY_ALL && profile.remembered >= 3;
        boolean prose = kind == ColumnType.CATEGORY && !digits && isProse(profile.variety(), alone);
        if (!alone && varied && !prose && isId(kind, place)) {
            notes.accept("column '" + name + (countsRows() ? "' counts" : "' names")
                    + " the rows, and is left out of the model" + override(digits ? "number" : "category"));
            return ColumnType.ID;
        }
        if (prose) {
            notes.accept("column '" + name + "' is read as free text" + override("category"));
            return ColumnType.TEXT;
        }
        if (kind == ColumnType.TIME) {
            notes.accept("column '" + name + "' is read as dates or times" + override("category"));
        } else if (digits && kind == ColumnType.CATEGORY) {
            notes.accept("column '" + name + "' is read as codes, not as numbers" + override("number"));
        } else if (kind == ColumnType.CATEGORY) {
            noteMixture();
            noteLookalikes();
        }
        return kind;
    }

    private boolean isProse(double variety, boolean alone) {
        if (2 * profile.words <= profile.values()) {
            return false;
        }
        boolean enough = profile.remembered >= FEW_VALUES;
        if (alone) {
            return (variety > 0.5 && (enough || profile.wordsPerCell() >= 2))
                    || (profile.distinct().size() > 2 * FEW_VALUES && profile.wordsPerCell() >= 3);
        }
        return profile.wordsPerCell() >= (enough ? 2.5 : 4)
                && (variety > 0.5 || profile.distinct().size() > 10 * FEW_VALUES);
    }

    private boolean isId(ColumnType kind, Place place) {
        if (place == Place.FIRST_AND_UNNAMED) {
            return kind != ColumnType.TIME && !profile.sawFraction;
        }
        boolean first = place == Place.FIRST;
        if (kind == ColumnType.CATEGORY) {
            return isNamedLikeId(first)
                    || (profile.remembered >= FEW_VALUES && profile.distinct().size() >= 0.98 * profile.remembered);
        }
        return kind == ColumnType.NUMBER && !profile.sawFraction && (isNamedLikeId(first) || countsRows());
    }

    /** Rows are counted from 0, 1 or the likes of 1001. A count from elsewhere, or from 2000, is an age or a year. */
    private boolean countsRows() {
        double start = profile.firstNumber;
        return profile.countsUp
                && profile.numbers == profile.values()
                && profile.numbers >= FEW_VALUES
                && (start % 1000 == 0 || start % 1000 == 1)
                && start >= 0
                && (start < 2000 || start > 2001);
    }

    private boolean isNamedLikeDate() {
        return name.matches("(?i)(.*[^a-z])?(date|datum|fecha|datetime|timestamp)([^a-z].*)?|day|.*ed[ _](at|on)")
                || name.matches(".*[a-z]Date");
    }

    private boolean isNamedLikeCode() {
        return name.toLowerCase(Locale.ROOT)
                .matches("(.*[^a-z])?((zip|post|postal)[ _.-]?code|zip|plz|(tele)?phone[ _.-]?(no|number))");
    }

    private boolean isNamedLikeId(boolean first) {
        String lower = name.toLowerCase(Locale.ROOT);
        return lower.matches("(.*[^a-z])?(id|uuid|guid)|id[^a-z].*")
                || name.matches(".*[a-z](Id|ID)")
                || (first && lower.matches("#|index|row|rowid|row ?names?|(.*[^a-z])?(no|nr|number)\\.?|unnamed: 0"));
    }

    private void noteMixture() {
        if (!profile.firstWord.isEmpty() && profile.numbers + profile.times >= profile.words + 2 * profile.withUnit) {
            notes.accept("column '" + name + "' is read as categories, since it has words such as "
                    + Values.quote(profile.firstWord) + " (line " + profile.firstWordLine + ") among its "
                    + (profile.numbers >= profile.times ? "numbers" : "dates") + " (`missing=WORD`, `type`)");
        }
    }

    private void noteLookalikes() {
        if (profile.distinct().size() > 10 * FEW_VALUES) {
            return;
        }
        Map<String, String> seen = new HashMap<>();
        for (String value : profile.distinct()) {
            String category = Values.category(value);

            String other = seen.put(Values.loosely(category), category);
            if (other != null && !other.equals(category) && category.length() > 1) {
                notes.accept("column '" + name + "' has both " + Values.quote(other) + " and " + Values.quote(category)
                        + ", which are read as different values");
                return;
            }
        }
    }

    private String override(String type) {
        return " (" + option("type", "'" + name + "=" + type + "'") + ")";
    }

    /** An option with its value, as messages write it. */
    public static String option(String name, String value) {
        return '`' + name + '=' + value + '`';
    }
}
