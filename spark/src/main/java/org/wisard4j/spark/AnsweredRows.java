package org.wisard4j.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.wisard4j.pipeline.Pipeline;

/** A partition's rows with their answers added, computed a batch at a time. */
final class AnsweredRows implements Iterator<Row> {
    private final Iterator<Row> rows;
    private final RowReader reader;
    private final Pipeline pipeline;
    private final Answers answers;
    private List<Row> batch = List.of();
    private List<List<Object>> added = List.of();
    private int next;

    AnsweredRows(Iterator<Row> rows, RowReader reader, Pipeline pipeline, Answers answers) {
        this.rows = rows;
        this.reader = reader;
        this.pipeline = pipeline;
        this.answers = answers;
    }

    @Override
    public boolean hasNext() {
        return next < batch.size() || rows.hasNext();
    }

    @Override
    public Row next() {
        if (next == batch.size()) {
            batch = reader.nextBatch(rows);
            next = 0;
            try {
                added = answers.of(pipeline, reader.toTable(batch));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        Row row = batch.get(next);
        List<Object> more = added.get(next++);
        Object[] values = new Object[row.size() + more.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = i < row.size() ? row.get(i) : more.get(i - row.size());
        }
        return RowFactory.create(values);
    }
}
