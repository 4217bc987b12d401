package org.wisard4j.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.WebElement;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;
import org.wisard4j.web.report.Report;

class ReportTest {
    private static final String MARKUP = Samples.MARKUP + "'%s";

    @RegisterExtension
    final Browser browser = new Browser();

    @TempDir
    Path folder;

    private void open(String view, Pipeline pipeline, Table rows) throws IOException {
        open(view, Report.of(pipeline, MARKUP, rows, pipeline.layout().labelIn(rows)));
    }

    private void open(String view, String page) throws IOException {
        browser.driver.get(
                Files.writeString(folder.resolve("report.html"), page).toUri().toString());
        browser.expect("h1", MARKUP);
        assertThat(browser.findAll("script, [onerror], [src]:not([src^='data:']), [href]:not([href^='data:'])"))
                .isEmpty();
        assertThat(browser.driver.executeScript("return [...document.images].every(i => i.naturalWidth > 0)"))
                .isEqualTo(true);
        browser.checkLayout(view);
        browser.checkPrint();
    }

    /** Rows whose class is told by the column with the awkward name alone. */
    private static Table coloured(String[] colours, String... labels) {
        double[] same = new double[labels.length];
        return Table.builder()
                .numbers("constant", same)
                .categories(MARKUP, colours)
                .categories("label", labels)
                .build();
    }

    @Test
    void aClassifierShowsItsConfusionAndErrors() throws IOException {
        String[] colours = {MARKUP, MARKUP, MARKUP, "blue", "blue", "blue"};
        Pipeline pipeline = Samples.train(coloured(colours, MARKUP, MARKUP, MARKUP, "sky", "sky", "sky"));
        open("report-classes", pipeline, coloured(colours, MARKUP, "sky", MARKUP, "sky", "sky", "sky"));
        browser.expect("#metrics > :first-child .figure", "83.3%");
        browser.expect(
                "#summary",
                "This model predicts label, one of 2 classes, from 2 columns. It is right on 83.3% of the rows."
                        + " Always answering “sky”, their commonest class, would be right on 66.7%.");
        assertThat(browser.texts("#metrics .hint"))
                .hasSameSizeAs(browser.texts("#metrics dt"))
                .doesNotContain("");
        browser.expect(".warning");
        browser.expect("#confusion tbody :is(bdi, td)", MARKUP, "2", "·", "sky", "1", "3");
        browser.expect(
                "#classes tbody tr:first-child > *", MARKUP, "66.7%", "100.0%", "80.0%", "2", "0.8750", "0.6667");
        browser.expect("#errors tbody tr > :not(:nth-child(4))", "row 2", "sky", MARKUP, "0", MARKUP);
        browser.expect("#importance li:first-child .name", MARKUP);
        browser.expect("#mental-images figcaption", MARKUP, "sky");
        browser.expect("#saturation tbody td:nth-child(2)", "1", "1");
        browser.expect("#saturation tbody td:nth-child(3)", "0.4%", "0.4%");
        assertThat(browser.texts("#settings :is(dt, dd)")).containsSequence("tuple size", "8");
    }

    @Test
    void aRegressorShowsAPlotOfASample() throws IOException {
        double[] x = IntStream.range(0, 3000).mapToDouble(row -> row / 3.0).toArray();
        Pipeline pipeline =
                Samples.train(Table.builder().numbers("x", x).numbers("y", x).build());
        double[] y = x.clone();
        y[40] = 5000;
        y[7] = -2000;
        open(
                "report-numbers",
                pipeline,
                Table.builder().numbers("x", x).numbers("y", y).build());
        browser.expect("#metrics dt", "RMSE", "MAE", "R²", "rows");
        assertThat(browser.texts("#scatter circle")).hasSize(2000);
        assertThat(browser.texts("#errors tbody th")).hasSize(12).startsWith("row 41", "row 8");
    }

    @Test
    void imagesAreShownAsImages() throws IOException {
        Table bars = Samples.bars(255, 0);
        String[] labels = new String[bars.rows()];
        Arrays.fill(labels, "upright");
        Table mislabelled = Table.builder()
                .images("image", (ImageColumn) bars.column(0))
                .categories("label", labels)
                .build();
        open("report-images", Samples.train(bars), mislabelled);
        assertThat(browser.findAll("#errors img")).hasSize(12);
        browser.expect("#summary .wrong", "By this measure the model is no better than that guess.");
        assertThat(browser.findAll("#pixels img")).hasSize(1);
    }

    /** A model that answers with the colour that it is given, tested on rows with these colours and labels. */
    private void openEcho(String view, List<String> classes, List<String> answers, List<String> labels)
            throws IOException {
        String[] twice = Stream.concat(classes.stream(), classes.stream()).toArray(String[]::new);
        open(
                view,
                Samples.train(coloured(twice, twice), Samples.options().tupleSize(64)),
                coloured(answers.toArray(String[]::new), labels.toArray(String[]::new)));
    }

    @Test
    void manyClassesLoseNoMistake() throws IOException {
        List<String> classes =
                IntStream.range(0, 60).mapToObj(Integer::toString).toList();
        List<String> answers = new ArrayList<>();
        List<String> labels = new ArrayList<>();
        for (int label = 0; label < 60; label++) {
            // The first 30 are rare, so they have the lowest F1, and each is taken for one of the other 30.
            int right = label < 30 ? 1 : 20;
            int wrong = label == 7 ? 3 : label < 30 || label == 59 ? 1 : 0;
            labels.addAll(Collections.nCopies(right + wrong, classes.get(label)));
            answers.addAll(Collections.nCopies(right, classes.get(label)));
            answers.addAll(Collections.nCopies(wrong, classes.get(label < 30 ? label + 30 : 58)));
        }
        openEcho("report-many", classes, answers, labels);
        assertThat(browser.texts("#confusion tbody bdi")).isEqualTo(classes.subList(0, 30));
        assertThat(browser.texts("#confusion td[style*=bad]").stream()
                        .mapToInt(Integer::parseInt)
                        .sum())
                .isEqualTo(33);
        browser.expect("#confusion tbody tr:nth-child(8) td:last-child", "3");
        WebElement scroller = browser.find("#confusion .scroll");
        assertThat(scroller.getDomProperty("scrollWidth")).isEqualTo(scroller.getDomProperty("clientWidth"));
        browser.expect("#pairs tbody tr:first-child > *", "7", "37", "3", "75.0%");
        browser.expect("#pairs .hint", "These make up 14 of the 33 mistakes.");
    }

    @Test
    void longNamesAreShownWholeAndUnseenOnesAreWarnedOf() throws IOException {
        String stem = "customer_support_request_about_the_monthly_invoice_of_department_";
        List<String> classes = List.of(stem + 9, stem + 10);
        openEcho("report-long", classes, classes, List.of(stem + 9, "new"));
        browser.expect("#confusion tbody bdi", stem + 9, stem + 10, "new");
        browser.expect("#confusion thead th", "1", "2", "3");
        browser.expect(".warning", "Labels that the model never saw in training count as wrong, in 1 of 2 rows: new.");
        assertThat(
                        browser.driver.executeScript(
                                "return [...document.querySelectorAll('th, bdi')].some(e => e.scrollWidth > e.clientWidth + 1)"))
                .isEqualTo(false);
    }

    @Test
    void otherScriptsKeepTheirDirection() throws IOException {
        List<String> classes = List.of("אדום", "ירוק", "東京都の天気予報", "大阪府の天気予報");
        openEcho("report-scripts", classes, classes, classes);
        WebElement heading = browser.find("#confusion thead th:last-child span");
        assertThat(heading.getCssValue("writing-mode")).isEqualTo("vertical-rl");
        assertThat(heading.getCssValue("rotate")).isEqualTo("none");
        assertThat(browser.texts("#settings dd"))
                .anyMatch(text -> text.contains((char) 0x2068 + "אדום" + (char) 0x2069));

        openEcho("report-scripts-unseen", List.of("a", "b"), List.of("a", "b"), classes.subList(0, 2));
        List<WebElement> names = browser.findAll(".warning bdi");
        assertThat(names.get(0).getLocation().x).isLessThan(names.get(1).getLocation().x);
    }

    @Test
    void smallErrorsInLargeNumbersAreNotRoundedAway() throws IOException {
        double[] x = IntStream.range(0, 200).asDoubleStream().toArray();
        Table rows = Table.builder()
                .numbers("x", x)
                .numbers("y", DoubleStream.of(x).map(at -> 1e6 + at / 1000).toArray())
                .build();
        open("report-fine", Samples.train(rows), rows);
        List<String> cells = browser.texts("#errors tbody tr:first-child td");
        double error = Double.parseDouble(cells.get(2));
        assertThat(Double.parseDouble(cells.get(1)) - Double.parseDouble(cells.get(0)))
                .isCloseTo(error, withinPercentage(10));
        assertThat(browser.texts("#summary").get(0))
                .contains("predicts y, a number,", "the rows’ mean, would give 0.05773");
    }

    @Test
    void clustersShowTheirSizesAndClasses() throws IOException {
        Table fruit = Samples.fruit(1, 90);
        Pipeline pipeline =
                Samples.train(fruit, Samples.options().task(Task.CLUSTER).label("kind"));
        Table melons = fruit.selectRows(new int[] {0, 0, 0, 0});
        open(
                "report-clusters",
                pipeline,
                new Table(melons.schema(), List.of(melons.column(0), melons.column(1), new TextColumn(new String[] {
                    "a", "b", "b", "b"
                }))));
        browser.expect("#clusters b", "4");
        browser.expect("#clusters .mixture span", "75.0% b", "25.0% a");
    }

    @Test
    void aModelAloneHasNoMetrics() throws IOException {
        open("report-alone", Report.of(Samples.train(Samples.fruit(1, 90)), MARKUP));
        assertThat(browser.texts("h2"))
                .isEqualTo(List.of("Column importance", "Mental images", "RAM saturation", "Settings"));
    }
}
