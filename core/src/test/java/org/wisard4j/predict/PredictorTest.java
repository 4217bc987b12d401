package org.wisard4j.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.wisard4j.WisardException;
import org.wisard4j.model.Ranking;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Table;
import org.wisard4j.table.Tables;
import org.wisard4j.train.TrainOptions;

class PredictorTest {
    private enum Shop {
        NORTH,
        SOUTH
    }

    private record Order(double netKg, Double price, Shop shop, boolean gift, LocalDate sent, String delivery) {}

    private static final byte[] FILE =
            Predictor.train(orders(300, 0, 1), "delivery").pipeline().toBytes();

    private final Predictor predictor = new Predictor(Pipeline.fromBytes(FILE));

    private static List<Order> orders(int count, long seed, double spread) {
        Random random = new Random(seed);
        return IntStream.range(0, count)
                .mapToObj(row -> {
                    double kg = 5 + spread * random.nextDouble(-5, 5);
                    return new Order(
                            kg,
                            random.nextInt(5) == 0 ? null : spread * random.nextGaussian(),
                            Shop.values()[random.nextInt(2)],
                            random.nextBoolean(),
                            LocalDate.of(2024, 1, 1).plusDays(random.nextInt(300)),
                            kg > 5 ? "late" : "on time");
                })
                .toList();
    }

    @Test
    void oneCallGivesTheLabelItsProbabilitiesAndReasons() {
        Answer answer = predictor.answer(Map.of("Net kg", "9.5", "shop", "NORTH", "gift", Optional.empty()), 1);
        assertThat(answer.label()).isEqualTo("late");
        assertThat(answer.probabilities().keySet()).containsExactly("late", "on time");
        assertThat(answer.probability()).isGreaterThan(0.8).isCloseTo(1 - answer.probability("on time"), within(1e-9));
        assertThat(answer).asString().matches("late \\(.*\\), netKg \\+.*");
        assertThat(predictor)
                .asString()
                .startsWith("classify 'delivery' from netKg, price, shop, gift, sent by wisard (2 classes, 300 rows,");
        assertThatThrownBy(answer::number).hasMessageContaining("classes, not numbers");
    }

    @Test
    void singleRowsGetTheAnswersOfABatchEvenIfTheyAreFarOut() throws IOException {
        List<Order> rows = orders(300, 1, 4);
        assertThat(rows.stream().map(row -> predictor.answer(row).ranking().entries()))
                .containsExactlyElementsOf(predictor.pipeline().rank(Tables.of(rows)).stream()
                        .map(Ranking::entries)
                        .toList());
    }

    @Test
    void rowsOfNumbersGetTheAnswersOfABatch() throws IOException {
        Random random = new Random(0);
        double[][] rows = new double[900][];
        for (int row = 0; row < rows.length; row++) {
            rows[row] = random.doubles(4)
                    .map(value -> value < 0.03 ? Double.NaN : value)
                    .toArray();
        }
        double[][] first = List.of(rows).subList(0, 600).toArray(double[][]::new);
        double[] sums = List.of(first).stream()
                .mapToDouble(row -> Double.isNaN(row[0] - row[1]) ? 0 : row[0] - row[1])
                .toArray();
        Predictor numbers = Predictor.train(first, sums);
        assertThat(List.of(rows).stream()
                        .mapToDouble(row -> numbers.answer(row).number())
                        .toArray())
                .containsExactly(numbers.pipeline().predict(Table.of(rows)));
        assertThat(numbers.answer(new double[] {0.8, 0.3, 0.5, 0.5}).number()).isCloseTo(0.5, within(0.1));
        byte[] before = numbers.pipeline().toBytes();
        numbers.learn(rows[700], 3);
        numbers.unlearn(rows[700], 3.0);
        assertThat(numbers.pipeline().toBytes()).isEqualTo(before);
    }

    @Test
    void threadsLearnAsABatchDoesAndUnlearnExactly() throws IOException {
        List<Order> rows = orders(60, 2, 1);
        rows.parallelStream().forEach(row -> {
            predictor.learn(row);
            assertThat(predictor.answer(row, 2).reasons()).isNotEmpty();
        });
        Pipeline batch = Pipeline.load(new ByteArrayInputStream(FILE));
        batch.train(Tables.of(rows));
        assertThat(predictor.pipeline().toBytes()).isEqualTo(batch.toBytes());
        rows.forEach(predictor::unlearn);
        assertThat(predictor.pipeline().toBytes()).isEqualTo(FILE);
    }

    @Test
    void badRowsAreNamedAndChangeNothing() {
        record Other(double netKg) {}
        assertThatThrownBy(() -> predictor.answer(Map.of("netKgs", 3))).hasMessageContainingAll("'netKg'", "'netKgs'");
        assertThatThrownBy(() -> predictor.answer(Map.of("netKg", "heavy")))
                .hasMessage("column 'netKg': 'heavy' is not a number");
        assertThatThrownBy(() -> predictor.answer(Map.of("netKg", 1, "NET_KG", 2)))
                .hasMessageContaining("twice");
        assertThatThrownBy(() -> predictor.answer(Map.of("shop", List.of()))).hasMessageContaining("one value");
        assertThatThrownBy(() -> predictor.answer(new Other(1))).hasMessageContainingAll("'price'", "Other");
        assertThatThrownBy(() -> predictor.answer(new double[2])).hasMessageContaining("takes 5");
        assertThatThrownBy(() -> predictor.learn(Map.of("netKg", 1))).hasMessageContaining("no label");
        assertThatThrownBy(() -> predictor.unlearn(orders(1, 3, 1).get(0))).hasMessageContaining("has not learned");
        assertThatThrownBy(() -> Predictor.load(new ByteArrayInputStream(new byte[99])))
                .isInstanceOf(WisardException.class);
        assertThat(predictor.pipeline().toBytes()).isEqualTo(FILE);
    }

    @Test
    void aRecordNeedsOnlyTheLettersAndDigitsOfAName() {
        record Person(int hoursPerWeek) {}
        List<Map<String, Object>> rows = IntStream.range(0, 60)
                .mapToObj(hours -> Map.<String, Object>of("hours-per-week", hours, "busy", hours > 30))
                .toList();
        Predictor busy = Predictor.train(
                Tables.of(rows), new TrainOptions().label("busy").rams(8));
        assertThat(busy.answer(new Person(50)).label()).isEqualTo("true");
    }
}
