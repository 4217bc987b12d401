package org.wisard4j.train.chain;

import java.util.Arrays;
import java.util.List;

/** A tuple and its beginnings, each the tuple of one RAM, with what the search knows of them. */
final class Chain {
    /** The sampler's inputs that the bits were drawn from. One that is listed twice gives twice the bits. */
    final int[] inputs;

    private final int[] tuple;

    /** Each RAM's tuple size, rising. */
    private int[] sizes;

    /** One for each RAM, once the chain has been tried on the rows. */
    List<Term> terms = List.of();

    /** Whether it is there for values that the sample lacks, and not for what it gained there. */
    boolean standing;

    /** Where its weights stay if the rows say nothing of them; 0 for a plain average of the chains. */
    double expectedWeight;

    /** About how much the chain would take off the loss. */
    double gain;

    /** By what share all earlier weights would then shrink, to make room for it. */
    double displaced;

    Chain(int[] inputs, int[] tuple, int[] sizes) {
        this.inputs = inputs;
        this.tuple = tuple;
        this.sizes = sizes;
    }

    int rams() {
        return sizes.length;
    }

    int size(int ram) {
        return sizes[ram];
    }

    int[] tuple(int ram) {
        return Arrays.copyOf(tuple, sizes[ram]);
    }

    /** Drops all but the coarsest RAMs. */
    void keep(int rams) {
        sizes = Arrays.copyOf(sizes, Math.min(rams, sizes.length));
        terms = terms.subList(0, Math.min(rams, terms.size()));
    }

    double[] weights() {
        return terms.stream().mapToDouble(term -> term.weight).toArray();
    }
}
