package org.wisard4j.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.BloomWisard;
import org.wisard4j.classify.ClusWisard;
import org.wisard4j.classify.Discriminator;
import org.wisard4j.classify.Wisard;
import org.wisard4j.classify.WisardBuilder;
import org.wisard4j.encode.Digits;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.mapping.Wiring;
import org.wisard4j.memory.Bloom;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.Growth;
import org.wisard4j.model.Model;
import org.wisard4j.model.OnlineClassifier;
import org.wisard4j.model.OnlineModel;
import org.wisard4j.model.OnlineRegressor;
import org.wisard4j.model.Ranking;
import org.wisard4j.model.Regressor;
import org.wisard4j.model.lookup.Lookups;
import org.wisard4j.model.lookup.ReferenceEvaluator;
import org.wisard4j.multipass.LutClassifier;
import org.wisard4j.multipass.MultiPassClassifier;
import org.wisard4j.multipass.MultiPassRegressor;
import org.wisard4j.multipass.WeightTables;
import org.wisard4j.multipass.boost.BitSampler;
import org.wisard4j.multipass.boost.Boosted;
import org.wisard4j.multipass.boost.Booster;
import org.wisard4j.multipass.lut.ColumnSpace;
import org.wisard4j.multipass.lut.LutLearner;
import org.wisard4j.pipeline.lookup.Networks;
import org.wisard4j.regress.ClusRegressionWisard;
import org.wisard4j.regress.RegressionWisard;
import org.wisard4j.stream.AdaptiveClassifier;
import org.wisard4j.stream.AdaptiveRegressor;
import org.wisard4j.stream.WindowedClassifier;
import org.wisard4j.stream.WindowedRegressor;
import org.wisard4j.testing.RandomRows;

/** What every model promises. A new kind joins {@link #learners} or {@link #finished}. */
class ContractTest {
    private static final int WIDTH = 70;
    private static final RandomRows ALL = RandomRows.of(new Random(5), 900, WIDTH, 5, 2, 0.3);
    private static final RandomRows TRAIN = ALL.slice(0, 600);
    private static final RandomRows MORE = ALL.slice(600, 700);
    private static final RandomRows TEST = ALL.slice(700, 900);

    @FunctionalInterface
    interface Maker {
        Model make(long seed, int threads);
    }

    /** Models that go on learning, each made empty. */
    static Stream<Named<Maker>> learners() {
        Growth growth = Growth.DEFAULT.withThreshold(100).withLimit(8);
        return Stream.of(
                named("wisard", (seed, threads) -> wisard(seed, threads).build()),
                named(
                        "mapping per class",
                        (seed, threads) ->
                                wisard(seed, threads).mappingPerClass(true).build()),
                named(
                        "fingerprints",
                        (seed, threads) -> wisard(seed, threads).tupleSize(70).build()),
                named(
                        "cluswisard",
                        (seed, threads) ->
                                ClusWisard.supervised(wisard(seed, threads).build(), growth)),
                named(
                        "mapping per discriminator",
                        (seed, threads) -> ClusWisard.supervised(
                                wisard(seed, threads).mappingPerClass(true).build(), growth)),
                named(
                        "clusters",
                        (seed, threads) ->
                                ClusWisard.unsupervised(wisard(seed, threads).build(), growth)),
                named(
                        "window",
                        (seed, threads) ->
                                WindowedClassifier.of(wisard(seed, threads).build(), 150)),
                named(
                        "adaptive",
                        (seed, threads) -> AdaptiveClassifier.builder()
                                .bits(WIDTH)
                                .rams(40)
                                .seed(seed)
                                .build()),
                named(
                        "adaptive regression",
                        (seed, threads) -> AdaptiveRegressor.builder()
                                .bits(WIDTH)
                                .rams(40)
                                .seed(seed)
                                .build()),
                named("bloom", ContractTest::bloom),
                named("regression", (seed, threads) -> regression(seed, threads).build()),
                named(
                        "steps",
                        (seed, threads) -> regression(seed, threads).steps(2).build()),
                named(
                        "regression window",
                        (seed, threads) ->
                                WindowedRegressor.of(regression(seed, threads).build(), 150)),
                named(
                        "clusregression",
                        (seed, threads) -> ClusRegressionWisard.builder()
                                .tupleSize(8)
                                .rams(80)
                                .growth(growth)
                                .seed(seed)
                                .threads(threads)
                                .build()));
    }

    /** Models that exist only once they are trained, here on {@link #TRAIN}. */
    static Stream<Named<Maker>> finished() {
        return Stream.of(
                named(
                        "frozen",
                        (seed, threads) ->
                                trained(wisard(seed, threads).build()).freeze(0)),
                named(
                        "frozen bloom",
                        (seed, threads) -> trained(bloom(seed, threads)).freeze(0)),
                named(
                        "frozen with ties",
                        (seed, threads) -> trained(wisard(seed, threads)
                                        .rams(3)
                                        .mappingPerClass(true)
                                        .ignoreZero(true)
                                        .build())
                                .freeze(2)),
                named("look-up tables", ContractTest::luts),
                named("multi-pass classifier", (seed, threads) -> boosted(false, seed, threads)),
                named("multi-pass regressor", (seed, threads) -> boosted(true, seed, threads)),
                named("discriminator", (seed, threads) -> {
                    Discriminator lone =
                            new Discriminator(Wiring.random().tupleSize(12).draw(WIDTH, seed));
                    lone.train(TRAIN.matrix());
                    return lone;
                }));
    }

    static Stream<Named<Maker>> all() {
        return Stream.concat(
                learners()
                        .map(kind -> named(
                                kind.getName(),
                                (seed, threads) -> trained(kind.getPayload().make(seed, threads)))),
                finished());
    }

    private static WisardBuilder wisard(long seed, int threads) {
        return Wisard.builder().width(WIDTH).tupleSize(8).rams(80).seed(seed).threads(threads);
    }

    private static Model boosted(boolean regress, long seed, int threads) {
        BitSampler bits = new BitSampler(new Digits(WIDTH, 2), TRAIN.matrix());
        List<String> labels = TRAIN.labels.stream().distinct().sorted().toList();
        int[] classes = TRAIN.labels.stream().mapToInt(labels::indexOf).toArray();
        int[] rows = IntStream.range(0, classes.length).toArray();
        Booster.Plan plan = new Booster.Plan(4, 8, 0.2, 3, 8);
        Booster booster = regress
                ? Booster.forNumbers(bits, targets(TRAIN.labels), false, rows, plan, seed)
                : Booster.forClasses(bits, classes, labels.size(), rows, plan, seed);
        while (booster.rams() < 80) {
            booster.addRam();
        }
        WeightTables tables = Boosted.average(List.of(booster.first(80)));
        Model model = regress ? new MultiPassRegressor(tables) : new MultiPassClassifier(tables, labels);
        model.threads(threads);
        return model;
    }

    private static Model luts(long seed, int threads) {
        List<String> labels = TRAIN.labels.stream().distinct().sorted().toList();
        LutLearner learner = new LutLearner(
                TRAIN.matrix(),
                TRAIN.labels.stream().mapToInt(labels::indexOf).toArray(),
                IntStream.range(0, TRAIN.rows.length).toArray(),
                new ColumnSpace(new BitSampler(new Digits(WIDTH, 2), TRAIN.matrix()), List.of()),
                new LutLearner.Plan(labels.size(), 9, 0.5, 0, 0),
                seed,
                threads);
        IntStream.range(0, 5).forEach(learner::round);
        Model model = new LutClassifier(learner.tables(), labels, WIDTH, 0.5);
        model.threads(threads);
        return model;
    }

    private static BloomWisard bloom(long seed, int threads) {
        return BloomWisard.of(wisard(seed, threads).build(), new Bloom(256, 2));
    }

    private static RegressionWisard.Builder regression(long seed, int threads) {
        return RegressionWisard.builder().tupleSize(8).rams(80).seed(seed).threads(threads);
    }

    private static <M extends Model> M trained(M model) {
        train(model, TRAIN.matrix(), TRAIN.labels);
        return model;
    }

    private static void train(Model model, BitMatrix rows, List<String> labels) {
        if (model instanceof OnlineRegressor regressor) {
            regressor.train(rows, targets(labels));
        } else {
            ((OnlineClassifier) model).train(rows, labels);
        }
    }

    private static void untrain(Model model, BitMatrix rows, List<String> labels) {
        if (model instanceof OnlineRegressor regressor) {
            regressor.untrain(rows, targets(labels));
        } else {
            ((OnlineClassifier) model).untrain(rows, labels);
        }
    }

    /** Quarters add up exactly, so the order of the additions cannot show. */
    private static double[] targets(List<String> labels) {
        return labels.stream()
                .mapToDouble(label -> label.isEmpty() ? Double.NaN : label.charAt(label.length() - 1) / 4.0)
                .toArray();
    }

    private static List<String> answers(Model model, BitMatrix rows) {
        return model instanceof Regressor regressor
                ? Arrays.stream(regressor.predict(rows))
                        .mapToObj(Double::toString)
                        .toList()
                : ((Classifier) model)
                        .rank(rows).stream().map(Ranking::toString).toList();
    }

    private static String answer(Model model, byte[] row) {
        return model instanceof Regressor regressor
                ? Double.toString(regressor.predict(row))
                : ((Classifier) model).rank(row).toString();
    }

    private static Model reloaded(Model model) {
        return ModelFile.fromBytes(ModelFile.toBytes(model), 1, in -> Models.read(in.readString(), in));
    }

    @ParameterizedTest
    @MethodSource("all")
    void theSeedRepeatsWithAnyNumberOfThreads(Maker maker) {
        Model one = maker.make(7, 1);
        Model other = maker.make(7, 3);
        assertThat(ModelFile.toBytes(other)).isEqualTo(ModelFile.toBytes(one));
        assertThat(answers(other, TEST.matrix())).isEqualTo(answers(one, TEST.matrix()));
        assertThat(ModelFile.toBytes(maker.make(8, 1))).isNotEqualTo(ModelFile.toBytes(one));
    }

    @ParameterizedTest
    @MethodSource("all")
    void savingAndLoadingChangeNothing(Maker maker) {
        Model model = maker.make(1, 1);
        Model loaded = reloaded(model);
        assertThat(answers(loaded, TEST.matrix())).isEqualTo(answers(model, TEST.matrix()));
        assertThat(loaded.describe()).isEqualTo(model.describe());
        if (model instanceof OnlineModel) {
            train(model, MORE.matrix(), MORE.labels);
            train(loaded, MORE.matrix(), MORE.labels);
        }
        assertThat(ModelFile.toBytes(loaded)).isEqualTo(ModelFile.toBytes(model));
    }

    @ParameterizedTest
    @MethodSource("all")
    void aBatchIsAnsweredAsRowByRow(Maker maker) {
        Model model = maker.make(1, 2);
        assertThat(answers(model, TEST.matrix()))
                .isEqualTo(Stream.of(TEST.rows).map(row -> answer(model, row)).toList());
        assertThat(answers(model, TEST.matrix().slice(0, 0))).isEmpty();
        if (model instanceof Classifier classifier) {
            assertThat(classifier.classify(TEST.matrix()))
                    .isEqualTo(Stream.of(TEST.rows).map(classifier::classify).toList())
                    .isEqualTo(classifier.rank(TEST.matrix()).stream()
                            .map(Ranking::label)
                            .toList());
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void rowsOfAnotherShapeGetNoAnswer(Maker maker) {
        Model model = maker.make(1, 1);
        byte[] noBits = new byte[WIDTH];
        noBits[3] = 2;
        assertThatThrownBy(() -> answers(model, BitMatrix.of(new byte[WIDTH + 1])))
                .isInstanceOf(WisardException.class);
        assertThatThrownBy(() -> answer(model, new byte[WIDTH - 1])).isInstanceOf(WisardException.class);
        assertThatThrownBy(() -> answer(model, noBits)).isInstanceOf(WisardException.class);
    }

    static Stream<Named<Maker>> described() {
        return all().filter(kind -> kind.getPayload().make(1, 1) instanceof Lookups.Source);
    }

    @ParameterizedTest
    @MethodSource("described")
    void itsPlainDescriptionGivesTheSameAnswers(Maker maker) {
        Model model = maker.make(1, 1);
        ReferenceEvaluator reference = new ReferenceEvaluator(Networks.of(Pipeline.of(model)));
        for (byte[] row : TEST.rows) {
            assertThat(reference.answer(IntStream.range(0, WIDTH)
                            .mapToDouble(position -> row[position])
                            .toArray()))
                    .isEqualTo(
                            model instanceof Classifier classifier
                                    ? classifier.labels().indexOf(classifier.classify(row))
                                    : ((Regressor) model).predict(row));
        }
    }

    static Stream<Named<Maker>> learnersWithoutSteps() {
        return learners()
                .filter(kind ->
                        !(kind.getPayload().make(1, 1) instanceof OnlineRegressor model && model.learnsByBatch()));
    }

    @ParameterizedTest
    @MethodSource("learnersWithoutSteps")
    void aBatchIsLearnedAsRowByRow(Maker maker) {
        Model model = maker.make(1, 1);
        double[] targets = targets(TRAIN.labels);
        for (int row = 0; row < targets.length; row++) {
            if (model instanceof OnlineRegressor regressor) {
                regressor.train(TRAIN.rows[row], targets[row]);
            } else {
                ((OnlineClassifier) model).train(TRAIN.rows[row], TRAIN.labels.get(row));
            }
        }
        assertThat(ModelFile.toBytes(model)).isEqualTo(ModelFile.toBytes(trained(maker.make(1, 2))));
    }

    @ParameterizedTest
    @MethodSource("learners")
    void aBadBatchChangesNothing(Maker maker) {
        Model model = trained(maker.make(1, 2));
        byte[] before = ModelFile.toBytes(model);
        List<Runnable> calls = new ArrayList<>();
        calls.add(() -> train(model, MORE.matrix(), MORE.labels.subList(1, 100)));
        calls.add(() -> train(model, BitMatrix.of(new byte[100][WIDTH + 1]), MORE.labels));
        // The last two rows that were learned, and then one that never was.
        calls.add(() -> untrain(model, ALL.slice(598, 601).matrix(), ALL.labels.subList(598, 601)));
        if (!(model instanceof ClusWisard)) {
            List<String> lastIsMissing = new ArrayList<>(MORE.labels);
            lastIsMissing.set(99, "");
            calls.add(() -> train(model, MORE.matrix(), lastIsMissing));
        }
        for (Runnable call : calls) {
            assertThatThrownBy(call::run).isInstanceOf(WisardException.class);
            assertThat(ModelFile.toBytes(model)).isEqualTo(before);
        }
    }

    @ParameterizedTest
    @MethodSource("learners")
    void anUntrainedModelRefusesToAnswer(Maker maker) {
        Model empty = maker.make(1, 1);
        for (Model model : List.of(empty, reloaded(empty), ((OnlineModel) trained(maker.make(1, 1))).emptyCopy())) {
            assertThatThrownBy(() -> answers(model, TEST.matrix()))
                    .isInstanceOf(WisardException.class)
                    .hasMessageContaining("train it first");
            assertThatThrownBy(() -> answer(model, TEST.rows[0])).isInstanceOf(WisardException.class);
        }
    }
}
