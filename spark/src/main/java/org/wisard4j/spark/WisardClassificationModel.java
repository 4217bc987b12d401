package org.wisard4j.spark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.StringArrayParam;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.wisard4j.model.Ranking;
import org.wisard4j.table.text.Values;

/**
 * What {@link WisardClassifier} fits. It adds the columns {@code rawPrediction}, {@code probability} and
 * {@code prediction}, which is a double where the labels were numbers and otherwise a string. {@code rawPrediction}
 * holds the probabilities too: evaluators rank rows by it, and the scores of two rows do not compare.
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

    /** Set by fitting, where the labels are indexes such as {@code StringIndexer} writes. */
    public Param<String> labelMetadata() {
        return StringParams.of(this, "labelMetadata", "the label column's metadata, as JSON");
    }

    /** Set by fitting, since the model file knows the label "1.0" as "1". */
    public StringArrayParam labelSpellings() {
        return new StringArrayParam(this, "labelSpellings", "the string labels as they were written, commonest first");
    }

    /**
     * The class of each place in the vectors. Spark's evaluators take a label for an index, so labels that are small
     * whole numbers have that place. So has a number that was never seen, if it lies between them or the label column's
     * metadata declares it.
     */
    public List<String> labels() {
        List<String> known = shared().pipeline().classifier().labels();
        if (!numeric()) {
            Map<String, String> spellings = spellings();
            return known.stream()
                    .map(label -> spellings.getOrDefault(label, label))
                    .toList();
        }
        List<String> sorted = known.stream()
                .sorted(Comparator.comparingDouble(Double::parseDouble))
                .toList();
        if (sorted.isEmpty() || !sorted.stream().allMatch(label -> label.matches("\\d{1,7}"))) {
            return sorted;
        }
        int declared = Attribute.fromStructField(prediction()) instanceof NominalAttribute nominal
                ? nominal.getNumValues().getOrElse(() -> 2)
                : 2;
        int places = Math.max(declared, Integer.parseInt(sorted.get(sorted.size() - 1)) + 1);
        return places > Math.max(declared, 100 + 2 * sorted.size())
                ? sorted
                : IntStream.range(0, places).mapToObj(Integer::toString).toList();
    }

    boolean numeric() {
        return Boolean.TRUE.equals(Settings.given(this, numericLabels()));
    }

    /** From a class of the model file to the label that the data had for it. */
    private Map<String, String> spellings() {
        Map<String, String> spellings = new HashMap<>();
        for (String label : isSet(labelSpellings()) ? getOrDefault(labelSpellings()) : new String[0]) {
            spellings.putIfAbsent(Values.category(label), label);
        }
        return spellings;
    }

    private StructField prediction() {
        return DataTypes.createStructField(
                Settings.column(this, predictionCol()),
                numeric() ? DataTypes.DoubleType : DataTypes.StringType,
                false,
                isSet(labelMetadata()) ? Metadata.fromJson(getOrDefault(labelMetadata())) : Metadata.empty());
    }

    @Override
    List<StructField> outputs() {
        Stream<StructField> vectors = Stream.of(rawPredictionCol(), probabilityCol())
                .map(param -> Settings.column(this, param))
                .filter(name -> !name.isEmpty())
                .map(name -> DataTypes.createStructField(name, SQLDataTypes.VectorType(), false));
        return Stream.concat(vectors, Stream.of(prediction())).toList();
    }

    @Override
    Answers answers() {
        List<String> known = shared().pipeline().classifier().labels();
        int[] sources = labels().stream()
                .mapToInt(label -> Collections.binarySearch(known, Values.category(label)))
                .toArray();
        Map<String, String> spellings = spellings();
        Object[] predictions = known.stream()
                .map(label -> numeric() ? Double.valueOf(label) : spellings.getOrDefault(label, label))
                .toArray();
        int vectors = outputs().size() - 1;
        return (pipeline, rows) -> {
            List<List<Object>> all = new ArrayList<>();
            for (Ranking ranking : pipeline.rank(rows)) {
                Object[] added = new Object[vectors + 1];
                if (vectors > 0) {
                    Arrays.fill(added, arrange(pipeline.calibration().probabilities(ranking), sources));
                }
                added[vectors] = predictions[ranking.winner()];
                all.add(Arrays.asList(added));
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
