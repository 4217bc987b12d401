package org.wisard4j.encode;

import java.text.Normalizer;
import java.util.Locale;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

/**
 * Free text in any script: each word, and each run of a few characters within a word, sets the bit that it hashes to.
 * Letter case and the width of characters do not count. Scripts that are written without spaces give single characters
 * and pairs. The last bit is for an empty text. There is no vocabulary, so later training can learn new words.
 */
public final class HashedText implements Encoder {
    /** The most bits to hash into. */
    public static final int MAX_BITS = 1 << 24;

    /** The longest run of characters. */
    public static final int MAX_GRAM = 8;

    static final String KIND = "hashed-text";

    /** The bounds of a fitted width. Fewer bits make words collide; more leave each RAM with mostly zeros. */
    private static final int FEWEST_FITTED = 1 << 10;

    private static final int MOST_FITTED = 1 << 15;

    /** Shorter runs survive more misspellings and endings, but tell fewer words apart. */
    private static final int FITTED_GRAM = 4;

    private static final long WORD = 1;
    private static final long GRAM = 2;

    private final int bits;
    private final int gram;

    /**
     * Hashes into this many bits, with runs of {@code gram} characters, or with words alone if that is 0.
     *
     * @throws IllegalArgumentException if a size is out of range
     */
    public HashedText(int bits, int gram) {
        if (bits < 1 || bits > MAX_BITS || gram < 0 || gram > MAX_GRAM) {
            throw new IllegalArgumentException("text is hashed into 1 to " + MAX_BITS + " bits, with n-grams of up to "
                    + MAX_GRAM + " characters; not " + bits + " and " + gram);
        }
        this.bits = bits;
        this.gram = gram;
    }

    /** An encoder that is wide enough for as much text as this: about a bit for each ten characters. */
    public static HashedText fit(TextColumn values) {
        long characters = values.values().stream().mapToLong(String::length).sum();
        return new HashedText(
                (int) Math.max(FEWEST_FITTED, Math.min(MOST_FITTED, Long.highestOneBit(characters / 5))), FITTED_GRAM);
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
        Workers.forEach(
                Workers.worthwhile(threads, 100L * column.size()), BitMatrix.blocksFor(column.size()), block -> {
                    int end = Math.min(column.size(), (block + 1) * BitMatrix.BLOCK);
                    for (int row = block * BitMatrix.BLOCK; row < end; row++) {
                        new Row(out, row, firstPosition).write(column.get(row));
                    }
                });
    }

    private final class Row {
        private final BitMatrix.Builder out;
        private final int row;
        private final int first;

        Row(BitMatrix.Builder out, int row, int first) {
            this.out = out;
            this.row = row;
            this.first = first;
        }

        void write(String raw) {
            if (raw.isBlank()) {
                out.set(row, first + bits, 1);
                return;
            }
            int[] text = Normalizer.normalize(raw, Normalizer.Form.NFKC)
                    .toLowerCase(Locale.ROOT)
                    .replace('\u2019', '\'')
                    .codePoints()
                    .toArray();
            for (int at = 0, end; at < text.length; at = end) {
                end = at + 1;
                if (isWordPart(text[at])) {
                    while (end < text.length && isWordPart(text[end])) {
                        end++;
                    }
                    word(text, at, end);
                } else if (text[at] > ' ') {
                    set(hash(WORD, text, at, end));
                    if (isUnspaced(text[at]) && end < text.length && isUnspaced(text[end])) {
                        set(hash(WORD, text, at, end + 1));
                    }
                }
            }
        }

        /** The word, then its runs: with a space at each end, and all digits alike, so that they show its form. */
        private void word(int[] text, int from, int to) {
            set(hash(WORD, text, from, to));
            for (int start = from - 1; gram > 0 && start + gram <= to + 1; start++) {
                long hash = GRAM;
                for (int at = start; at < start + gram; at++) {
                    hash = step(hash, at < from || at == to ? ' ' : text[at] <= '9' ? '0' : text[at]);
                }
                set(hash);
            }
        }

        private void set(long hash) {
            out.set(row, first + (int) (((Hashes.mix(hash) >>> 32) * bits) >>> 32), 1);
        }
    }

    private static long hash(long kind, int[] text, int from, int to) {
        long hash = kind;
        for (int at = from; at < to; at++) {
            hash = step(hash, text[at]);
        }
        return hash;
    }

    private static long step(long hash, int character) {
        return hash * Hashes.GOLDEN + character;
    }

    /** Fixed ranges, not the JDK's tables, so that a model reads new text the same on every release. */
    private static boolean isWordPart(int c) {
        if (c < 0x80) {
            return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
        }
        boolean sign = c < 0xc0
                || (c >= 0x2000 && c < 0x2c00)
                || (c >= 0x3000 && c < 0x3040)
                || c >= 0x1f000
                || c == 0x60c
                || c == 0x61f
                || c == 0x964
                || c == 0xfe0f;
        return !sign && !isUnspaced(c);
    }

    /** Thai, Lao, Tibetan, Myanmar, Khmer, kana, Han, and Hangul, whose characters are whole syllables. */
    private static boolean isUnspaced(int c) {
        return (c >= 0xe00 && c < 0x10a0)
                || (c >= 0x1780 && c < 0x1800)
                || (c >= 0x3040 && c < 0xa000)
                || (c >= 0xac00 && c < 0xd7b0)
                || (c >= 0x20000 && c < 0x40000);
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        out.writeNumber(bits);
        out.writeNumber(gram);
    }

    static HashedText read(ModelInput in) {
        return new HashedText(in.readInt(MAX_BITS), in.readInt(MAX_GRAM));
    }

    @Override
    public String toString() {
        return "hashed words" + (gram > 0 ? " and " + gram + "-grams" : "");
    }
}
