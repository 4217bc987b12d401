package org.wisard4j.classify.attribute;

import org.wisard4j.mapping.Mapping;
import org.wisard4j.model.Contributions;

/** A RAM votes for a whole tuple. An attribution tells which of the tuple's bits set the discriminators apart. */
public interface BitAttribution {
    /** How much a position's digit speaks for one discriminator and against another: 0 or more. */
    double of(int position, byte digit, int favoured, int other);

    /** For each position, how much its frequency varies between the discriminators. */
    double[] spread();

    /** Adds a RAM's lead for one discriminator over another. It goes to the bits that speak for whichever leads. */
    default void addLead(Contributions out, int[] tuple, double lead, byte[] row, int own, int rival) {
        double[] attribution = new double[tuple.length];
        for (int place = 0; lead != 0 && place < tuple.length; place++) {
            attribution[place] = of(tuple[place], row[tuple[place]], lead > 0 ? own : rival, lead > 0 ? rival : own);
        }
        out.add(tuple, lead, attribution);
    }

    /** Each RAM weighs as much as the spread of its bits. */
    default Contributions overall(Iterable<Mapping> mappings) {
        double[] spread = spread();
        Contributions out = new Contributions(spread.length, null);
        for (Mapping mapping : mappings) {
            for (int ram = 0; ram < mapping.rams(); ram++) {
                out.addWeighted(mapping.tuple(ram), spread);
            }
        }
        return out;
    }
}
