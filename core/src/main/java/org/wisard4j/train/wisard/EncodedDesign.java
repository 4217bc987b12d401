package org.wisard4j.train.wisard;

import java.util.IdentityHashMap;
import java.util.function.Function;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.Encoder;
import org.wisard4j.mapping.Wiring;
import org.wisard4j.table.SparseRows;
import org.wisard4j.table.Table;
import org.wisard4j.train.data.Examples;

/** One fitted encoder that several designs wire in different ways. Rows are encoded and judged once for them all. */
final class EncodedDesign {
    private final Encoder encoder;
    private final Examples examples;
    private final int threads;
    private final IdentityHashMap<Table, BitMatrix> bits = new IdentityHashMap<>();
    private final IdentityHashMap<Examples, MutualInformation> information = new IdentityHashMap<>();

    EncodedDesign(Encoder encoder, Examples examples, int threads) {
        this.encoder = encoder;
        this.examples = examples;
        this.threads = threads;
    }

    /** A design whose wiring knows nothing of the labels. */
    InputDesign wired(String name, Wiring wiring) {
        return new Wired(name, known -> wiring, false);
    }

    /** A design that draws bits by these weights of their information. */
    InputDesign informed(String name, Function<MutualInformation, double[]> weights) {
        return new Wired(
                name,
                known -> Wiring.weighted(weights.apply(information.computeIfAbsent(known, this::judge))),
                encoder.width() > examples.rows());
    }

    private MutualInformation judge(Examples known) {
        // A rare bit needs many rows to show its worth, and takes little time.
        boolean sparse = encoder.columns() > SparseRows.FEW_COLUMNS
                && SparseRows.behind(known.inputs()).isPresent();
        Examples some = sparse ? known : known.atMost(MutualInformation.rowsFor(encoder.width()));
        return new MutualInformation(encoder.encode(some.inputs(), threads), some.labels(), threads);
    }

    private final class Wired implements InputDesign {
        private final String name;
        private final Function<Examples, Wiring> wiring;
        private final boolean flatters;
        private final IdentityHashMap<Examples, Wiring> wirings = new IdentityHashMap<>();

        Wired(String name, Function<Examples, Wiring> wiring, boolean flatters) {
            this.name = name;
            this.wiring = wiring;
            this.flatters = flatters;
        }

        @Override
        public Encoder encoder(int tupleSize, int rams) {
            return encoder;
        }

        @Override
        public Wiring wiring() {
            return wiringFrom(examples);
        }

        @Override
        public boolean flattersItsRows() {
            return flatters;
        }

        @Override
        public Wiring wiringFrom(Examples known) {
            return wirings.computeIfAbsent(known, wiring);
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public BitMatrix bits(Table rows, int tupleSize, int rams) {
            return bits.computeIfAbsent(rows, absent -> encoder.encode(rows, threads));
        }
    }
}
