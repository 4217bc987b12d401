package org.wisard4j.export;

import java.util.Arrays;
import java.util.BitSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.internal.format.BitOutput;
import org.wisard4j.model.lookup.Cells;
import org.wisard4j.model.lookup.Lookups;

/**
 * The part of a C header that holds the RAMs' cells, about as tightly as a model file does, with {@code $_vote}, which
 * adds one RAM's votes at an address.
 */
final class CCells {
    /** Listed addresses are decoded from the start of a chunk: a longer one is slower, and a shorter one larger. */
    private static final int CHUNK_BITS = 7;

    private static final int CHUNK = 1 << CHUNK_BITS;

    /** RAMs with longer addresses are never spelled out. */
    private static final int MOST_DENSE_BITS = 16;

    private final Lookups lookups;
    private final List<Lookups.Group> groups;
    private final CTables out;

    CCells(Lookups lookups, CTables out) {
        this.lookups = lookups;
        this.groups = lookups.groupOfEachRam();
        this.out = out;
    }

    void write() {
        if (lookups.cells() instanceof Cells.Dense dense) {
            writeDense(dense.votes());
        } else if (lookups.cells() instanceof Cells.Listed listed) {
            writeListed(listed);
        } else {
            writeFilters((Cells.Filters) lookups.cells());
        }
    }

    /** A RAM's votes are steps of one unit up from its lowest, each in as many bits as the highest needs. */
    private void writeDense(int[][] votes) {
        int[] lowest = new int[votes.length];
        int[] units = new int[votes.length];
        int[] widths = new int[votes.length];
        BitOutput bits = new BitOutput();
        // Votes of 0 and 1 are all stored alike, which spares three tables even where a RAM is constant.
        boolean single = Arrays.stream(votes).flatMapToInt(Arrays::stream).allMatch(vote -> vote >>> 1 == 0);
        for (int ram = 0; ram < votes.length; ram++) {
            IntSummaryStatistics all = Arrays.stream(votes[ram]).summaryStatistics();
            int low = single ? 0 : all.getMin();
            lowest[ram] = low;
            units[ram] = Math.max(1, Arrays.stream(votes[ram]).reduce(0, (unit, vote) -> gcd(unit, vote - low)));
            widths[ram] = single ? 1 : BitOutput.bitsFor((all.getMax() - low) / units[ram]);
            for (int vote : votes[ram]) {
                bits.write((vote - low) / units[ram], widths[ram]);
            }
        }
        out.bytes("cells", bits.toByteArray());
        out.numbers("lowest", Arrays.stream(lowest));
        out.numbers("unit", Arrays.stream(units));
        out.numbers("vote_bits", Arrays.stream(widths));
        out.numbers(
                "first_cell",
                CTables.starts(IntStream.range(0, votes.length - 1).map(ram -> widths[ram] * votes[ram].length)));
        out.source.piece("dense.c");
    }

    private static int gcd(int one, int other) {
        return other == 0 ? one : gcd(other, one % other);
    }

    private void writeFilters(Cells.Filters filters) {
        BitOutput bits = new BitOutput();
        for (int ram = 0; ram < groups.size(); ram++) {
            BitSet own = filters.bits()[ram];
            for (int i = 0; i < filters.entries() * groups.get(ram).outputs(); i++) {
                bits.writeFlag(own.get(i));
            }
        }
        out.bytes("cells", bits.toByteArray());
        out.numbers(
                "first_cell", CTables.starts(groups.stream().mapToInt(group -> filters.entries() * group.outputs())));
        out.define("ENTRIES", filters.entries());
        out.define("HASHES", filters.hashes());
        out.define("IGNORE_ZERO", filters.ignoreZero() ? 1 : 0);
        out.source.piece("bloom.c");
    }

    private void writeListed(Cells.Listed listed) {
        BitOutput bits = new BitOutput();
        IntStream.Builder chunkStarts = IntStream.builder();
        long denseBits = 0;
        for (int ram = 0; ram < groups.size(); ram++) {
            int size = Math.min(Long.SIZE, lookups.tuples()[ram].length);
            long[] addresses = listed.addresses()[ram];
            for (int first = 0; first < addresses.length; first += CHUNK) {
                int end = Math.min(addresses.length, first + CHUNK);
                chunkStarts.add(Math.toIntExact(bits.length()));
                bits.write(addresses[first], size);
                bits.write(end - first - 1, CHUNK_BITS);
                Chunk chunk = new Chunk(
                        bits, addresses, listed.voters()[ram], groups.get(ram).outputs());
                chunk.writeVoters(first);
                chunk.write(first + 1, end, end < addresses.length ? addresses[end] - 1 : -1L >>> -size);
            }
            denseBits += size > MOST_DENSE_BITS
                    ? Integer.MAX_VALUE
                    : (long) groups.get(ram).outputs() << size;
        }
        if (denseBits <= bits.length()) {
            writeDense(spelledOut(listed));
            return;
        }
        out.bytes("cells", bits.toByteArray());
        out.numbers("chunk_start", chunkStarts.build());
        out.numbers(
                "first_chunk",
                CTables.starts(Arrays.stream(listed.addresses()).mapToInt(own -> (own.length + CHUNK - 1) / CHUNK)));
        out.define("CHUNK_BITS", CHUNK_BITS);
        out.source.piece("listed.c");
    }

    private int[][] spelledOut(Cells.Listed listed) {
        int[][] votes = new int[groups.size()][];
        for (int ram = 0; ram < votes.length; ram++) {
            int outputs = groups.get(ram).outputs();
            votes[ram] = new int[outputs << lookups.tuples()[ram].length];
            for (int i = 0; i < listed.addresses()[ram].length; i++) {
                for (int voter : listed.voters()[ram][i]) {
                    votes[ram][(int) listed.addresses()[ram][i] * outputs + voter] = 1;
                }
            }
        }
        return votes;
    }

    /**
     * Binary interpolative coding: the middle address within its possible range, then each half within what that
     * leaves. An address's voters follow the lower half, so that a reader meets them in rising order and can stop.
     */
    private static final class Chunk {
        private final BitOutput bits;
        private final long[] addresses;
        private final int[][] voters;
        private final int outputs;
        private int[] before = {};

        Chunk(BitOutput bits, long[] addresses, int[][] voters, int outputs) {
            this.bits = bits;
            this.addresses = addresses;
            this.voters = voters;
            this.outputs = outputs;
        }

        void write(int from, int to, long highest) {
            if (from < to) {
                int middle = (from + to) >>> 1;
                long below = addresses[from - 1];
                writeUpTo(addresses[middle] - below - 1 - (middle - from), highest - below - (to - from));
                write(from, middle, addresses[middle] - 1);
                writeVoters(middle);
                write(middle + 1, to, highest);
            }
        }

        /** Addresses that are close come from rows that are alike, and so mostly have the same voters. */
        void writeVoters(int index) {
            int[] own = voters[index];
            boolean same = Arrays.equals(own, before);
            bits.writeFlag(same);
            for (int i = 0, next = 0; !same && i < own.length; next = own[i++] + 1) {
                writeUpTo(own[i] - next, outputs - 1 - next);
                if (own[i] < outputs - 1) {
                    bits.writeFlag(i + 1 < own.length);
                }
            }
            before = own;
        }

        /** An unsigned number up to {@code most}, whose top bit is left out where the lower ones decide it. */
        private void writeUpTo(long value, long most) {
            int size = BitOutput.bitsFor(most);
            if (size > 0) {
                long half = 1L << (size - 1);
                bits.write(value, Long.compareUnsigned(value | half, most) <= 0 ? size : size - 1);
            }
        }
    }
}
