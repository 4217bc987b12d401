package org.wisard4j.evaluate.split;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Segments;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

class StretchesTest {
    @ParameterizedTest
    @CsvSource({"100, 64:16", "20, 64:16", "1, 64:32", "100, 64"})
    void noFoldLearnsAPieceThatOverlapsATestedOneAndEachLearnsEveryClass(int run, String cut) {
        Segments segments = Segments.parse(cut);
        Table inputs = new Table(
                new Schema(Schema.numbers(1).fields(), false, segments.notation()),
                List.of(new NumberColumn(
                        IntStream.range(0, 300).asDoubleStream().toArray())));
        TextColumn labels = TextColumn.of(
                IntStream.range(0, 300).mapToObj(row -> "class" + row / run % 3).toList());
        Folds folds = Splitter.of(inputs, new Table(Schema.numbers(1), List.of(labels)), 1)
                .folds(4, 4, 1);
        assertThat(folds.allHeld()).containsExactlyInAnyOrder(folds.allRows());
        for (int fold = 0; fold < 4; fold++) {
            int[] known = folds.training(fold);
            assertThat(known.length).isGreaterThan(150);
            assertThat(IntStream.of(known).mapToObj(labels::get).distinct()).hasSize(3);
            for (int row : folds.held(fold)) {
                assertThat(IntStream.of(known)
                                .map(other -> Math.abs(other - row) * segments.hop())
                                .min()
                                .orElseThrow())
                        .isGreaterThanOrEqualTo(segments.length());
            }
        }
    }
}
