package org.wisard4j.web.report;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import org.wisard4j.explain.Explanation;
import org.wisard4j.explain.Explanation.Weight;
import org.wisard4j.explain.Explanations;
import org.wisard4j.explain.Importance;
import org.wisard4j.model.Explainable;
import org.wisard4j.picture.Picture;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Shape;
import org.wisard4j.web.Pictures;

/** Which columns and pixels the answers depend on. */
final class ImportanceSections {
    /** More show more of a wide table, in a longer page. */
    private static final int MOST_BARS = 20;

    private ImportanceSections() {}

    static Html measured(Pipeline pipeline, Importance importance) {
        boolean numbers = pipeline.task().answersWithNumbers();
        String effect = importance.labelled()
                ? (numbers ? "How much the RMSE grows" : "How many points of accuracy are lost")
                : (numbers ? "How far the predictions typically move" : "How many of the answers change");
        return columns(
                pipeline,
                effect + " when a column’s values are shuffled among " + Figures.count(importance.rows(), "row")
                        + ". Columns that repeat each other can all score low.",
                importance.columns(),
                numbers ? added -> Figures.rounded(added, 3) : Figures::percent);
    }

    static Html estimated(Pipeline pipeline) {
        return pipeline.model() instanceof Explainable && pipeline.encoder().columns() > 1
                ? columns(
                        pipeline,
                        "Each column’s share of what sways the answers, estimated from the model alone. Columns that"
                                + " matter only together get too little; a report with rows measures it.",
                        Explanations.of(pipeline).overall().columns(),
                        Figures::percent)
                : Html.NONE;
    }

    /** A weight below 0 is chance, and is shown as 0. */
    private static Html columns(Pipeline pipeline, String hint, List<Weight> columns, DoubleFunction<String> figure) {
        double heaviest = Math.max(Double.MIN_NORMAL, columns.get(0).weight());
        int all = pipeline.encoder().columns();
        return Html.section(
                "importance",
                "Column importance",
                hint + (all > MOST_BARS ? " These are the first " + MOST_BARS + " of " + Figures.whole(all) + "." : ""),
                Html.of(
                        "<ul class='bars'>%s</ul>",
                        columns.stream().limit(MOST_BARS).map(column -> {
                            double weight = Math.max(0, column.weight());
                            return Html.bar(column.name(), weight / heaviest, figure.apply(weight), Html.NONE);
                        })));
    }

    static Html pixels(Pipeline pipeline) {
        boolean hasImages =
                pipeline.layout().inputs().fields().stream().anyMatch(field -> field.type() == ColumnType.IMAGE);
        List<Explanation.Pixels> images = hasImages && pipeline.model() instanceof Explainable
                ? Explanations.of(pipeline).overall().images()
                : List.of();
        return images.isEmpty()
                ? Html.NONE
                : Html.section(
                        "pixels",
                        "Pixel importance",
                        "The brighter a pixel, the more the model relies on it.",
                        images.stream().map(ImportanceSections::pixelMap));
    }

    private static Html pixelMap(Explanation.Pixels pixels) {
        double heaviest = DoubleStream.of(pixels.weights()).max().orElse(0);
        byte[] greys = new byte[pixels.weights().length];
        for (int pixel = 0; pixel < greys.length; pixel++) {
            greys[pixel] = (byte) Math.round(255 * pixels.weights()[pixel] / heaviest);
        }
        Picture picture = Picture.of(new ImageColumn(new Shape(pixels.height(), pixels.width(), 1), greys), 0);
        return Html.of("<img class='map' alt='The pixels of %s' src='%s'>", pixels.column(), Pictures.url(picture));
    }
}
