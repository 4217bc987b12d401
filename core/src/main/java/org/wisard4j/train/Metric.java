package org.wisard4j.train;

import java.util.Locale;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;

/** What a search tries to make best. */
public enum Metric {
    /** The share of rows that get their own label. */
    ACCURACY,
    /** The mean of each class's accuracy. */
    BALANCED_ACCURACY,
    /** The mean of each class's F1 score. */
    MACRO_F1,
    /** The area under the ROC curve; with over two classes, the mean of each class's. */
    ROC_AUC,
    /** The average precision of the later of two classes; with more, the mean of each class's. */
    AVERAGE_PRECISION,
    /** The root of the mean squared error. */
    RMSE,
    /** The mean absolute error. */
    MAE;

    /**
     * From a name such as {@code macro-f1}.
     *
     * @throws IllegalArgumentException if no metric has that name
     */
    public static Metric parse(String name) {
        return Options.NONE.parse(Option.METRIC, name).get(Option.METRIC);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
