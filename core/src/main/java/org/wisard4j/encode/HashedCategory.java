package org.wisard4j.encode;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;
import org.wisard4j.table.text.Values;

/**
 * A category as the bits of its hash, then a bit for a missing value. Each bit splits the categories in two at random,
 * so a few of them tell many categories apart. It stores no name: a category that first comes in an update is learned
 * like any other, and one whose rows are untrained leaves no trace.
 */
public final class HashedCategory implements Encoder {
    /** The most bits that a hash can give. */
    public static final int MAX_BITS = Long.SIZE - 1;

    static final String KIND = "hashed-category";

    /** More bits keep more later categories apart, and give the column more of a random mapping. */
    private static final int FEWEST_FITTED = 20;

    /** With this many bits more than it takes to number them, one category in a thousand shares its hash. */
    private static final int SPARE_BITS = 10;

    private static final int EXACT = 1;
    private static final int VERBATIM = 2;

    private final int bits;
    private final boolean exact;
    /** Whether NA and the like are categories, so that only an empty value is missing. */
    private final boolean verbatim;

    /**
     * An encoder with this many bits of the hash. Unless it is {@code exact}, letter case, spacing and a last full stop
     * do not count; a lone letter always keeps its case.
     *
     * @throws IllegalArgumentException if the bits are not from 1 to {@link #MAX_BITS}
     */
    public HashedCategory(int bits, boolean exact) {
        this(bits, exact, false);
    }

    private HashedCategory(int bits, boolean exact, boolean verbatim) {
        if (bits < 1 || bits > MAX_BITS) {
            throw new IllegalArgumentException("a category is hashed into 1 to " + MAX_BITS + " bits, not " + bits);
        }
        this.bits = bits;
        this.exact = exact;
        this.verbatim = verbatim;
    }

    /**
     * An exact encoder with every bit of the hash, for a column of which no value is known yet. NA and the like are
     * categories if it is {@code verbatim}.
     */
    public static HashedCategory unfitted(boolean verbatim) {
        return new HashedCategory(MAX_BITS, true, verbatim);
    }

    /** An encoder with bits to spare for these values, exact only if two of them would else be taken for each other. */
    public static HashedCategory fit(TextColumn values) {
        return fit(values, false);
    }

    /** The same, where NA and the like are categories if the column is {@code verbatim}. */
    static HashedCategory fit(TextColumn values, boolean verbatim) {
        List<String> names = values.values().stream()
                .distinct()
                .filter(value -> !isMissing(value, verbatim))
                .toList();
        int needed = Integer.SIZE - Integer.numberOfLeadingZeros(names.size());
        return new HashedCategory(
                Math.max(FEWEST_FITTED, needed + SPARE_BITS),
                names.stream().map(HashedCategory::loosely).distinct().count() < names.size(),
                verbatim);
    }

    private static boolean isMissing(String value, boolean verbatim) {
        return verbatim ? value.isEmpty() : Values.isMissingMark(value);
    }

    private static String loosely(String value) {
        return value.length() > 1 ? Values.loosely(value) : value;
    }

    /** A value's bits, the first in the lowest place. */
    public long bitsOf(String value) {
        return isMissing(value, verbatim)
                ? 1L << bits
                : Hashes.combine(0, exact ? value : loosely(value)) & ((1L << bits) - 1);
    }

    /** Whether spellings that differ only in case, spacing or a last full stop are different categories. */
    public boolean isExact() {
        return exact;
    }

    @Override
    public int columns() {
        return 1;
    }

    @Override
    public int width() {
        return bits + 1;
    }

    @Override
    public int columnOf(int position) {
        return 0;
    }

    @Override
    public void encode(Table values, BitMatrix.Builder out, int firstPosition, int threads) {
        TextColumn column = Encoders.column(values, 0, TextColumn.class);
        Map<String, Long> known = new HashMap<>();
        long[] codes = new long[Math.min(BitMatrix.BLOCK, column.size())];
        for (int first = 0; first < column.size(); first += BitMatrix.BLOCK) {
            int rows = Math.min(codes.length, column.size() - first);
            for (int row = 0; row < rows; row++) {
                String value = column.get(first + row);
                codes[row] = column.size() == 1 ? bitsOf(value) : known.computeIfAbsent(value, this::bitsOf);
            }
            for (int bit = 0; bit <= bits; bit++) {
                long word = 0;
                for (int row = 0; row < rows; row++) {
                    word |= (codes[row] >>> bit & 1) << row;
                }
                out.setWord(firstPosition + bit, first / BitMatrix.BLOCK, word);
            }
        }
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        out.writeNumber(bits);
        out.writeNumber((exact ? EXACT : 0) | (verbatim ? VERBATIM : 0));
    }

    static HashedCategory read(ModelInput in) {
        int bits = in.readInt(MAX_BITS);
        int flags = in.readInt(EXACT | VERBATIM);
        return new HashedCategory(bits, (flags & EXACT) != 0, (flags & VERBATIM) != 0);
    }

    @Override
    public String toString() {
        return "hashed categories";
    }
}
