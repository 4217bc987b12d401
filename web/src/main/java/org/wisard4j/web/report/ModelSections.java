package org.wisard4j.web.report;

import java.text.Bidi;
import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.wisard4j.encode.PixelEncoder;
import org.wisard4j.io.output.FactText;
import org.wisard4j.model.Saturable;
import org.wisard4j.model.Saturation;
import org.wisard4j.picture.Picture;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.text.LabelOrder;
import org.wisard4j.web.Pictures;

/** The parts of a report that need no data. One that a model cannot give is left out. */
final class ModelSections {
    /** The limits of each section. Higher ones show more of a large model, in a longer and heavier page. */
    private static final int MOST_FILLS = 12;

    private static final int MOST_PICTURES = 100;

    private static final char FIRST_STRONG_ISOLATE = 0x2068;
    private static final char POP_ISOLATE = 0x2069;

    private ModelSections() {}

    static Html mentalImages(Pipeline pipeline) {
        Map<String, Picture> pictures = Pictures.ofClasses(pipeline, MOST_PICTURES);
        if (pictures.isEmpty()) {
            return Html.NONE;
        }
        boolean images = pipeline.encoder() instanceof PixelEncoder;
        int all = pipeline.classifier().labels().size();
        return Html.section(
                "mental-images",
                "Mental images",
                "What the model has learned of each class, read back out of its RAMs."
                        + (images ? "" : " Columns come in order from the top, brighter where more rows had a bit set.")
                        + (all > MOST_PICTURES ? " These are the first " + MOST_PICTURES + " classes." : ""),
                Html.of(
                        "<div class='pictures%s'>%s</div>",
                        images ? "" : " bits",
                        pictures.entrySet().stream()
                                .sorted(Map.Entry.comparingByKey(LabelOrder.NATURAL))
                                .map(picture -> Html.of(
                                        "<figure><img alt='' src='%s'><figcaption>%s</figcaption></figure>\n",
                                        Pictures.url(picture.getValue()), Html.name(picture.getKey())))));
    }

    private record Fill(String label, DoubleSummaryStatistics shares, double used) {
        static Fill of(Saturation saturation, String label) {
            return new Fill(
                    label,
                    IntStream.range(0, saturation.rams())
                            .mapToDouble(saturation::share)
                            .summaryStatistics(),
                    IntStream.range(0, saturation.rams())
                            .map(saturation::used)
                            .average()
                            .orElse(0));
        }
    }

    static Html saturation(Pipeline pipeline) {
        List<Saturation> all = pipeline.model() instanceof Saturable model ? model.saturation() : List.of();
        if (all.isEmpty()) {
            return Html.NONE;
        }
        List<Fill> fullest = IntStream.range(0, all.size())
                .mapToObj(index -> Fill.of(all.get(index), nameOf(all, index)))
                .sorted(Comparator.comparingDouble(fill -> -fill.shares.getAverage()))
                .limit(MOST_FILLS)
                .toList();
        return Html.section(
                "saturation",
                "RAM saturation",
                "How many of a RAM’s cells are in use, on average. A full RAM knows every row, so only the values in its"
                        + " cells tell rows apart; a longer tuple empties it."
                        + (all.size() > MOST_FILLS
                                ? " These are the " + MOST_FILLS + " fullest of " + Figures.whole(all.size())
                                        + " discriminators."
                                : ""),
                Html.table(
                        "figures",
                        Html.of("<td></td><th>Cells</th><th>Share</th><th>Fullest RAM</th>"),
                        fullest.stream()
                                .map(fill -> Html.of(
                                        "<th scope='row'>%s</th><td>%,.0f</td><td>%s</td><td>%s</td>",
                                        Html.name(fill.label),
                                        fill.used,
                                        Figures.share(fill.shares.getAverage()),
                                        Figures.share(fill.shares.getMax())))));
    }

    private static String nameOf(List<Saturation> all, int index) {
        String label = all.get(index).label();
        return !label.isEmpty() ? label : all.size() == 1 ? "All RAMs" : "No. " + (index + 1);
    }

    static Html settings(Pipeline pipeline) {
        return Html.section(
                "settings",
                "Settings",
                "The model’s recipe and size.",
                Html.of(
                        "<dl>%s</dl>",
                        pipeline.describe().entrySet().stream()
                                .map(fact -> Html.of(
                                        "<dt>%s</dt><dd>%s</dd>\n", Figures.title(fact.getKey()), show(fact)))));
    }

    /** A seed is for copying, so it gets no commas. */
    private static String show(Map.Entry<String, Object> fact) {
        Object value = fact.getValue();
        return (value instanceof Integer || value instanceof Long)
                        && !fact.getKey().equals("seed")
                ? Figures.whole(((Number) value).longValue())
                : FactText.show(readable(value, fact.getKey().equals("classes")));
    }

    /** A fact whose right-to-left words are set apart, as {@link Html#name} does where there is markup. */
    private static Object readable(Object fact, boolean byLabel) {
        if (fact instanceof Map<?, ?> map) {
            Stream<? extends Map.Entry<?, ?>> entries = map.entrySet().stream();
            Map<Object, Object> copy = new LinkedHashMap<>();
            (byLabel
                            ? entries.sorted(
                                    Comparator.comparing(entry -> entry.getKey().toString(), LabelOrder.NATURAL))
                            : entries)
                    .forEachOrdered(
                            entry -> copy.put(readable(entry.getKey(), false), readable(entry.getValue(), false)));
            return copy;
        }
        if (fact instanceof Collection<?> items) {
            return items.stream().map(item -> readable(item, false)).toList();
        }
        return fact instanceof String text && Bidi.requiresBidi(text.toCharArray(), 0, text.length())
                ? FIRST_STRONG_ISOLATE + text + POP_ISOLATE
                : fact;
    }
}
