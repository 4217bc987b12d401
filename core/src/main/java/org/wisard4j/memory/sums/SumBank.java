package org.wisard4j.memory.sums;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.address.AddressKernel;
import org.wisard4j.mapping.address.Addresses;

/** A mapping with its regression RAMs. One look-up serves all of its lanes. Callers check the rows' shape. */
public final class SumBank {
    public final Mapping mapping;
    public final int base;
    public final int lanes;
    public final SumTable[] tables;

    public SumBank(Mapping mapping, int base, int lanes) {
        this.mapping = mapping;
        this.base = base;
        this.lanes = lanes;
        this.tables = new SumTable[mapping.rams()];
        Arrays.setAll(tables, ram -> new SumTable(Addresses.bitLength(mapping.tupleSize(ram), base), lanes));
    }

    /** Adds rows to lane 0. It goes RAM by RAM, so that one table stays in cache and threads need no lock. */
    public void learn(BitMatrix rows, double[] targets, int threads) {
        Workers.forEachWithState(threadsFor(rows, threads), tables.length, () -> {
            AddressKernel kernel = new AddressKernel(Math.min(rows.rows(), AddressKernel.RUN), base);
            RecentAddressCache cache = new RecentAddressCache(Math.min(rows.rows(), AddressKernel.RUN));
            return (IntConsumer) ram -> {
                for (int first = 0; first < rows.rows(); first += AddressKernel.RUN) {
                    int count = Math.min(AddressKernel.RUN, rows.rows() - first);
                    tables[ram].openAll(
                            kernel.compute(mapping, ram, rows, first, count), count, first, rows.rows(), cache);
                    tables[ram].learn(cache.cells, count, targets, first);
                }
            };
        });
    }

    public int threadsFor(BitMatrix rows, int threads) {
        return Workers.worthwhile(threads, (long) rows.rows() * tables.length);
    }

    public long cells() {
        return Arrays.stream(tables).mapToLong(SumTable::size).sum();
    }

    public boolean hasNegativeSum() {
        return Arrays.stream(tables).anyMatch(SumTable::hasNegativeSum);
    }

    public long sizeInBytes() {
        return mapping.sizeInBytes()
                + Arrays.stream(tables).mapToLong(SumTable::sizeInBytes).sum();
    }
}
