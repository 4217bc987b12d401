package org.wisard4j.web.playground;

import java.util.List;
import java.util.Map;
import org.wisard4j.WisardException;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Shape;

/** What the page must know to draw for a saved model. */
final class SavedModel {
    private SavedModel() {}

    static Map<String, Object> describe(Pipeline pipeline, String name) {
        Schema inputs = pipeline.layout().inputs();
        if (inputs.size() != 1 || inputs.field(0).type() != ColumnType.IMAGE || pipeline.task() == Task.REGRESS) {
            throw new WisardException(
                    name + ": the playground needs a model that classifies images; for any other, use wisard serve");
        }
        Shape shape = inputs.field(0).shape();
        return Map.of(
                "name",
                name,
                "width",
                shape.width(),
                "height",
                shape.height(),
                "channels",
                shape.channels(),
                "labels",
                pipeline.classifier().labels(),
                "lightInk",
                true,
                "pictures",
                List.of());
    }
}
