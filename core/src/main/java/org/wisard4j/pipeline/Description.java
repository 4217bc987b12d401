package org.wisard4j.pipeline;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.wisard4j.encode.Encoder;
import org.wisard4j.model.Calibration;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.Model;
import org.wisard4j.model.Task;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Notation;
import org.wisard4j.table.Schema;

/** What {@link Pipeline#describe} says. */
final class Description {
    private static final int NAMES_IN_A_LINE = 6;

    private Description() {}

    static Map<String, Object> of(Layout layout, Encoder encoder, Model model, Calibration calibration) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("model", model.kind());
        facts.put("task", model.task().toString());
        if (layout.hasLabel()) {
            facts.put("label", layout.columns().field(layout.label()).name());
        }
        facts.put(
                "columns",
                layout.inputs().fields().stream().map(Description::column).toList());
        describe(layout.columns().notation(), facts);
        facts.put("encoder", encoder.toString());
        facts.putAll(model.describe());
        if (model instanceof Classifier && model.task() != Task.DETECT) {
            facts.put("calibrated", calibration.isFitted());
        }
        return facts;
    }

    /** Such as {@code classify 'kind' from grams, skin by wisard (2 classes, 6 rows, 40 RAMs, 64 input bits)}. */
    static String line(Layout layout, Model model) {
        Schema inputs = layout.inputs();
        String label = layout.hasLabel() && model.task().isSupervised()
                ? " '" + layout.columns().field(layout.label()).name() + "'"
                : "";
        String columns = inputs.size() > NAMES_IN_A_LINE
                ? inputs.size() + " columns"
                : inputs.fields().stream().map(Field::name).collect(Collectors.joining(", "));
        return model.task() + label + " from " + columns + " by " + model.summary();
    }

    private static void describe(Notation notation, Map<String, Object> facts) {
        if (!notation.missing().isEmpty()) {
            facts.put("missing", notation.missing());
        }
        if (notation.decimalMark() != null) {
            facts.put("decimal", notation.decimalMark() == ',' ? "comma" : "point");
        }
        if (notation.dayFirst() != null) {
            facts.put("dates", notation.dayFirst() ? "day-first" : "month-first");
        }
    }

    private static Map<String, Object> column(Field field) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("name", field.name());
        facts.put("type", field.type().toString());
        if (field.type() == ColumnType.IMAGE) {
            facts.put("shape", field.shape().toString());
        }
        return facts;
    }
}
