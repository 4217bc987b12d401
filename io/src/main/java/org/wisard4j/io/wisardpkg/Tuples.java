package org.wisard4j.io.wisardpkg;

import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.address.Addresses;

/** A mapping as wisardpkg stores it: a list of tuples. */
final class Tuples {
    private Tuples() {}

    static Mapping read(Node tuples, int width) {
        return read(tuples.items(), tuples, width);
    }

    static Mapping read(List<Node> tuples, Node place, int width) {
        try {
            return Mapping.of(width, tuples.stream().map(Node::integers).toArray(int[][]::new));
        } catch (IllegalArgumentException e) {
            throw place.error(String.valueOf(e.getMessage()));
        }
    }

    static List<int[]> write(Mapping mapping, int base) {
        if (!Addresses.areExact(mapping.tupleSize(), base)) {
            throw new WisardException("wisardpkg's addresses have 64 bits, too few for tuples of " + mapping.tupleSize()
                    + "; train with " + (base == 2 ? "`tupleSize=64`" : "a smaller `tupleSize`"));
        }
        return IntStream.range(0, mapping.rams()).mapToObj(mapping::tuple).toList();
    }

    /** Addresses past 64 bits are fingerprints here, and wrap in wisardpkg. */
    static WisardException tooLong(Node place) {
        return place.error("its addresses need more than 64 bits, so wisardpkg stored them wrongly; train it again");
    }
}
