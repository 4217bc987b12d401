package org.wisard4j.pipeline;

import org.wisard4j.internal.util.Checks;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.Model;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Schema;
import org.wisard4j.table.text.Values;

/** The columns of a model that has no encoder: one for each digit, then the label. */
final class BareLayout {
    private BareLayout() {}

    static Layout of(Model model) {
        int width = model.width();
        if (width == 0) {
            throw Checks.untrained();
        }
        return model.task().isSupervised()
                ? new Layout(Schema.numbers(width + 1).withType(width, labelType(model)), width)
                : new Layout(Schema.numbers(width), Layout.NO_LABEL);
    }

    /** Reading a category respells it, as 1.0 becomes 1, and it would then match no class that was taught as 1.0. */
    private static ColumnType labelType(Model model) {
        if (!(model instanceof Classifier classifier)) {
            return ColumnType.NUMBER;
        }
        return classifier.labels().stream().allMatch(label -> label.equals(Values.category(label)))
                ? ColumnType.CATEGORY
                : ColumnType.TEXT;
    }
}
