package org.wisard4j.spark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.wisard4j.model.Ranking;

/**
 * What {@link WisardClassifier} fits. It adds the columns {@code rawPrediction} (the scores), {@code probability} and
 * {@code prediction}, which is a double where the labels were numbers and otherwise a string.
 */
public final class WisardClassificationModel extends WisardModel<WisardClassificationModel>
        implements WisardParams.OfClassifier {
    private static final long serialVersionUID = 1L;

    /** For Spark's persistence, which fills the model in. */
    public WisardClassificationModel(String uid) {
        super(uid);
    }

    public static MLReader<WisardClassificationModel> read() {
        return Persistence.modelReader();
    }

    public static WisardClassificationModel load(String path) {
        return read().load(path);
    }

    public WisardClassificationModel setRawPredictionCol(String name) {
        return with(rawPredictionCol(), name);
    }

    public WisardClassificationModel setProbabilityCol(String name) {
        return with(probabilityCol(), name);
    }

    /**
     * The class of each place in the vectors. Spark's evaluators take a label for an index, so labels that are small
     * whole numbers have that place, and a number between them that was never seen has a place too.
     */
    public List<String> labels() {
        List<String> known = shared().pipeline().classifier().labels();
        if (!numeric()) {
            return known;
        }
        List<String> sorted = known.stream()
                .sorted(Comparator.comparingDouble(Double::parseDouble))
                .toList();
        if (sorted.isEmpty() || !sorted.stream().allMatch(label -> label.matches("\\d{1,7}"))) {
            return sorted;
        }
        int places = Math.max(2, Integer.parseInt(sorted.get(sorted.size() - 1)) + 1);
        return places > 100 + 2 * sorted.size()
                ? sorted
                : IntStream.range(0, places).mapToObj(Integer::toString).toList();
    }

    private boolean numeric() {
        return Boolean.TRUE.equals(Settings.given(this, numericLabels()));
    }

    @Override
    List<StructField> outputs() {
        List<StructField> fields = new ArrayList<>();
        for (String name :
                List.of(Settings.column(this, rawPredictionCol()), Settings.column(this, probabilityCol()))) {
            if (!name.isEmpty()) {
                fields.add(DataTypes.createStructField(name, SQLDataTypes.VectorType(), false));
            }
        }
        fields.add(DataTypes.createStructField(
                Settings.column(this, predictionCol()),
                numeric() ? DataTypes.DoubleType : DataTypes.StringType,
                false));
        return fields;
    }

    @Override
    Answers answers() {
        List<String> known = shared().pipeline().classifier().labels();
        int[] sources = labels().stream()
                .mapToInt(label -> Collections.binarySearch(known, label))
                .toArray();
        boolean scores = !Settings.column(this, rawPredictionCol()).isEmpty();
        boolean probabilities = !Settings.column(this, probabilityCol()).isEmpty();
        boolean numeric = numeric();
        return (pipeline, rows) -> {
            List<List<Object>> all = new ArrayList<>();
            for (Ranking ranking : pipeline.rank(rows)) {
                List<Object> added = new ArrayList<>(3);
                if (scores) {
                    added.add(arrange(ranking.scores(), sources));
                }
                if (probabilities) {
                    added.add(arrange(pipeline.calibration().probabilities(ranking), sources));
                }
                added.add(numeric ? Double.valueOf(ranking.label()) : ranking.label());
                all.add(added);
            }
            return all;
        };
    }

    private static Vector arrange(double[] values, int[] sources) {
        double[] arranged = new double[sources.length];
        for (int place = 0; place < sources.length; place++) {
            arranged[place] = sources[place] < 0 ? 0 : values[sources[place]];
        }
        return Vectors.dense(arranged);
    }
}
