package org.wisard4j.spark;

import java.util.Arrays;
import java.util.List;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;

/** What {@link WisardRegressor} fits. It adds the column {@code prediction}. */
public final class WisardRegressionModel extends WisardModel<WisardRegressionModel> {
    private static final long serialVersionUID = 1L;

    /** For Spark's persistence, which fills the model in. */
    public WisardRegressionModel(String uid) {
        super(uid);
    }

    public static MLReader<WisardRegressionModel> read() {
        return Persistence.modelReader();
    }

    public static WisardRegressionModel load(String path) {
        return read().load(path);
    }

    @Override
    List<StructField> outputs() {
        return List.of(
                DataTypes.createStructField(Settings.column(this, predictionCol()), DataTypes.DoubleType, false));
    }

    @Override
    Answers answers() {
        return (pipeline, rows) ->
                Arrays.stream(pipeline.predict(rows)).mapToObj(List::<Object>of).toList();
    }
}
