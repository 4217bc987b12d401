package org.wisard4j.explain;

import java.io.IOException;
import java.util.List;
import org.wisard4j.WisardException;
import org.wisard4j.explain.Explanation.Weight;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;

/**
 * How much a model's error grows when one column's values are shuffled among the rows. Unlike {@link
 * Explanations#overall}, this needs rows, works for any model, and finds columns that matter only together.
 *
 * <pre>{@code
 * Importance importance = Importance.of(pipeline, testRows, pipeline.layout().labelIn(testRows));
 * String deciding = importance.columns().get(0).name();
 * }</pre>
 *
 * @param labelled whether the answers were judged against labels; if not, then against the unshuffled rows' answers
 * @param rows how many of the source's rows were used
 * @param error before any shuffling: the share of wrong answers, or a regressor's RMSE
 * @param columns what each column's shuffling adds to that error, most first; by chance it may be a little below 0. Of
 *     more than 100 columns, only those that mattered most when shuffled in groups are here.
 */
public record Importance(boolean labelled, int rows, double error, List<Weight> columns) {
    /**
     * Measures it on a random sample of the rows, which is smaller for a wider table. The result is always the same.
     *
     * @param labels the label column, or {@link Selection#NONE}; clusters do not use it
     * @throws IOException if the source cannot be read
     * @throws WisardException if it has no rows, lacks a column, or has a value that cannot be read
     */
    public static Importance of(Pipeline pipeline, TableSource source, Selection labels) throws IOException {
        return ColumnShuffler.measure(pipeline, source, pipeline.task().isSupervised() ? labels : Selection.NONE);
    }
}
