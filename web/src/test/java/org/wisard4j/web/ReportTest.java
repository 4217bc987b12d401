package org.wisard4j.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Table;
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
        browser.expect("#metrics > :first-child dd", "83.3%");
        browser.expect("#confusion tbody :is(th, td)", MARKUP, "2", "·", "sky", "1", "3");
        browser.expect("#classes tbody tr:first-child > *", MARKUP, "66.7%", "100.0%", "80.0%", "2", "0.875", "0.6667");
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
        assertThat(browser.findAll("#importance img")).hasSize(1);
    }

    @Test
    void manyClassesAreCutToTheWorst() throws IOException {
        String[] names =
                IntStream.range(0, 600).mapToObj(row -> "class " + row / 2).toArray(String[]::new);
        Pipeline pipeline =
                Samples.train(coloured(names, names), Samples.options().tupleSize(64));
        String[] labels = names.clone();
        labels[599] = "unseen";
        open("report-many", pipeline, coloured(names, labels));
        assertThat(browser.texts("#confusion tbody th")).hasSize(30).contains("unseen", "class 299");
    }

    @Test
    void clustersShowTheirSizes() throws IOException {
        Table fruit = Samples.fruit(1, 90);
        open(
                "report-clusters",
                Samples.train(fruit, Samples.options().task(Task.CLUSTER).label("kind")),
                fruit);
        assertThat(browser.texts("#clusters b").stream()
                        .mapToInt(Integer::parseInt)
                        .sum())
                .isEqualTo(90);
    }

    @Test
    void aModelAloneHasNoMetrics() throws IOException {
        open("report-alone", Report.of(Samples.train(Samples.fruit(1, 90)), MARKUP));
        assertThat(browser.texts("h2"))
                .isEqualTo(List.of("Column importance", "Mental images", "RAM saturation", "Settings"));
    }
}
