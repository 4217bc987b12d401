package org.wisard4j.encode;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;
import org.wisard4j.table.text.Spellings;
import org.wisard4j.table.text.Values;

/** One bit for each category of a column, then one for a missing value. A category that it does not know sets none. */
public final class OneHot implements Encoder {
    /** Fitting keeps this many of the commonest categories; a rarer one's bit would hardly ever be read. */
    public static final int MAX_FITTED = 4096;

    static final String KIND = "one-hot";

    private static final int NONE = -1;

    private final List<String> categories;
    private final Spellings spellings;
    private final Map<String, Integer> bits = new HashMap<>();

    /**
     * An encoder with a bit for each of these categories, in this order.
     *
     * @throws IllegalArgumentException if one is empty or given twice
     */
    public OneHot(List<String> categories) {
        this.categories = List.copyOf(categories);
        this.spellings = new Spellings(categories);
        bits.put("", categories.size());
        for (String category : categories) {
            if (bits.put(category, bits.size() - 1) != null) {
                throw new IllegalArgumentException("the category '" + category + "' is empty or given twice");
            }
        }
    }

    /** An encoder for the commonest categories of a column. */
    public static OneHot fit(TextColumn values) {
        return fit(values, false);
    }

    /** The same, where NA and the like are categories if the column is {@code verbatim}. */
    static OneHot fit(TextColumn values, boolean verbatim) {
        Map<String, Integer> counts = new HashMap<>();
        values.values().forEach(value -> counts.merge(value, 1, Integer::sum));
        counts.keySet().removeIf(verbatim ? String::isEmpty : Values::isMissingMark);
        // A rare lookalike of a common category is kept too, or it would be taken for that one.
        Set<String> common = counts.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue(Comparator.reverseOrder())
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(MAX_FITTED)
                .map(entry -> Values.loosely(entry.getKey()))
                .collect(Collectors.toSet());
        return new OneHot(counts.keySet().stream()
                .filter(value -> common.contains(Values.loosely(value)))
                .sorted()
                .toList());
    }

    /** The categories, in the order of their bits. */
    public List<String> categories() {
        return categories;
    }

    @Override
    public int columns() {
        return 1;
    }

    @Override
    public int width() {
        return categories.size() + 1;
    }

    @Override
    public int columnOf(int position) {
        return 0;
    }

    @Override
    public void encode(Table values, BitMatrix.Builder out, int firstPosition, int threads) {
        TextColumn column = Encoders.column(values, 0, TextColumn.class);
        for (int row = 0; row < column.size(); row++) {
            Integer bit = bits.get(column.get(row));
            int position = bit != null ? bit : otherSpelling(column.get(row));
            if (position != NONE) {
                out.set(row, firstPosition + position, 1);
            }
        }
    }

    /** The bit of a missing value written as NA, or of the one word that is {@link Values#loosely} the same. */
    private int otherSpelling(String value) {
        if (Values.isMissingMark(value)) {
            return categories.size();
        }
        return bits.getOrDefault(spellings.known(value), NONE);
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        out.writeNumber(categories.size());
        categories.forEach(out::writeString);
    }

    static OneHot read(ModelInput in) {
        String[] categories = new String[in.readCount(2)];
        for (int i = 0; i < categories.length; i++) {
            categories[i] = in.readString();
        }
        return new OneHot(List.of(categories));
    }

    @Override
    public String toString() {
        return "one-hot categories";
    }
}
