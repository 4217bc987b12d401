package org.wisard4j.evaluate;

import java.io.IOException;
import org.wisard4j.WisardException;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.stream.AdaptiveModel;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;

/**
 * Trains on the first part of a source, which alone decides the encoder and the settings, and then runs {@link
 * TestThenTrain} on the rest. The first part is never tested. For an {@link AdaptiveModel} it may be empty.
 */
public final class StreamValidation implements Validation {
    /** A longer first part would choose better settings, but leave fewer rows to test. */
    private static final int MOST_WARM_UP_UNASKED = 5000;

    /** With no first part, the learner sees this many rows so that it knows the columns, and then forgets them. */
    private static final int ROWS_FOR_COLUMNS = 64;

    private final TableSource source;
    private final long warmUp;

    /** With a first part of {@code warmUp} rows. */
    public StreamValidation(TableSource source, long warmUp) {
        this.source = source;
        this.warmUp = checkWarmUp(warmUp);
    }

    /**
     * With a tenth of the rows, or 5,000 if that is fewer, as the first part. They are counted by the label column.
     *
     * @throws IOException if the source cannot be read
     */
    public static StreamValidation of(TableSource source, int label) throws IOException {
        long[] rows = {0};
        source.read(Selection.of(source.schema(), label, ColumnType.CATEGORY), batch -> rows[0] += batch.rows());
        return new StreamValidation(source, Math.max(1, Math.min(MOST_WARM_UP_UNASKED, rows[0] / 10)));
    }

    /**
     * Returns {@code rows} if it is a valid setting.
     *
     * @throws IllegalArgumentException if it is below 1
     */
    public static long checkWarmUp(long rows) {
        if (rows < 0) {
            throw new IllegalArgumentException("the first part of a stream must be 0 rows or more, not " + rows);
        }
        return rows;
    }

    /** How many rows the first part has. */
    public long warmUp() {
        return warmUp;
    }

    @Override
    public TestThenTrain run(Learner learner) throws IOException {
        Pipeline pipeline = warmUp == 0 ? empty(learner) : learner.train(first(warmUp));
        TestThenTrain result = TestThenTrain.of(pipeline, new SomeRows(source, source.schema(), row -> row >= warmUp));
        if (result.rows() == 0) {
            throw new WisardException(source.name() + ": no rows are left to test after the first " + warmUp);
        }
        return result;
    }

    private Pipeline empty(Learner learner) throws IOException {
        Pipeline trained = learner.train(first(ROWS_FOR_COLUMNS));
        if (!(trained.model() instanceof AdaptiveModel)) {
            throw new IllegalArgumentException(
                    "only `window=auto` can start from no rows; other models choose their settings on a first part");
        }
        return trained.emptyCopy();
    }

    private TableSource first(long rows) {
        return new SomeRows(source, source.schema(), row -> row < rows);
    }
}
