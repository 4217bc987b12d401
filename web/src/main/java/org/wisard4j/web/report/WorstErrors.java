package org.wisard4j.web.report;

import java.io.File;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.model.Ranking;
import org.wisard4j.model.Task;
import org.wisard4j.picture.Picture;
import org.wisard4j.pipeline.Batch;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Schema;
import org.wisard4j.table.SeriesColumn;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.TextColumn;
import org.wisard4j.web.Pictures;

/** The rows that a model gets most wrong, or that a detector finds strangest, with their values. */
final class WorstErrors implements Evaluation.Observer {
    /** The limits of the table of worst errors. Higher ones show more, and make it harder to take in. */
    private static final int MOST_ROWS = 12;

    private static final int MOST_COLUMNS = 24;
    private static final int LONGEST_TEXT = 200;

    /** With more columns, a printed row is a paragraph of names and values, since paper does not scroll. */
    private static final int COLUMNS_ON_PAPER = 4;

    private final Pipeline pipeline;
    private final Scatter scatter;
    private final TableSource source;
    private final Schema inputs;

    /** Worst first; among equals, as in the source. */
    private final List<Miss> worst = new ArrayList<>();

    private record Miss(double size, Table row, String actual, String answer, String figure) {}

    /** A regressor's rows go on to {@code scatter}. */
    WorstErrors(Pipeline pipeline, TableSource source, Scatter scatter) {
        this.pipeline = pipeline;
        this.scatter = scatter;
        this.source = source;
        this.inputs = pipeline.layout().inputs();
    }

    @Override
    public void ranked(Batch batch, List<String> actual, List<Ranking> rankings) {
        for (int row = 0; row < rankings.size(); row++) {
            String answer = rankings.get(row).label();
            if (!answer.equals(actual.get(row))) {
                double sureness = pipeline.calibration().probability(rankings.get(row));
                if (hasRoomFor(sureness)) {
                    add(new Miss(sureness, rowOf(batch, row), actual.get(row), answer, Figures.percent(sureness)));
                }
            }
        }
    }

    @Override
    public void predicted(Batch batch, double[] predicted) {
        double[] actual = batch.targets();
        for (int row = 0; row < predicted.length; row++) {
            double error = predicted[row] - actual[row];
            scatter.add(actual[row], predicted[row]);
            if (error != 0 && hasRoomFor(Math.abs(error))) {
                add(new Miss(
                        Math.abs(error),
                        rowOf(batch, row),
                        Figures.toShow(actual[row], error),
                        Figures.toShow(predicted[row], error),
                        (error > 0 ? "+" : "") + Figures.rounded(error)));
            }
        }
    }

    @Override
    public void scored(Batch batch, double[] scores) {
        List<String> labels = batch.labels();
        for (int row = 0; row < scores.length; row++) {
            if (hasRoomFor(scores[row])) {
                String answer = pipeline.detector().answerFor(scores[row]);
                add(new Miss(scores[row], rowOf(batch, row), labels.get(row), answer, Figures.rounded(scores[row])));
            }
        }
    }

    Html section() {
        if (pipeline.task() == Task.DETECT) {
            return section("Strangest rows", "The rows with the highest anomaly scores.", "Score");
        }
        return pipeline.task().answersWithNumbers()
                ? section("Worst errors", "The predictions that are furthest from the truth.", "Error")
                : section(
                        "Worst errors",
                        "The wrong answers that the model was surest of. Some may be wrong labels.",
                        "Probability");
    }

    /** A report may be passed on, and the folders on its author's machine are no part of it. */
    static String withoutFolder(String text, TableSource source) {
        String name = source.name();
        int folder = name.lastIndexOf(File.separatorChar, name.length() - 2) + 1;
        return text.startsWith(name) ? text.substring(folder) : text;
    }

    private static Table rowOf(Batch batch, int row) {
        return batch.values().selectRows(new int[] {row});
    }

    private boolean hasRoomFor(double size) {
        return worst.size() < MOST_ROWS || size > worst.get(MOST_ROWS - 1).size;
    }

    private void add(Miss miss) {
        worst.add(miss);
        worst.sort(Comparator.comparingDouble(Miss::size).reversed());
        worst.subList(Math.min(MOST_ROWS, worst.size()), worst.size()).clear();
    }

    private Html section(String title, String hint, String figure) {
        if (worst.isEmpty()) {
            return Html.section("errors", title, "There are none: every answer is right.", Html.NONE);
        }
        if (inputs.size() == 1 && inputs.field(0).type() == ColumnType.IMAGE) {
            Stream<Html> figures = worst.stream()
                    .map(miss -> Html.of(
                            "<figure>%s<figcaption><b class='wrong'>%s</b>%s <b>%s</b><br>%s<br>%s</figcaption></figure>\n",
                            value(miss.row, 0),
                            Html.name(miss.answer),
                            pipeline.task() == Task.DETECT ? "" : ", not",
                            Html.name(miss.actual),
                            miss.figure,
                            Html.name(place(miss.row))));
            return Html.section("errors", title, hint, Html.of("<div class='pictures'>%s</div>", figures));
        }
        Html heads = Html.of(
                "<th>Row</th><th>Actual</th><th>Predicted</th><th>%s</th>%s",
                figure,
                columns()
                        .mapToObj(column -> Html.of(
                                "<th class='input'>%s</th>",
                                Html.name(inputs.field(column).name()))));
        Stream<Html> rows = worst.stream()
                .map(miss -> Html.of(
                        "<th scope='row'>%s</th><td data-name='Actual'><b>%s</b></td>"
                                + "<td data-name='Predicted' class='wrong'>%s</td><td data-name='%s'>%s</td>%s",
                        Html.name(place(miss.row)),
                        Html.name(miss.actual),
                        Html.name(miss.answer),
                        figure,
                        miss.figure,
                        columns()
                                .mapToObj(column -> Html.of(
                                        "<td data-name='%s' class='input'>%s</td>",
                                        inputs.field(column).name(), value(miss.row, column)))));
        return Html.section(
                "errors",
                title,
                hint + (inputs.size() > MOST_COLUMNS ? " The first " + MOST_COLUMNS + " columns are shown." : ""),
                Html.table(inputs.size() > COLUMNS_ON_PAPER ? "rows wide" : "rows", heads, rows));
    }

    private String place(Table row) {
        String place = row.place(0);
        String file = source.name() + ", ";
        return place.startsWith(file) ? place.substring(file.length()) : withoutFolder(place, source);
    }

    private IntStream columns() {
        return IntStream.range(0, Math.min(MOST_COLUMNS, inputs.size()));
    }

    private Object value(Table row, int position) {
        Column column = row.column(position);
        if (column.isMissing(0)) {
            return Html.of("<i>missing</i>");
        }
        return switch (inputs.field(position).type()) {
            case NUMBER -> Figures.rounded(number(column), 7);
            case BOOLEAN -> number(column) != 0 ? "yes" : "no";
            case TIME ->
                Instant.ofEpochMilli((long) (1000 * number(column)))
                        .toString()
                        .replaceFirst("(T00:00:00)?Z", "")
                        .replace('T', ' ');
            case CATEGORY, TEXT, ID -> Html.of("<bdi class='text'>%s</bdi>", shortened(((TextColumn) column).get(0)));
            case IMAGE -> Html.of("<img alt='' src='%s'>", Pictures.url(Picture.of((ImageColumn) column, 0)));
            case SERIES -> Figures.whole(((SeriesColumn) column).get(0)[0].length) + " steps";
        };
    }

    private static double number(Column column) {
        return ((NumberColumn) column).values()[0];
    }

    private static String shortened(String text) {
        return text.codePointCount(0, text.length()) <= LONGEST_TEXT
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST_TEXT)) + "…";
    }
}
