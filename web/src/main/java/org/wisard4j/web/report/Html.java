package org.wisard4j.web.report;

import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Markup. Text gets into it only through {@link #of}, which escapes it. */
record Html(String markup) {
    static final Html NONE = new Html("");

    /** Fills a format. A number stays one, markup or a stream of it goes in as it is, and anything else is text. */
    @SuppressWarnings("AnnotateFormatMethod")
    static Html of(String format, Object... values) {
        return new Html(String.format(
                Locale.ROOT,
                format,
                Stream.of(values)
                        .map(value -> value instanceof Number ? value : render(value))
                        .toArray()));
    }

    /** A titled card across the page. */
    static Html section(String id, String title, String hint, Object content) {
        return of(
                "<section id='%s' class='card'><h2>%s</h2><p class='hint'>%s</p>\n%s</section>\n",
                id, title, hint, content);
    }

    /** A table that scrolls sideways by itself where the page is too narrow. */
    static Html table(String kind, Object heads, Stream<Html> rows) {
        return of(
                "<div class='scroll' tabindex='0'><table class='%s'><thead><tr>%s</tr></thead><tbody>%s</tbody></table></div>",
                kind, heads, rows.map(row -> of("<tr>%s</tr>\n", row)));
    }

    /** A user's word, which keeps its own direction of writing and leaves its neighbours' order alone. */
    static Html name(String text) {
        return of("<bdi>%s</bdi>", text);
    }

    /** A name, a bar that is {@code length} of the way full, a figure, and anything to go below them. */
    static Html bar(String name, double length, String figure, Html below) {
        return of(
                "<li><bdi class='name'>%s</bdi><span class='bar'><span style='width:%.1f%%'></span></span><b>%s</b>%s</li>\n",
                name, 100 * length, figure, below);
    }

    private static String render(Object value) {
        if (value instanceof Stream<?> parts) {
            return parts.map(Html::render).collect(Collectors.joining());
        }
        return value instanceof Html html
                ? html.markup
                : value.toString()
                        .replace("&", "&amp;")
                        .replace("<", "&lt;")
                        .replace(">", "&gt;")
                        .replace("\"", "&quot;")
                        .replace("'", "&#39;");
    }
}
