package org.wisard4j.spark;

import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.LongParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.apache.spark.ml.param.StringArrayParam;

/** The parameters of the estimators and their models. A setting that is not set is chosen from the data. */
public interface WisardParams extends Params {
    default Param<String> featuresCol() {
        return StringParams.of(this, "featuresCol", "the column of feature vectors, unless inputCols is set");
    }

    default StringArrayParam inputCols() {
        return new StringArrayParam(this, "inputCols", "raw columns to learn from: numbers, strings, booleans, times");
    }

    default Param<String> labelCol() {
        return StringParams.of(this, "labelCol", "the column of labels");
    }

    default Param<String> predictionCol() {
        return StringParams.of(this, "predictionCol", "the column to add for the answers");
    }

    default Param<String> encoder() {
        return StringParams.of(this, "encoder", "how numbers become bits, such as quantile:16");
    }

    default IntParam tupleSize() {
        return new IntParam(this, "tupleSize", "how many bits each RAM reads");
    }

    default IntParam rams() {
        return new IntParam(this, "rams", "how many RAMs there are");
    }

    default LongParam seed() {
        return new LongParam(this, "seed", "decides every random choice");
    }

    default Param<String> like() {
        return StringParams.of(this, "like", "a model file on the driver, whose whole recipe is reused");
    }

    /** The parameters that only a classifier has. */
    interface OfClassifier extends WisardParams {
        default Param<String> rawPredictionCol() {
            return StringParams.of(
                    this, "rawPredictionCol", "the column to add for what evaluators rank by; empty for none");
        }

        default Param<String> probabilityCol() {
            return StringParams.of(this, "probabilityCol", "the column to add for the probabilities; empty for none");
        }

        default Param<String> decision() {
            return StringParams.of(this, "decision", "the way to decide, such as bleaching or share");
        }

        default BooleanParam balanced() {
            return new BooleanParam(this, "balanced", "score every class as if it were as small as the smallest");
        }

        /** Set by fitting. */
        default BooleanParam numericLabels() {
            return new BooleanParam(this, "numericLabels", "whether labels are numbers, and so predictions too");
        }
    }
}
