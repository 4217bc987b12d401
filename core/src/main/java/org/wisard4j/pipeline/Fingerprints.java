package org.wisard4j.pipeline;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.mapping.address.AddressKernel;
import org.wisard4j.memory.index.AddressIndex;
import org.wisard4j.model.RowException;
import org.wisard4j.table.Column;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.SeriesColumn;
import org.wisard4j.table.TextColumn;
import org.wisard4j.table.text.Values;

/**
 * How often a pipeline has learned each row's 32-bit fingerprint, so that it can refuse to untrain a row that it does
 * not hold. The cells cannot tell: other rows may have filled every cell that such a row addresses.
 *
 * <p>Most of a fingerprint is a hash of the row's encoded bits, which say no more than the cells do. Only its last few
 * bits come from the raw values and the label: just enough to catch 99 wrong rows in 100, and too few to single out
 * one guess of a value among many.
 */
final class Fingerprints {
    /** Beyond this, the fingerprints would take more memory than most models. */
    static final long MOST_ROWS = 2_000_000;

    /** A wrong row that has the bits of one learned row passes once in 256. */
    private static final int FEWEST_RAW_BITS = 8;

    private static final int MOST_RAW_BITS = 24;

    /** The raw bits are to last for this many times the first rows, and for at least {@link #FEWEST_EXPECTED_ROWS}. */
    private static final int EXPECTED_GROWTH = 4;

    private static final int FEWEST_EXPECTED_ROWS = 20_000;

    /** Of wider rows only this many positions and columns are read, evenly spread, which bounds the time for a row. */
    private static final int MOST_POSITIONS = 1024;

    private static final int MOST_COLUMNS = 256;

    private final int rawBits;
    private final AddressIndex counts = new AddressIndex(Integer.SIZE);

    private Fingerprints(int rawBits) {
        this.rawBits = rawBits;
    }

    /** With more raw bits the more often different rows like these are encoded alike. */
    static Fingerprints fit(Batch sample, long allRows) {
        long[] encoded = hashBits(sample.bits());
        long[] raw = hashValues(sample, false);
        Map<Long, Integer> alike = new HashMap<>();
        Map<Long, Integer> same = new HashMap<>();
        // Half a pair stands for those that a small sample is too small to show.
        double pairs = 0.5;
        for (int row = 0; row < raw.length; row++) {
            if (same.merge(Hashes.combine(encoded[row], raw[row]), 1, Integer::sum) == 1) {
                pairs += alike.merge(encoded[row], 1, Integer::sum) - 1;
            }
        }
        double chance = Math.min(1, 2 * pairs / ((double) raw.length * raw.length));
        double lookalikes = chance * Math.max(FEWEST_EXPECTED_ROWS, EXPECTED_GROWTH * allRows);
        return new Fingerprints(Math.min(MOST_RAW_BITS, FEWEST_RAW_BITS + Math.getExponent(1 + 2 * lookalikes)));
    }

    Fingerprints emptyCopy() {
        return new Fingerprints(rawBits);
    }

    int rawBits() {
        return rawBits;
    }

    /** Each row's fingerprint. A label that the model does not learn from is no part of it. */
    int[] of(Batch batch, boolean labelled) {
        long[] encoded = hashBits(batch.bits());
        long[] raw = hashValues(batch, labelled);
        int[] prints = new int[raw.length];
        Arrays.setAll(prints, row -> (int) (encoded[row] << rawBits | raw[row] >>> (Long.SIZE - rawBits)));
        return prints;
    }

    void add(int[] prints) {
        if (counts.room() < prints.length) {
            counts.resize(counts.size() + (long) Math.max(prints.length, counts.size() / 2));
        }
        for (int print : prints) {
            change(print, 1);
        }
    }

    /** Takes all of them out, or changes nothing and refuses the first that is not there. */
    void remove(int[] prints) {
        for (int row = 0; row < prints.length; row++) {
            if (counts.get(Integer.toUnsignedLong(prints[row])) == 0) {
                add(Arrays.copyOf(prints, row));
                throw new RowException(
                        row, "the model has not learned this row, or it is already untrained, so it cannot untrain it");
            }
            change(prints[row], -1);
        }
    }

    /** Adds those of another pipeline with the same recipe, which may be this one. */
    void addAll(Fingerprints other) {
        long[] theirs = other.counts.sortedAddresses();
        counts.resize((long) counts.size() + theirs.length);
        for (long print : theirs) {
            change((int) print, other.counts.get(print));
        }
    }

    /** Counts wrap as unsigned numbers, past any that a model's own cells allow. */
    private void change(int print, int amount) {
        long address = Integer.toUnsignedLong(print);
        counts.put(address, counts.get(address) + amount);
    }

    long sizeInBytes() {
        return counts.sizeInBytes();
    }

    private static int[] spread(int count, int most) {
        int taken = Math.min(count, most);
        return IntStream.range(0, taken)
                .map(i -> (int) ((long) i * count / taken))
                .toArray();
    }

    private static long[] hashBits(BitMatrix bits) {
        int[] positions = spread(bits.width(), MOST_POSITIONS);
        AddressKernel kernel = new AddressKernel(Math.min(bits.rows(), AddressKernel.RUN), bits.base());
        long[] hashes = new long[bits.rows()];
        for (int first = 0; first < hashes.length; first += AddressKernel.RUN) {
            int count = Math.min(AddressKernel.RUN, hashes.length - first);
            long[] addresses = kernel.compute(positions, bits, first, count);
            for (int row = 0; row < count; row++) {
                hashes[first + row] = Hashes.mix(addresses[row]);
            }
        }
        return hashes;
    }

    private static long[] hashValues(Batch batch, boolean labelled) {
        long[] hashes = new long[batch.bits().rows()];
        for (int position : spread(batch.inputs(), MOST_COLUMNS)) {
            fold(batch.values().column(position), hashes);
        }
        if (labelled) {
            fold(batch.extra(0), hashes);
        }
        Arrays.setAll(hashes, row -> Hashes.mix(hashes[row]));
        return hashes;
    }

    /** What an encoder takes for the same value hashes alike: a float and its decimal, or two spellings of a word. */
    private static void fold(Column column, long[] hashes) {
        if (column instanceof NumberColumn numbers) {
            double[] values = numbers.values();
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = next(hashes[row], values[row]);
            }
        } else if (column instanceof TextColumn text) {
            Map<String, Long> known = new HashMap<>();
            Arrays.setAll(
                    hashes,
                    row -> Hashes.combine(hashes[row], known.computeIfAbsent(text.get(row), Fingerprints::hash)));
        } else if (column instanceof ImageColumn images) {
            int size = images.shape().size();
            for (int row = 0; row < hashes.length; row++) {
                CRC32C pixels = new CRC32C();
                pixels.update(images.pixels(), row * size, size);
                hashes[row] = Hashes.combine(hashes[row], pixels.getValue());
            }
        } else {
            for (int row = 0; row < hashes.length; row++) {
                for (double[] channel : ((SeriesColumn) column).get(row)) {
                    for (double value : channel) {
                        hashes[row] = next(hashes[row], value);
                    }
                }
            }
        }
    }

    private static long next(long hash, double value) {
        return Long.rotateLeft((hash + Float.floatToIntBits((float) value + 0f) + 1) * Hashes.GOLDEN, 29);
    }

    private static long hash(String text) {
        return Values.isMissingMark(text) ? 0 : Hashes.combine(1, Values.loosely(text));
    }

    void write(ModelOutput out) {
        long[] prints = counts.sortedAddresses();
        out.writeNumber(rawBits);
        out.writeNumber(prints.length);
        long before = -1;
        for (long print : prints) {
            long count = Integer.toUnsignedLong(counts.get(print));
            out.writeNumber(2 * (print - before - 1) + (count > 1 ? 1 : 0));
            if (count > 1) {
                out.writeNumber(count);
            }
            before = print;
        }
    }

    static Fingerprints read(ModelInput in) {
        Fingerprints read = new Fingerprints(in.readInt(MOST_RAW_BITS));
        ModelInput.require(read.rawBits > 0, "fingerprints have no raw bits");
        int size = in.readCount(1);
        read.counts.resize(size);
        long print = -1;
        for (int i = 0; i < size; i++) {
            long entry = in.readNumber();
            print += (entry >>> 1) + 1;
            ModelInput.require(entry >= 0 && read.counts.accepts(print), "a fingerprint is out of range");
            read.counts.put(print, entry % 2 == 0 ? 1 : (int) in.readNumber());
        }
        return read;
    }
}
