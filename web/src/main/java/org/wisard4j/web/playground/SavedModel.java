package org.wisard4j.web.playground;

import java.util.Collection;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import org.wisard4j.WisardException;
import org.wisard4j.picture.Picture;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Shape;
import org.wisard4j.web.Pictures;

/** What the page must know to draw for a saved model. */
final class SavedModel {
    private static final int MOST_PICTURES = 30;

    private SavedModel() {}

    static Map<String, Object> describe(Pipeline pipeline, String name) {
        Schema inputs = pipeline.layout().inputs();
        if (inputs.size() != 1
                || inputs.field(0).type() != ColumnType.IMAGE
                || pipeline.task().answersWithNumbers()) {
            throw new WisardException(
                    name + ": the playground needs a model that classifies images; for any other, use wisard serve");
        }
        Shape shape = inputs.field(0).shape();
        Map<String, Picture> pictures = Pictures.ofClasses(pipeline, MOST_PICTURES);
        List<Map<String, String>> gallery = pictures.entrySet().stream()
                .map(picture -> Map.of("label", picture.getKey(), "src", Pictures.url(picture.getValue())))
                .toList();
        return Map.of(
                "name", name,
                "width", shape.width(),
                "height", shape.height(),
                "channels", shape.channels(),
                "labels", pipeline.classifier().labels(),
                "lightInk", hasDarkGround(pictures.values()),
                "pictures", gallery);
    }

    /** Whether the edges of the classes' images are darker than their middles. With no images to go by, they are. */
    private static boolean hasDarkGround(Collection<Picture> pictures) {
        IntSummaryStatistics edges = new IntSummaryStatistics();
        IntSummaryStatistics middles = new IntSummaryStatistics();
        for (Picture picture : pictures) {
            for (int y = 0; y < picture.height(); y++) {
                for (int x = 0; x < picture.width(); x++) {
                    boolean edge = x == 0 || y == 0 || x == picture.width() - 1 || y == picture.height() - 1;
                    (edge ? edges : middles).accept(picture.argb(x, y) & 0xFF);
                }
            }
        }
        return edges.getAverage() <= middles.getAverage();
    }
}
