package org.wisard4j.train.chain;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.mapping.address.AddressKernel;
import org.wisard4j.mapping.address.Addresses;

/** Finds the cells that some rows address in a chain's RAMs. Scratch space for one thread. */
final class Trial {
    private final BitMatrix bits;
    private final AddressKernel kernel;
    private final Partition.Numbering numbering;

    Trial(BitMatrix bits) {
        this.bits = bits;
        this.kernel = new AddressKernel(bits.rows(), bits.base());
        this.numbering = new Partition.Numbering(bits.rows());
    }

    /** For the first RAM, and for each further one until one is {@code tooLarge}. */
    List<Partition> cellsOf(Chain chain, Predicate<Partition> tooLarge) {
        int last = chain.rams() - 1;
        boolean nested = bits.base() == 2 && chain.size(last) <= Long.SIZE;
        long[] finest = kernel.compute(chain.tuple(last), bits, 0, bits.rows());
        List<Partition> rams = new ArrayList<>();
        for (int ram = 0; ram <= last; ram++) {
            Partition cells = nested
                    ? numbering.of(finest, Addresses.prefix(-1, chain.size(ram)))
                    : numbering.of(kernel.compute(chain.tuple(ram), bits, 0, bits.rows()), -1);
            if (ram > 0 && tooLarge.test(cells)) {
                break;
            }
            rams.add(cells);
        }
        return rams;
    }
}
