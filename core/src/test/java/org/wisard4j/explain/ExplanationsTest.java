package org.wisard4j.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.BloomWisard;
import org.wisard4j.classify.ClusWisard;
import org.wisard4j.classify.Decision;
import org.wisard4j.classify.Wisard;
import org.wisard4j.classify.WisardBuilder;
import org.wisard4j.explain.Explanation.Weight;
import org.wisard4j.memory.Bloom;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.Growth;
import org.wisard4j.model.OnlineClassifier;
import org.wisard4j.model.Ranking;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Trainer;

class ExplanationsTest {
    private static final int WIDTH = 40;

    private static WisardBuilder plain() {
        return Wisard.builder().width(WIDTH).tupleSize(12).rams(60);
    }

    private static double sum(Explanation explanation) {
        return explanation.columns().stream().mapToDouble(Weight::weight).sum();
    }

    /** The mapping is random, so only what the cells have learned can single out position 17. */
    @Test
    void everyClassifierFindsTheBitThatDecidesAndItsWeightsAddUpToTheLead() {
        Random random = new Random(1);
        byte[][] rows = new byte[620][WIDTH];
        List<String> labels = new ArrayList<>();
        for (byte[] row : rows) {
            IntStream.range(0, WIDTH).forEach(i -> row[i] = (byte) (random.nextInt(i == 17 ? 2 : 6) == 0 ? 1 : 0));
            labels.add(row[17] == 1 ? "on" : "off");
        }
        Wisard exact = plain().build();
        BloomWisard bloom = BloomWisard.of(exact, new Bloom(2048, 2));
        List<OnlineClassifier> online = List.of(
                exact,
                bloom,
                plain().balanced(true).build(),
                plain().decision(Decision.fixed(2)).build(),
                plain().mappingPerClass(true).build(),
                ClusWisard.supervised(exact, Growth.DEFAULT.withLimit(2)));
        online.forEach(model -> model.train(BitMatrix.of(rows).slice(0, 600), labels.subList(0, 600)));
        List<Classifier> all = new ArrayList<>(online);
        all.addAll(List.of(exact.freeze(0), bloom.freeze(0)));
        for (Classifier model : all) {
            Pipeline pipeline = Pipeline.fromBytes(Pipeline.of(model).toBytes());
            String decisive = pipeline.layout().inputs().field(17).name();
            Explanations why = Explanations.of(pipeline);
            assertThat(sum(why.overall())).isCloseTo(1, within(1e-9));
            assertThat(why.overall().top(1).get(0).name()).as(model.kind()).isEqualTo(decisive);
            for (int row = 600; row < rows.length; row++) {
                Ranking ranking = model.rank(rows[row]);
                Explanation explanation = why.explain(rows[row]);
                assertThat(sum(explanation))
                        .isCloseTo(ranking.score() - ranking.score(String.valueOf(explanation.rival())), within(1e-9));
                assertThat(explanation.rival()).isNotNull().isNotEqualTo(ranking.label());
                assertThat(explanation.top(1).get(0).name())
                        .as(model.describe().toString())
                        .isEqualTo(decisive);
            }
        }
    }

    @Test
    void aTieThatSharesBreakIsExplainedByTheShares() {
        Wisard model = Wisard.builder().tupleSize(1).decision(Decision.share()).build();
        model.train(
                BitMatrix.of(new byte[][] {{1, 0}, {1, 0}, {1, 0}, {0, 0}, {0, 0}, {0, 0}, {0, 0}, {1, 0}}),
                List.of("a", "a", "a", "a", "b", "b", "b", "b"));
        assertThat(Explanations.of(Pipeline.of(model))
                        .explain(new byte[] {1, 0})
                        .columns())
                .extracting(Weight::weight)
                .containsExactly(0.5, 0.0);
    }

    @Test
    void aRegressorsWeightsLeadFromTheTrainingMeanToThePrediction() throws IOException {
        Random random = new Random(2);
        Table.Builder builder = Table.builder();
        double[][] columns = new double[6][];
        for (int column = 0; column < columns.length; column++) {
            columns[column] = random.doubles(800).toArray();
            builder.numbers("x" + column, columns[column]);
        }
        double[] targets = IntStream.range(0, 800)
                .mapToDouble(row -> 10 * columns[4][row] - 5 * columns[1][row])
                .toArray();
        Table table = builder.numbers("y", targets).build();
        Pipeline pipeline = Trainer.train(table).pipeline();
        Explanations why = Explanations.of(pipeline);
        assertThat(why.overall().top(2)).extracting(Weight::name).containsExactly("x4", "x1");
        double mean = DoubleStream.of(targets).average().orElseThrow();
        double[] predictions = pipeline.predict(table);
        List<Explanation> explanations = why.explain(table);
        for (int row = 0; row < targets.length; row++) {
            assertThat(mean + sum(explanations.get(row))).isCloseTo(predictions[row], within(1e-6));
            if (Math.abs(columns[4][row] - 0.5) > 0.4) {
                Weight first = explanations.get(row).top(1).get(0);
                assertThat(first.name()).isEqualTo("x4");
                assertThat(first.weight() > 0).isEqualTo(columns[4][row] > 0.5);
            }
        }
    }

    @Test
    void pixelsAreNamedByLineAndPlaceBesideOtherColumns() throws IOException {
        Random random = new Random(3);
        Shape shape = new Shape(3, 5, 2);
        byte[] pixels = new byte[400 * shape.size()];
        random.nextBytes(pixels);
        String[] labels = IntStream.range(0, 400)
                .mapToObj(row -> pixels[row * shape.size() + (2 * 5 + 1) * 2 + 1] < 0 ? "bright" : "dark")
                .toArray(String[]::new);
        Table table = Table.builder()
                .numbers("noise", random.doubles(400).toArray())
                .images("photo", new ImageColumn(shape, pixels))
                .categories("kind", labels)
                .build();
        Explanation overall = Explanations.of(Trainer.train(table, new TrainOptions().encoder("threshold:128"))
                        .pipeline())
                .overall();
        assertThat(overall.top(1).get(0).name()).isEqualTo("photo[2,1]");
        assertThat(DoubleStream.of(overall.images().get(0).weights()).sum())
                .isCloseTo(overall.columns().get(0).weight(), within(1e-9));
    }
}
