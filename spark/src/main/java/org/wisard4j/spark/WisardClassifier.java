package org.wisard4j.spark;

import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * A Spark ML classifier. Its model has exactly the cells that training on one machine would give.
 *
 * <pre>{@code
 * WisardClassificationModel model = new WisardClassifier()
 *         .setInputCols("grams", "skin")
 *         .setLabelCol("kind")
 *         .fit(fruit);
 * }</pre>
 */
public final class WisardClassifier extends WisardEstimator<WisardClassifier, WisardClassificationModel>
        implements WisardParams.OfClassifier {
    private static final long serialVersionUID = 1L;

    public WisardClassifier() {
        this(Identifiable.randomUID("wisardClassifier"));
    }

    public WisardClassifier(String uid) {
        super(uid);
    }

    public static MLReader<WisardClassifier> read() {
        return Persistence.paramsReader();
    }

    public static WisardClassifier load(String path) {
        return read().load(path);
    }

    public WisardClassifier setRawPredictionCol(String name) {
        return with(rawPredictionCol(), name);
    }

    public WisardClassifier setProbabilityCol(String name) {
        return with(probabilityCol(), name);
    }

    public WisardClassifier setDecision(String way) {
        return with(decision(), way);
    }

    public WisardClassifier setBalanced(boolean balance) {
        return with(balanced(), balance);
    }

    @Override
    WisardClassificationModel newModel(StructType schema) {
        StructField label = schema.apply(Settings.column(this, labelCol()));
        boolean numeric = label.dataType() instanceof NumericType;
        if (!numeric && !(label.dataType() instanceof StringType)) {
            throw new IllegalArgumentException("the label column '" + label.name() + "' must hold numbers or strings");
        }
        WisardClassificationModel model = copyValues(new WisardClassificationModel(uid()), ParamMap.empty());
        if (numeric && Attribute.fromStructField(label).isNominal()) {
            model.with(model.labelMetadata(), label.metadata().json());
        }
        return model.with(model.numericLabels(), numeric);
    }
}
