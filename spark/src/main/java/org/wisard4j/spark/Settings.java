package org.wisard4j.spark;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.jspecify.annotations.Nullable;
import org.wisard4j.model.Task;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.option.Option;

/** The settings that the user gave, in a form that can travel to the executor that chooses the rest. */
record Settings(Task task, Map<String, String> texts) implements Serializable {
    /** Each parameter that is set and has the name of one of the library's options. */
    static Settings of(WisardParams params) {
        Map<String, String> texts = new HashMap<>();
        for (Option<?> option : Option.all()) {
            if (params.hasParam(option.name()) && params.isSet(params.getParam(option.name()))) {
                texts.put(option.name(), String.valueOf(params.getOrDefault(params.getParam(option.name()))));
            }
        }
        return new Settings(params instanceof WisardParams.OfClassifier ? Task.CLASSIFY : Task.REGRESS, texts);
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
        return !texts.isEmpty();
    }

    long seedOrDefault() {
        return toOptions().seed();
    }

    TrainOptions toOptions() {
        TrainOptions options = new TrainOptions().task(task);
        texts.forEach(options::set);
        return options;
    }
}
