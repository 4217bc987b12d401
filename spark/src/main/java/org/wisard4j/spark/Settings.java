package org.wisard4j.spark;

import java.io.Serializable;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.jspecify.annotations.Nullable;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.model.Task;
import org.wisard4j.train.TrainOptions;

/** The settings that the user gave, in a form that can travel to the executor that chooses the rest. */
record Settings(
        Task task,
        @Nullable String encoder,
        @Nullable Integer tupleSize,
        @Nullable Integer rams,
        @Nullable Long seed,
        @Nullable String decision,
        @Nullable Boolean balanced)
        implements Serializable {

    static Settings of(WisardParams params) {
        WisardParams.OfClassifier classifier = params instanceof WisardParams.OfClassifier own ? own : null;
        return new Settings(
                classifier == null ? Task.REGRESS : Task.CLASSIFY,
                given(params, params.encoder()),
                (Integer) given(params, params.tupleSize()),
                (Integer) given(params, params.rams()),
                (Long) given(params, params.seed()),
                classifier == null ? null : given(params, classifier.decision()),
                classifier == null ? null : (Boolean) given(params, classifier.balanced()));
    }

    /** The parameter's value, or null if it is not set. */
    static <T> @Nullable T given(Params params, Param<T> param) {
        return params.isSet(param) ? params.getOrDefault(param) : null;
    }

    /** A column's name, which by Spark's custom is the parameter's own without "Col" unless it is set. */
    static String column(Params params, Param<String> param) {
        return params.isSet(param) ? params.getOrDefault(param) : param.name().replace("Col", "");
    }

    boolean anyGiven() {
        return !equals(new Settings(task, null, null, null, null, null, null));
    }

    long seedOrDefault() {
        return seed == null ? SeededRandom.DEFAULT_SEED : seed;
    }

    TrainOptions toOptions() {
        TrainOptions options =
                new TrainOptions().task(task).seed(seedOrDefault()).balanced(Boolean.TRUE.equals(balanced));
        if (encoder != null) {
            options.encoder(encoder);
        }
        if (tupleSize != null) {
            options.tupleSize(tupleSize);
        }
        if (rams != null) {
            options.rams(rams);
        }
        if (decision != null) {
            options.decision(decision);
        }
        return options;
    }
}
