package org.wisard4j.regress;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.mapping.AddressKernel;
import org.wisard4j.mapping.Addresses;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.support.Workers;

/** A mapping with its regression RAMs. One look-up serves all of its lanes. Callers check the rows' shape. */
final class SumBank {
    final Mapping mapping;
    final int base;
    final int lanes;
    final SumTable[] tables;

    /** Takes one RAM's addresses for a run of rows. */
    @FunctionalInterface
    interface Visit {
        void run(int ram, long[] addresses, int firstRow, int count);
    }

    SumBank(Mapping mapping, int base, int lanes) {
        this.mapping = mapping;
        this.base = base;
        this.lanes = lanes;
        this.tables = new SumTable[mapping.rams()];
        Arrays.setAll(tables, ram -> new SumTable(Addresses.bitLength(mapping.tupleSize(ram), base), lanes));
    }

    /** Goes RAM by RAM, so that one table stays in cache and threads that change it need no lock. */
    void byRam(BitMatrix rows, int threads, Visit visit) {
        Workers.forEachWithState(threadsFor(rows, threads), tables.length, () -> {
            AddressKernel kernel = new AddressKernel(Math.min(rows.rows(), AddressKernel.RUN), base);
            return (IntConsumer) ram -> {
                for (int first = 0; first < rows.rows(); first += AddressKernel.RUN) {
                    int count = Math.min(AddressKernel.RUN, rows.rows() - first);
                    visit.run(ram, kernel.compute(mapping, ram, rows, first, count), first, count);
                }
            };
        });
    }

    int threadsFor(BitMatrix rows, int threads) {
        return Workers.worthwhile(threads, (long) rows.rows() * tables.length);
    }

    long cells() {
        return Arrays.stream(tables).mapToLong(SumTable::size).sum();
    }

    boolean hasNegativeSum() {
        return Arrays.stream(tables).anyMatch(SumTable::hasNegativeSum);
    }

    long sizeInBytes() {
        return mapping.sizeInBytes()
                + Arrays.stream(tables).mapToLong(SumTable::sizeInBytes).sum();
    }
}
