package org.wisard4j.model.lookup;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.internal.util.Hashes;

/** What a {@link LookupNetwork} means, written for plainness and not for speed. Exported code must agree with it. */
public final class ReferenceEvaluator {
    private final LookupNetwork network;
    private final Lookups lookups;
    private final List<Lookups.Group> groups;

    /** An evaluator for a network. Its {@link BitTests.Opaque} bits are 0. */
    public ReferenceEvaluator(LookupNetwork network) {
        this.network = network;
        this.lookups = network.lookups();
        this.groups = lookups.groupOfEachRam();
    }

    /** The predicted number, or the answer's place among the labels. */
    public double answer(double[] row) {
        byte[] bits = bits(row);
        long[] sums = sums(bits);
        return lookups.readout() instanceof Readout.Scaled scaled
                ? scaled.bias() + sums[0] * scaled.scale()
                : winner((Readout.Highest) lookups.readout(), sums, bits);
    }

    private byte[] bits(double[] row) {
        byte[] bits = new byte[network.width()];
        int first = 0;
        for (BitTests tests : network.tests()) {
            for (int i = 0; i < tests.width(); i++) {
                bits[first + i] = (byte) (passes(tests, i, row) ? 1 : 0);
            }
            first += tests.width();
        }
        return bits;
    }

    private static boolean passes(BitTests tests, int i, double[] row) {
        if (tests instanceof BitTests.Thresholds levels) {
            double value = quantity(levels.quantity(), row);
            boolean missing = Double.isNaN(value);
            return i == levels.thresholds().length
                    ? missing
                    : missing ? i < levels.missingLevel() : value > levels.thresholds()[i];
        }
        if (tests instanceof BitTests.LevelDigits digits) {
            return passes(digits, digits.tests()[i], quantity(digits.quantity(), row));
        }
        if (tests instanceof BitTests.Categories categories) {
            double place = row[categories.column()];
            return i == (Double.isNaN(place) ? categories.names().size() : place);
        }
        if (tests instanceof BitTests.HashedCategories hashed) {
            double code = row[hashed.column()];
            return Double.isNaN(code) ? i == hashed.bits() : ((long) code >>> i & 1) == 1;
        }
        if (tests instanceof BitTests.OfImage image) {
            BitTests.PixelTest test = image.test(i);
            return pixel(image, row, test.pixel()) > pixel(image, row, test.other()) + test.margin();
        }
        return false;
    }

    private static boolean passes(BitTests.LevelDigits digits, int test, double value) {
        boolean usual = value >= digits.low() && value <= digits.high();
        if (test == BitTests.LevelDigits.UNUSUAL || test == BitTests.LevelDigits.MISSING) {
            return test == BitTests.LevelDigits.UNUSUAL ? !usual : Double.isNaN(value);
        }
        int count = digits.thresholds().length;
        int levels = 1 << VoteCount.digitsFor(count);
        int digit = Integer.highestOneBit(test);
        long level = count / 2;
        if (usual) {
            level = Arrays.stream(digits.thresholds())
                    .filter(threshold -> value > threshold)
                    .count();
        } else if (!Double.isNaN(value)) {
            double span = digits.high() - digits.low();
            level = (int) (span / (span + Math.max(value - digits.high(), digits.low() - value)) * (levels - 0.5));
            if (digit == levels) {
                return value > digits.high();
            }
        }
        return ((level + test - digit) & digit) != 0;
    }

    private static double quantity(BitTests.Quantity quantity, double[] row) {
        if (quantity instanceof BitTests.Value single) {
            return row[single.column()];
        }
        BitTests.Sum terms = (BitTests.Sum) quantity;
        double sum = 0;
        for (int i = 0; i < terms.columns().length; i++) {
            double value = row[terms.columns()[i]];
            double base = terms.bases()[i];
            double centred = Double.isFinite(value - base) ? value - base : 0;
            sum += terms.weights()[i] * (terms.centred() ? centred : Double.isNaN(value) ? base : value);
        }
        return sum;
    }

    private static int pixel(BitTests.OfImage tests, double[] row, int index) {
        int radius = tests.blur();
        if (index < 0 || radius == 0) {
            return index < 0 ? 0 : (int) row[index];
        }
        BitTests.Image image = tests.image();
        int point = index / image.channels();
        int sum = 0;
        for (int down = -radius; down <= radius; down++) {
            int y = Math.max(0, Math.min(image.high() - 1, point / image.wide() + down));
            int line = 0;
            for (int right = -radius; right <= radius; right++) {
                int x = Math.max(0, Math.min(image.wide() - 1, point % image.wide() + right));
                line += (int) row[(y * image.wide() + x) * image.channels() + index % image.channels()];
            }
            sum += (line + radius) / (2 * radius + 1);
        }
        return (sum + radius) / (2 * radius + 1);
    }

    private long[] sums(byte[] bits) {
        long[] sums = new long[lookups.readout().outputs()];
        if (lookups.readout() instanceof Readout.Highest highest) {
            Arrays.setAll(sums, output -> highest.starts()[output]);
        }
        for (int ram = 0; ram < groups.size(); ram++) {
            Lookups.Group group = groups.get(ram);
            for (int offset : lookups.offsets()) {
                long address = address(lookups.tuples()[ram], offset, bits);
                for (int output = 0; output < group.outputs(); output++) {
                    sums[group.firstOutput() + output] += vote(ram, address, output, group.outputs());
                }
            }
        }
        return sums;
    }

    /** After each 64 bits, what came before is mixed, which leaves 0 as it is. */
    private static long address(int[] tuple, int offset, byte[] bits) {
        long address = 0;
        for (int i = 0; i < tuple.length; i++) {
            address = (i % Long.SIZE == 0 ? Hashes.mix(address) : address) ^ (long) bits[tuple[i] + offset] << i;
        }
        return address;
    }

    private int vote(int ram, long address, int output, int outputs) {
        if (lookups.cells() instanceof Cells.Dense dense) {
            return dense.votes()[ram][(int) address * outputs + output];
        }
        if (lookups.cells() instanceof Cells.Listed listed) {
            int at = indexOf(listed.addresses()[ram], address);
            return at >= 0 && Arrays.binarySearch(listed.voters()[ram][at], output) >= 0 ? 1 : 0;
        }
        Cells.Filters filters = (Cells.Filters) lookups.cells();
        long hash = Hashes.mix(address + (ram + 1) * Hashes.GOLDEN);
        boolean held = address != 0 || !filters.ignoreZero();
        for (int i = 0; i < filters.hashes(); i++) {
            long fraction = (hash + i * (hash >>> Integer.SIZE)) & 0xFFFFFFFFL;
            held &= filters.bits()[ram].get((int) ((fraction * filters.entries()) >>> Integer.SIZE) * outputs + output);
        }
        return held ? 1 : 0;
    }

    private static int indexOf(long[] rising, long address) {
        int low = 0;
        for (int high = rising.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (Long.compareUnsigned(rising[middle], address) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < rising.length && rising[low] == address ? low : -1;
    }

    private static int winner(Readout.Highest readout, long[] sums, byte[] bits) {
        long top = Arrays.stream(sums).max().orElseThrow();
        if (top == 0 && readout.withoutVotes() != Readout.Highest.A_TIE) {
            return readout.withoutVotes();
        }
        if (readout.ties() instanceof Readout.Order order) {
            return readout.labelOf()[
                    IntStream.of(order.outputs())
                            .filter(output -> sums[output] == top)
                            .findFirst()
                            .orElseThrow()];
        }
        long rowHash = ((Readout.Draw) readout.ties()).seed();
        for (byte bit : bits) {
            rowHash = Long.rotateLeft((rowHash + bit + 1) * Hashes.GOLDEN, 29);
        }
        int winner = -1;
        long best = 0;
        for (int output = 0; output < sums.length; output++) {
            int label = readout.labelOf()[output];
            long ticket = Hashes.combine(rowHash, readout.labels().get(label));
            if (sums[output] == top && (winner < 0 || ticket > best)) {
                winner = label;
                best = ticket;
            }
        }
        return winner;
    }
}
