package org.wisard4j.spark;

import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.types.StructType;

/** A Spark ML regressor. Its model has the counts that one machine would give, and the same sums to rounding. */
public final class WisardRegressor extends WisardEstimator<WisardRegressor, WisardRegressionModel> {
    private static final long serialVersionUID = 1L;

    public WisardRegressor() {
        this(Identifiable.randomUID("wisardRegressor"));
    }

    public WisardRegressor(String uid) {
        super(uid);
    }

    public static MLReader<WisardRegressor> read() {
        return Persistence.paramsReader();
    }

    public static WisardRegressor load(String path) {
        return read().load(path);
    }

    @Override
    WisardRegressionModel newModel(StructType schema) {
        return copyValues(new WisardRegressionModel(uid()), ParamMap.empty());
    }
}
