package org.wisard4j.train.data;

import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.OneHot;
import org.wisard4j.evaluate.split.Folds;
import org.wisard4j.evaluate.split.Splitter;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.model.Model;
import org.wisard4j.model.OnlineModel;
import org.wisard4j.model.Targets;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.LabelledRows;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

/**
 * The sampled training rows on which settings are chosen.
 *
 * @param inputs the encoder's columns
 * @param answers one column: the labels or targets of those rows, or for clustering a column to ignore
 * @param allRows how many rows the model will learn, of which these are a sample. Repeats that were left out of the
 *     sample do not count.
 * @param splitter knows which of the rows give each other's answer away
 */
public record Examples(Table inputs, Table answers, long allRows, Splitter splitter) {
    /** Fewer rows have none to spare for {@link #reserve}, and are quick to search again for each fold. */
    private static final int FEWEST_ROWS_FOR_A_RESERVE = 2001;

    /** A larger reserve would give a narrower margin, but leave the search fewer rows. */
    private static final int FEWEST_RESERVED = 500;

    private static final int MOST_PARTS_FOR_A_RESERVE = 8;

    /** Rows that are taken to be independent. */
    public Examples(Table inputs, Table answers, long allRows) {
        this(inputs, answers, allRows, Splitter.independent(answers.column(0)));
    }

    /** From rows in their source's order, whose last column has the answers. Repeats and runs are looked for. */
    public static Examples of(Table rows, long rowsInSource) {
        int last = rows.schema().size() - 1;
        Table inputs = rows.selectColumns(IntStream.range(0, last).toArray());
        Table answers = rows.selectColumns(last);
        return new Examples(
                inputs, answers, rowsInSource, Splitter.of(inputs, answers, (double) rows.rows() / rowsInSource));
    }

    /** The same without the rows that have no answer, of which the source is taken to have the same share. */
    public static Examples ofLabelled(String source, Table rows, long rowsInSource) {
        Table labelled = LabelledRows.withLabel(rows);
        if (labelled.rows() == 0) {
            throw new WisardException(source + ": the label '"
                    + rows.schema().field(rows.schema().size() - 1).name()
                    + "' is missing in " + (rows.rows() < rowsInSource ? "every row that was sampled" : "every row")
                    + "; name another column with `label`, or find clusters with `task=cluster`");
        }
        return of(labelled, Math.round((double) rowsInSource * labelled.rows() / rows.rows()));
    }

    public int rows() {
        return inputs.rows();
    }

    public List<String> labels() {
        return ((TextColumn) answers.column(0)).values();
    }

    public double[] targets() {
        return ((NumberColumn) answers.column(0)).values();
    }

    /** Whether the answers are numbers, not labels. */
    public boolean hasNumbers() {
        return answers.column(0) instanceof NumberColumn;
    }

    /** Teaches a model these rows, given as {@code bits}. */
    public void teach(Model model, BitMatrix bits) {
        ((OnlineModel) model).train(bits, asTargets());
    }

    /** The answers as a model takes them. */
    public Targets asTargets() {
        return hasNumbers() ? new Targets.Numbers(targets()) : new Targets.Labels(labels());
    }

    public Examples select(int[] rows) {
        return new Examples(inputs.selectRows(rows), answers.selectRows(rows), allRows, splitter.select(rows));
    }

    /** A uniform sample of these rows, in their order. */
    public Examples atMost(int count) {
        if (rows() <= count) {
            return this;
        }
        int[] order = IntStream.range(0, rows()).toArray();
        new SeededRandom(count).shuffle(order);
        return select(IntStream.of(order).limit(count).sorted().toArray());
    }

    /** The rows that have an answer. */
    public Examples answered() {
        return select(IntStream.range(0, rows())
                .filter(row -> !answers.column(0).isMissing(row))
                .toArray());
    }

    /** These rows with one copy of each repeat, as a sample of {@code all} rows that repeat as much. */
    public Examples withoutRepeats(long all) {
        int[] kept = splitter.withoutRepeats();
        Examples distinct = kept.length == rows() ? this : select(kept);
        return new Examples(
                distinct.inputs, distinct.answers, Math.round((double) all * kept.length / rows()), distinct.splitter);
    }

    /** Holds out one part in {@code parts}, {@code count} times. The same rows always get the same folds. */
    public Folds folds(int parts, int count) {
        return splitter.folds(parts, count, SeededRandom.DEFAULT_SEED);
    }

    /**
     * One fold of rows that are kept from a search so that they can judge it; none if the rows are few or come in runs,
     * where one fold would say too little.
     */
    public Folds reserve() {
        boolean spare = rows() >= FEWEST_ROWS_FOR_A_RESERVE && !splitter.hasRuns();
        return folds(Math.min(MOST_PARTS_FOR_A_RESERVE, rows() / FEWEST_RESERVED), spare ? 1 : 0);
    }

    /** All but the rows of the {@link #reserve}. */
    public Examples unreserved() {
        Folds reserve = reserve();
        return reserve.count() == 0 ? this : select(reserve.training(0));
    }

    /**
     * Whether a column has more categories than an encoder keeps. A row then helps its own category to be kept, so only
     * rows that the encoder has not seen can judge the model.
     */
    public boolean hasTooManyCategories() {
        return rows() > OneHot.MAX_FITTED
                && IntStream.range(0, inputs.schema().size())
                        .anyMatch(position -> inputs.schema().field(position).type() == ColumnType.CATEGORY
                                && new HashSet<>(((TextColumn) inputs.column(position)).values()).size()
                                        > OneHot.MAX_FITTED);
    }
}
