package org.wisard4j.benchmarks;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.wisard4j.classify.ClusWisard;
import org.wisard4j.classify.Decision;
import org.wisard4j.classify.Synthesizer;
import org.wisard4j.classify.Wisard;
import org.wisard4j.classify.WisardBuilder;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.EncoderSpec;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.model.Growth;
import org.wisard4j.model.Model;
import org.wisard4j.model.Similarity;
import org.wisard4j.regress.CellRegressor;
import org.wisard4j.regress.ClusRegressionWisard;
import org.wisard4j.regress.Mean;
import org.wisard4j.regress.RegressionWisard;
import org.wisard4j.table.Table;

/**
 * Everything that wisardpkg can do too, on one thread, in nanoseconds a row. Arguments: a set of {@link BinarySet} and a
 * tuple size, or {@code encoders}; then, to time only some features, a pattern for their names.
 */
public final class Features {
    private static final Growth CLUSTERS = new Growth(0.1, 1000, 5, Similarity.WISARDPKG);
    private static final List<String> MEANS = List.of(
            "simple",
            "power:2",
            "median",
            "harmonic",
            "harmonic-power:2",
            "geometric",
            "exponential",
            "logistic:1:1:0");

    private final Pattern wanted;
    private final int tupleSize;
    private final BinarySet train;
    private final BinarySet test;

    private Features(String set, int tupleSize, Pattern wanted) throws IOException {
        this.wanted = wanted;
        this.tupleSize = tupleSize;
        this.train = BinarySet.of(set, false);
        this.test = BinarySet.of(set, true);
    }

    public static void main(String[] args) throws IOException {
        if (args[0].equals("encoders")) {
            encoders(Pattern.compile(args.length > 1 ? args[1] : ""));
        } else {
            Features features =
                    new Features(args[0], Integer.parseInt(args[1]), Pattern.compile(args.length > 2 ? args[2] : ""));
            features.classifier();
            features.clusters();
            features.regression();
        }
    }

    private void classifier() {
        onTrainingRows("train", () -> trained(wisard()));
        onTrainingRows("train per-class", () -> trained(wisard().mappingPerClass(true)));
        time("untrain", train, () -> trained(wisard()), model -> model.untrain(train.rows(), train.labels()));
        classifying("classify", wisard());
        classifying("classify per-class", wisard().mappingPerClass(true));
        classifying("classify none", wisard().decision(Decision.none()));
        classifying("classify best", wisard().decision(Decision.best()));
        classifying("classify weighted", wisard().decision(Decision.weighted(risingWeights())));
        classifying("classify balanced", wisard().balanced(true));
        using("rank", test, () -> trained(wisard()), model -> model.rank(test.rows()));
        using("mental images", train, () -> trained(wisard()), Wisard::mentalImages);
        using("save", train, () -> trained(wisard()), Features::save);
        using("load", train, () -> ModelFile.toBytes(trained(wisard())), Features::load);
        using(
                "synthesize",
                test,
                () -> new Synthesizer(trained(wisard()).discriminator("0").mentalImage()),
                source -> source.next(test.rows().rows()));
    }

    private static void save(Wisard model) {
        ModelOutput out = new ModelOutput(1);
        model.write(out);
        out.toByteArray();
    }

    private static void load(byte[] file) {
        ModelFile.fromBytes(file, 1, in -> {
            in.expectKind(Wisard.KIND);
            return Wisard.read(in);
        });
    }

    private WisardBuilder wisard() {
        return Wisard.builder().tupleSize(tupleSize).threads(1);
    }

    private Wisard trained(WisardBuilder settings) {
        Wisard model = settings.build();
        model.train(train.rows(), train.labels());
        return model;
    }

    private void classifying(String name, WisardBuilder settings) {
        using(name, test, () -> trained(settings), model -> model.classify(test.rows()));
    }

    private Map<String, double[]> risingWeights() {
        double[] weights = IntStream.range(0, (train.rows().width() - 1) / tupleSize + 1)
                .mapToDouble(ram -> 1 + ram % 3)
                .toArray();
        return train.labels().stream().distinct().collect(Collectors.toMap(label -> label, label -> weights));
    }

    private void clusters() {
        List<String> everyOther = IntStream.range(0, train.labels().size())
                .mapToObj(row -> row % 2 == 0 ? train.labels().get(row) : "")
                .toList();
        Supplier<ClusWisard> labelled = () -> grown(ClusWisard.supervised(wisard().build(), CLUSTERS), train.labels());
        Supplier<ClusWisard> unlabelled =
                () -> grown(ClusWisard.unsupervised(wisard().build(), CLUSTERS), train.labels());
        onTrainingRows("clus train", labelled);
        onTrainingRows(
                "clus train per-class",
                () -> grown(ClusWisard.supervised(wisard().mappingPerClass(true).build(), CLUSTERS), train.labels()));
        onTrainingRows("clus train semi", () -> grown(ClusWisard.supervised(wisard().build(), CLUSTERS), everyOther));
        onTrainingRows("clus train unsupervised", unlabelled);
        using("clus classify", test, labelled, model -> model.classify(test.rows()));
        using("clus classify unsupervised", test, unlabelled, model -> model.classify(test.rows()));
    }

    private ClusWisard grown(ClusWisard model, List<String> labels) {
        model.train(train.rows(), labels);
        return model;
    }

    /** A row's target is the place of its label among the sorted labels. */
    private void regression() {
        List<String> sorted = train.labels().stream().distinct().sorted().toList();
        double[] targets = train.labels().stream()
                .mapToDouble(label -> Collections.binarySearch(sorted, label))
                .toArray();
        onTrainingRows("regression train", () -> trained(regressor().build(), targets));
        onTrainingRows(
                "regression train steps", () -> trained(regressor().steps(2).build(), targets));
        for (String mean : MEANS) {
            using(
                    "regression predict " + mean,
                    test,
                    () -> trained(regressor().mean(Mean.parse(mean)).build(), targets),
                    model -> model.predict(test.rows()));
        }
        Supplier<CellRegressor> pool = () -> trained(
                ClusRegressionWisard.builder()
                        .growth(CLUSTERS.withThreshold(10))
                        .tupleSize(tupleSize)
                        .mean(Mean.simple())
                        .threads(1)
                        .build(),
                targets);
        onTrainingRows("clusregression train", pool);
        using("clusregression predict", test, pool, model -> model.predict(test.rows()));
    }

    private RegressionWisard.Builder regressor() {
        return RegressionWisard.builder()
                .tupleSize(tupleSize)
                .mean(Mean.simple())
                .threads(1);
    }

    private CellRegressor trained(CellRegressor model, double[] targets) {
        model.train(train.rows(), targets);
        return model;
    }

    private static void encoders(Pattern wanted) throws IOException {
        Table numbers = Table.of(new Blobs(500_000, 1).values);
        for (String spec : List.of("threshold:0", "mean", "thermometer:4:-4:4", "thermometer:32")) {
            encoding(wanted, spec, spec, numbers);
        }
        for (String set : List.of("omniglot-latin-strokes", "japanese-vowels")) {
            encoding(wanted, "canvas " + set, "canvas:512", DataSets.inputs(DataSets.readClasses(DataSets.train(set))));
        }
    }

    private static void encoding(Pattern wanted, String name, String spec, Table rows) {
        if (wanted.matcher(name).find()) {
            Encoder encoder = EncoderSpec.parse(spec).fit(rows);
            print(name, Stopwatch.best(() -> encoder.encode(rows)) / rows.rows());
        }
    }

    private void onTrainingRows(String name, Supplier<? extends Model> job) {
        time(name, train, () -> job, training -> training.get().width());
    }

    /** Times a job that leaves its subject as it is. */
    private <T> void using(String name, BinarySet rows, Supplier<T> subject, Consumer<T> job) {
        if (wanted.matcher(name).find()) {
            T made = subject.get();
            time(name, rows, () -> made, job);
        }
    }

    private <T> void time(String name, BinarySet rows, Supplier<T> setUp, Consumer<T> job) {
        if (wanted.matcher(name).find()) {
            print(name, Stopwatch.best(setUp, job) / rows.rows().rows());
        }
    }

    private static void print(String name, double nanos) {
        System.out.printf(Locale.ROOT, "%s: %.1f%n", name, nanos);
    }
}
