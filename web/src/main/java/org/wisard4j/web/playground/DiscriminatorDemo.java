package org.wisard4j.web.playground;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.wisard4j.classify.Discriminator;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.Wiring;

/** A discriminator of 16 RAMs on an 8x8 grid, wired in three ways that learn the same patterns. */
final class DiscriminatorDemo {
    private static final int SIDE = 8;
    private static final int PIXELS = SIDE * SIDE;
    private static final int TUPLE = 4;

    private static final Map<String, Wiring> WIRINGS = Map.of(
            "random", Wiring.random(),
            "rows", Wiring.ordered(),
            "columns",
                    Wiring.ordered()
                            .positions(IntStream.range(0, PIXELS)
                                    .map(i -> i % SIDE * SIDE + i / SIDE)
                                    .toArray()));

    private DiscriminatorDemo() {}

    static Map<String, Object> answer(Fields fields) {
        int seed = fields.number("seed", Integer.MAX_VALUE);
        byte[] pattern = fields.bits("pixels", PIXELS);
        List<Fields> learned = fields.list("learned");
        Map<String, Object> byWiring = new HashMap<>();
        WIRINGS.forEach((name, wiring) -> {
            Discriminator discriminator =
                    new Discriminator(inReadingOrder(wiring.tupleSize(TUPLE).draw(PIXELS, seed)));
            learned.forEach(example -> discriminator.train(example.bits("pixels", PIXELS)));
            byWiring.put(name, Map.of("score", discriminator.score(pattern), "rams", rams(discriminator, pattern)));
        });
        return byWiring;
    }

    /** The same tuples, with the pixel that people read first as the most significant bit, which a tuple has last. */
    private static Mapping inReadingOrder(Mapping mapping) {
        return Mapping.of(
                PIXELS,
                IntStream.range(0, mapping.rams())
                        .mapToObj(ram -> IntStream.of(mapping.tuple(ram))
                                .boxed()
                                .sorted(Comparator.reverseOrder())
                                .mapToInt(Integer::intValue)
                                .toArray())
                        .toArray(int[][]::new));
    }

    private static List<Map<String, Object>> rams(Discriminator discriminator, byte[] pattern) {
        Mapping mapping = discriminator.mapping();
        long[] addresses = discriminator.addresses(pattern);
        int[] votes = discriminator.votes(pattern);
        return IntStream.range(0, mapping.rams())
                .mapToObj(ram -> Map.of(
                        "tuple",
                        mapping.tuple(ram),
                        "address",
                        addresses[ram],
                        "written",
                        discriminator.cells(ram).keySet(),
                        "fires",
                        votes[ram] > 0))
                .toList();
    }
}
