package org.wisard4j.web.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.wisard4j.evaluate.ClassificationMetrics;
import org.wisard4j.evaluate.ClassificationMetrics.ClassScore;
import org.wisard4j.table.text.LabelOrder;

/** Which classes are taken for which. Classes for which the matrix has no room share its last line and column. */
final class Confusion {
    private static final int MOST_PAIRS = 12;

    /** Up to this many classes, the matrix shows the pairs at a glance. */
    private static final int FEW_CLASSES = 5;

    /** In letters: the room for all upright headings together, and for one that is turned. More makes a larger table. */
    private static final int UPRIGHT_ROOM = 40;

    private static final int TURNED_ROOM = 18;

    /** From here on, letters are those of East Asian scripts, which are twice as wide. */
    private static final int FIRST_WIDE_LETTER = 0x2E80;

    private final int classes;
    private final List<ClassScore> shown;
    private final List<Pair> pairs = new ArrayList<>();

    /** By true class and then by answer, each as its place among those shown, with one more place for the others. */
    private final long[][] counts;

    private long rightAmongOthers;

    private record Pair(ClassScore actual, String answer, long rows) {}

    Confusion(ClassificationMetrics metrics) {
        List<ClassScore> all = metrics.classes();
        this.classes = all.size();
        this.shown = ClassSections.worstFirst(all)
                .sorted(Comparator.comparing(ClassScore::label, LabelOrder.NATURAL))
                .toList();
        int side = shown.size() + (shown.size() < classes ? 1 : 0);
        this.counts = new long[side][side];
        List<String> labels = shown.stream().map(ClassScore::label).toList();
        for (ClassScore actual : all) {
            for (ClassScore answer : all) {
                long rows = metrics.confusion(actual.label(), answer.label());
                if (rows > 0) {
                    add(new Pair(actual, answer.label(), rows), labels);
                }
            }
        }
    }

    private void add(Pair pair, List<String> labels) {
        boolean right = pair.answer.equals(pair.actual.label());
        if (right && !labels.contains(pair.answer)) {
            rightAmongOthers += pair.rows;
        } else {
            counts[placeOf(pair.actual.label(), labels)][placeOf(pair.answer, labels)] += pair.rows;
        }
        if (!right) {
            pairs.add(pair);
        }
    }

    private static int placeOf(String label, List<String> labels) {
        return labels.contains(label) ? labels.indexOf(label) : labels.size();
    }

    Html matrix() {
        int widest =
                shown.stream().mapToInt(score -> width(score.label())).max().orElse(0);
        boolean upright = widest <= Math.max(2, UPRIGHT_ROOM / counts.length);
        boolean numbered = !upright && widest > TURNED_ROOM;
        String hint = "A line for each true class, and a column for each answer"
                + (numbered ? ", numbered as the lines are" : "") + ". Right answers are blue, and mistakes are red.";
        if (shown.size() < classes) {
            hint += " These are the " + shown.size() + " of " + Figures.whole(classes) + " classes with the lowest F1."
                    + " “Other” has the mistakes that involve the rest, and leaves out their "
                    + Figures.count(rightAmongOthers, "right answer") + ".";
        }
        Html heads = Html.of(
                "<td></td>%s",
                places().mapToObj(place -> Html.of(
                        "<th scope='col'><span>%s</span></th>",
                        numbered && place < shown.size() ? place + 1 : name(place))));
        Stream<Html> lines = places().mapToObj(line -> Html.of(
                "<th scope='row'><span>%s%s</span></th>%s",
                name(line),
                numbered && line < shown.size() ? Html.of("<small>%d</small>", line + 1) : Html.NONE,
                places().mapToObj(column -> cell(line, column))));
        String kind = "matrix" + (counts.length > 12 ? " dense" : "") + (upright || numbered ? "" : " turned");
        return Html.section(
                "confusion",
                "Confusion matrix",
                hint,
                Html.of("<div style='--letters:%d'>%s</div>", lettersAcross(), Html.table(kind, heads, lines)));
    }

    /** About how many letters the cells of a line take, by which a printed matrix is scaled to the paper. */
    private int lettersAcross() {
        return places().map(column -> places().map(line ->
                                Math.max(2, Figures.whole(counts[line][column]).length()) + 1)
                        .max()
                        .orElse(0))
                .sum();
    }

    private static int width(String label) {
        return label.codePoints()
                .map(letter -> letter < FIRST_WIDE_LETTER ? 1 : 2)
                .sum();
    }

    private IntStream places() {
        return IntStream.range(0, counts.length);
    }

    private Html name(int place) {
        return place < shown.size() ? Html.name(shown.get(place).label()) : Html.of("<i>other</i>");
    }

    private Html cell(int line, int column) {
        long rows = counts[line][column];
        if (rows == 0) {
            return Html.of("<td class='zero'>·</td>");
        }
        boolean others = line == shown.size();
        long all = LongStream.of(counts[line]).sum() + (others ? rightAmongOthers : 0);
        // The root keeps a rare mistake visible beside the diagonal.
        double strength = 10 + 35 * Math.sqrt((double) rows / all);
        return Html.of(
                "<td style='background:color-mix(in srgb, var(--%s) %.0f%%, transparent)'>%,d</td>",
                line == column && !others ? "accent" : "bad", strength, rows);
    }

    Html pairs() {
        if (classes <= FEW_CLASSES || pairs.isEmpty()) {
            return Html.NONE;
        }
        List<Pair> commonest = pairs.stream()
                .sorted(Comparator.comparingLong(Pair::rows)
                        .reversed()
                        .thenComparing(pair -> pair.actual.label(), LabelOrder.NATURAL))
                .limit(MOST_PAIRS)
                .toList();
        return Html.section(
                "pairs",
                "Most confused pairs",
                "These make up " + Figures.whole(rowsOf(commonest)) + " of the "
                        + Figures.count(rowsOf(pairs), "mistake") + ".",
                Html.table(
                        "figures",
                        Html.of("<th>True class</th><th class='words'>Taken for</th><th>Rows</th><th>Of its rows</th>"),
                        commonest.stream()
                                .map(pair -> Html.of(
                                        "<th scope='row'>%s</th><td class='words'>%s</td><td>%,d</td><td>%s</td>",
                                        Html.name(pair.actual.label()),
                                        Html.name(pair.answer),
                                        pair.rows,
                                        Figures.percent((double) pair.rows / pair.actual.support())))));
    }

    private static long rowsOf(List<Pair> pairs) {
        return pairs.stream().mapToLong(Pair::rows).sum();
    }
}
