package org.wisard4j.train.stream;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.wisard4j.encode.Encoder;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.regress.Mean;
import org.wisard4j.regress.RegressionWisard;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;
import org.wisard4j.train.search.Choice;

/**
 * Regressors for a window of a given length. Their chains read all columns equally often, and all have one weight. The
 * usual search would spend the RAMs on the columns that matter at first, and be blind once others do.
 */
public final class EvenChains {
    /** How many columns a chain reads: one suits effects that add up, and many suit columns that act together. */
    private static final int[] COLUMNS_IN_A_CHAIN = {1, 2, 4, 32};

    /** More chains give smoother answers, and take longer. */
    private static final int FEWEST_CHAINS = 64;

    private static final int MOST_CHAINS = 512;
    private static final int CHAINS_FOR_A_COLUMN = 4;

    /** More bits of each column give a finer fit, and need a longer window. */
    private static final int BITS_OF_A_COLUMN = 6;

    private static final int MOST_BITS = 32;

    /** A chain's coarse RAM reads one in this many of its bits. */
    private static final int COARSE_PART = 3;

    private final Encoder encoder;
    private final Options options;
    private final List<List<Integer>> bitsByColumn;

    private EvenChains(Encoder encoder, Options options) {
        this.encoder = encoder;
        this.options = options;
        Collection<List<Integer>> columns = IntStream.range(0, encoder.width())
                .boxed()
                .collect(Collectors.groupingBy(encoder::columnOf, TreeMap::new, Collectors.toList()))
                .values();
        this.bitsByColumn = List.copyOf(columns);
    }

    /** The empty models that are worth a trial. */
    public static List<Choice> candidates(Encoder encoder, Options options) {
        EvenChains chains = new EvenChains(encoder, options);
        List<Choice> candidates = new ArrayList<>();
        int all = chains.bitsByColumn.size();
        for (int columns : IntStream.of(COLUMNS_IN_A_CHAIN)
                .map(count -> Math.min(count, all))
                .distinct()
                .toArray()) {
            int[][] tuples = chains.tuples(columns);
            // A plain mean of the chains shrinks a column's effect by the share of them that miss it. A gain undoes
            // that, but overshoots where columns are alike, and adds noise.
            double full = (double) all / columns;
            Arrays.stream(new double[] {1, StrictMath.sqrt(full), full})
                    .distinct()
                    .forEach(gain -> candidates.add(chains.choice(tuples, gain)));
        }
        return candidates;
    }

    /** A coarse tuple and a fine one for each chain. */
    private int[][] tuples(int columns) {
        SeededRandom random = new SeededRandom(options.seed(), columns);
        int chains =
                Math.max(FEWEST_CHAINS, Math.min(MOST_CHAINS, CHAINS_FOR_A_COLUMN * bitsByColumn.size() / columns));
        int size = options.get(
                Option.TUPLE_SIZE,
                columns == bitsByColumn.size() ? MOST_BITS : Math.min(MOST_BITS, BITS_OF_A_COLUMN * columns));
        int[][] tuples = new int[options.get(Option.RAMS, 2 * chains)][];
        Deque<Integer> deck = new ArrayDeque<>();
        for (int ram = 0; ram < tuples.length; ram += 2) {
            int[] own =
                    IntStream.range(0, columns).map(each -> deal(deck, random)).toArray();
            int[] tuple = new int[size];
            for (int place = 0; place < size; place++) {
                List<Integer> bits = bitsByColumn.get(own[place % columns]);
                tuple[place] = bits.get(random.nextInt(bits.size()));
            }
            tuples[ram] = Arrays.copyOf(tuple, (size + COARSE_PART - 1) / COARSE_PART);
            tuples[Math.min(ram + 1, tuples.length - 1)] = tuple;
        }
        return tuples;
    }

    /** The next column from one shuffle of them after another. */
    private int deal(Deque<Integer> deck, SeededRandom random) {
        if (deck.isEmpty()) {
            int[] order = IntStream.range(0, bitsByColumn.size()).toArray();
            random.shuffle(order);
            IntStream.of(order).forEach(deck::add);
        }
        return deck.removeFirst();
    }

    private Choice choice(int[][] tuples, double gain) {
        double[][] weights = new double[(tuples.length + 1) / 2][];
        for (int chain = 0; chain < weights.length; chain++) {
            weights[chain] = new double[Math.min(2, tuples.length - 2 * chain)];
            Arrays.fill(weights[chain], gain / tuples.length);
        }
        Mapping mapping = Mapping.of(encoder.width(), tuples);
        RegressionWisard model = RegressionWisard.builder()
                .mapping(mapping)
                .base(encoder.base())
                .mean(Mean.weighted(weights))
                .seed(options.seed())
                .threads(options.threads())
                .build();
        return new Choice(
                encoder,
                model,
                String.format(
                        Locale.ROOT,
                        "%s (%,d bits); %,d RAMs on all columns alike; tuple size %d; mean weighted",
                        encoder,
                        encoder.width(),
                        tuples.length,
                        mapping.tupleSize()));
    }
}
