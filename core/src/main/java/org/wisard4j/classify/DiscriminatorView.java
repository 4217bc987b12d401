package org.wisard4j.classify;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.store.DiscriminatorSlot;
import org.wisard4j.classify.store.DiscriminatorStore;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.address.AddressKernel;
import org.wisard4j.mapping.address.Addresses;
import org.wisard4j.memory.RamCells;

/** Reads one class's or one cluster's counts across all RAMs. {@link Discriminator} can also change them. */
public sealed class DiscriminatorView permits Discriminator {
    private final DiscriminatorSlot member;
    private final boolean ignoreZero;

    DiscriminatorView(DiscriminatorSlot member, boolean ignoreZero) {
        this.member = member;
        this.ignoreZero = ignoreZero;
    }

    final DiscriminatorSlot member() {
        return member;
    }

    /** Which positions each RAM reads. */
    public final Mapping mapping() {
        return member.bank.mapping();
    }

    /** Every digit of a row is below this. */
    public final int base() {
        return member.bank.base();
    }

    /** Whether address 0 is left out of every score. */
    public final boolean ignoreZero() {
        return ignoreZero;
    }

    /** How many rows it has learned. */
    public final int rows() {
        return member.rows;
    }

    /**
     * Each RAM's address for the row.
     *
     * @throws WisardException if a row has another width or base
     */
    public final long[] addresses(byte[] row) {
        BitMatrix.checkRow(row, mapping().width(), base());
        long[] addresses = new long[mapping().rams()];
        Arrays.setAll(addresses, ram -> Addresses.of(mapping(), ram, row, base()));
        return addresses;
    }

    /**
     * Each RAM's count for the row.
     *
     * @throws WisardException if a row has another width or base
     */
    public final int[] votes(byte[] row) {
        long[] addresses = addresses(row);
        int[] votes = new int[addresses.length];
        Arrays.setAll(votes, ram -> vote(ram, addresses[ram]));
        return votes;
    }

    /**
     * The same for many rows, as {@code [ram][row]}.
     *
     * @throws WisardException if a row has another width or base
     */
    public final int[][] votes(BitMatrix rows, int threads) {
        rows.checkShape(mapping().width(), base());
        int[][] votes = new int[mapping().rams()][rows.rows()];
        Workers.forEachWithState(Workers.worthwhile(threads, (long) votes.length * rows.rows()), votes.length, () -> {
            AddressKernel kernel = new AddressKernel(Math.min(AddressKernel.RUN, rows.rows()), base());
            return ram -> {
                for (int first = 0; first < rows.rows(); first += AddressKernel.RUN) {
                    int count = Math.min(AddressKernel.RUN, rows.rows() - first);
                    long[] addresses = kernel.compute(mapping(), ram, rows, first, count);
                    for (int row = 0; row < count; row++) {
                        votes[ram][first + row] = vote(ram, addresses[row]);
                    }
                }
            };
        });
        return votes;
    }

    private int vote(int ram, long address) {
        return ignoreZero && address == 0 ? 0 : member.bank.table(ram).count(address, member.id);
    }

    /**
     * How many RAMs know the row.
     *
     * @throws WisardException if a row has another width or base
     */
    public final int score(byte[] row) {
        return score(row, 0);
    }

    /**
     * How many RAMs have a count above {@code level} for the row.
     *
     * @throws WisardException if a row has another width or base
     */
    public final int score(byte[] row, int level) {
        return (int) Arrays.stream(votes(row)).filter(count -> count > level).count();
    }

    /**
     * One cell's count.
     *
     * @throws IllegalArgumentException if the RAM has no such address
     */
    public final int count(int ram, long address) {
        checkAddress(ram, address);
        return member.bank.table(ram).count(address, member.id);
    }

    /** A copy of one RAM's counts above 0, by address in unsigned order. */
    public final SortedMap<Long, Integer> cells(int ram) {
        SortedMap<Long, Integer> cells = new TreeMap<>(Long::compareUnsigned);
        member.bank.table(ram).forEach((address, id, count) -> {
            if (id == member.id) {
                cells.put(address, count);
            }
        });
        return cells;
    }

    /** The same for every RAM of each of these, as {@code [discriminator][ram]}. A shared table is read once. */
    public static RamCells[][] cellsOf(List<? extends DiscriminatorView> discriminators, int threads) {
        Map<DiscriminatorSlot, RamCells[]> found = new HashMap<>();
        discriminators.forEach(
                each -> found.put(each.member(), new RamCells[each.mapping().rams()]));
        List<Runnable> tables = new ArrayList<>();
        DiscriminatorStore.byBank(found.keySet()).forEach((bank, own) -> {
            for (int index = 0; index < bank.mapping().rams(); index++) {
                int ram = index;
                tables.add(() -> {
                    RamCells[] byId = bank.table(ram).sortedCells();
                    own.forEach(each -> Objects.requireNonNull(found.get(each))[ram] = byId[each.id]);
                });
            }
        });
        Workers.forEach(threads, tables.size(), table -> tables.get(table).run());
        return discriminators.stream().map(each -> found.get(each.member())).toArray(RamCells[][]::new);
    }

    /** For each position, how many of its rows had that bit set; 0 for a position that no RAM reads. */
    public final int[] mentalImage() {
        return member.mentalImage();
    }

    final void checkAddress(int ram, long address) {
        if (!member.bank.table(ram).accepts(address)) {
            throw new IllegalArgumentException(
                    "a tuple of " + mapping().tupleSize(ram) + " has no address " + Long.toUnsignedString(address));
        }
    }
}
