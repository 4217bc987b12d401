package org.wisard4j.classify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.WisardException;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.mapping.Mapping;

/** The smallest cases in which wisardpkg's classifier goes wrong, with the right answers. */
class WisardpkgFaultsTest {
    private static final Mapping SINGLES = Mapping.of(4, new int[][] {{0}, {1}, {2}, {3}});
    private static final byte[] ONES = {1, 1, 1, 1};

    static Stream<List<String>> labelOrders() {
        return Stream.of("abc", "acb", "bac", "bca", "cab", "cba").map(order -> List.of(order.split("")));
    }

    /** A model in which the classes have these counts for {@link #ONES}. */
    private static Wisard withCounts(Decision decision, List<String> labels, int[]... counts) {
        Wisard model = Wisard.builder().mapping(SINGLES).decision(decision).build();
        for (int index = 0; index < counts.length; index++) {
            Discriminator discriminator = new Discriminator(SINGLES);
            discriminator.train(new byte[4]);
            for (int ram = 0; ram < 4; ram++) {
                discriminator.set(ram, 1, counts[index][ram]);
            }
            model.merge(labels.get(index), discriminator);
        }
        return model;
    }

    @ParameterizedTest
    @MethodSource("labelOrders")
    void bleachingGoesOnAtATopScoreOfOne(List<String> labels) {
        Wisard model = withCounts(Decision.bleaching(), labels, new int[][] {{5, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 4, 0}});
        assertThat(model.classify(ONES)).isEqualTo(labels.get(0));
    }

    @ParameterizedTest
    @MethodSource("labelOrders")
    void anUnresolvedTieNeverGoesToAClassThatMatchedNothing(List<String> labels) {
        Wisard model = withCounts(Decision.bleaching(), labels, new int[][] {{2, 2, 0, 0}, {2, 2, 0, 0}, {0, 0, 0, 0}});
        assertThat(model.classify(ONES)).isIn(labels.subList(0, 2));
    }

    @ParameterizedTest
    @MethodSource("labelOrders")
    void weightedTotalsKeepTheirFractions(List<String> labels) {
        Decision weighted = Decision.weighted(
                Map.of(labels.get(0), new double[] {0.5, 0.25, 0, 0}, labels.get(1), new double[] {0.25, 0.25, 0, 0}));
        Wisard model = withCounts(weighted, labels, new int[][] {{1, 1, 1, 1}, {1, 1, 1, 1}});
        assertThat(model.classify(ONES)).isEqualTo(labels.get(0));
        assertThat(model.rank(ONES).score()).isEqualTo(0.75);
    }

    /** The second class leads by 1 at level 0, and the first by 3 at level 1. */
    @ParameterizedTest
    @MethodSource("labelOrders")
    void bestAndAConfidenceAboveOneIgnoreTheOrderOfTheLabels(List<String> labels) {
        int[][] counts = {{2, 2, 2, 0}, {1, 1, 1, 1}, {1, 0, 0, 0}};
        assertThat(withCounts(Decision.bleaching(), labels, counts).classify(ONES))
                .isEqualTo(labels.get(1));
        assertThat(withCounts(Decision.bleaching(2), labels, counts).classify(ONES))
                .isEqualTo(labels.get(0));
        assertThat(withCounts(Decision.best(), labels, counts).classify(ONES)).isEqualTo(labels.get(0));
    }

    @Test
    void untrainingNeverGoesBelowZero() {
        Wisard model = withCounts(Decision.bleaching(), List.of("a"), new int[] {1, 1, 1, 0});
        assertThatThrownBy(() -> model.untrain(ONES, "a")).isInstanceOf(WisardException.class);
        assertThat(model.discriminator("a").votes(ONES)).containsExactly(1, 1, 1, 0);
    }

    @ParameterizedTest
    @ValueSource(ints = {31, 32, 33, 64, 65})
    void aMentalImageIsRightForLongTuplesThatOverlap(int tupleSize) {
        Wisard model = Wisard.builder().tupleSize(tupleSize).rams(8).build();
        byte[] row = new byte[70];
        IntStream.range(0, row.length).forEach(position -> row[position] = (byte) (position % 3 == 0 ? 0 : 1));
        model.train(row, "a");
        int[] expected = new int[row.length];
        Arrays.setAll(expected, position -> row[position]);
        assertThat(model.discriminator("a").mentalImage()).isEqualTo(expected);
    }

    @Test
    void theSeedDecidesTheModel() {
        List<byte[]> files = IntStream.of(7, 7, 8)
                .mapToObj(seed -> ModelFile.toBytes(new Discriminator(drawn(seed))))
                .toList();
        assertThat(files.get(0)).isEqualTo(files.get(1)).isNotEqualTo(files.get(2));
    }

    private static Mapping drawn(int seed) {
        Wisard model = Wisard.builder().tupleSize(4).seed(seed).build();
        model.train(new byte[32], "a");
        return model.discriminator("a").mapping();
    }
}
