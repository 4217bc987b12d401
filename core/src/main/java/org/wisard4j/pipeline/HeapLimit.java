package org.wisard4j.pipeline;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.wisard4j.model.Task;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.TextColumn;

/**
 * Stops a live model from growing until it can no longer be saved or loaded in this heap. Only learning shows how much
 * rows add, so rows that might add much are handed over in slices, and the model is measured before each.
 */
final class HeapLimit {
    private static final long HEAP = Runtime.getRuntime().maxMemory();

    /** No slice is started once the model needs this much. The rest is for requests, the journal and the collector. */
    private static final long FULL = HEAP / 100 * 60;

    /** A change whose last slice ends above this is undone. Closer to {@link #FULL}, more changes are made in vain. */
    private static final long MOST = HEAP / 100 * 70;

    /** Smaller slices overshoot by less, but a change of several slices costs a copy of the model's bytes. */
    private static final long SLICE = HEAP / 32;

    /** A save holds the file's bytes about this many times over, in buffers that double. */
    private static final int COPIES_IN_A_SAVE = 4;

    /** About the most that a row adds to a RAM in memory: a slot, and a cell with a count for each of 32 classes. */
    private static final int BYTES_PER_CELL = 160;

    /** The same in the file: an address and a count. */
    private static final int FILE_BYTES_PER_CELL = 12;

    /** What a class takes beside its cells and its label. */
    private static final int BYTES_PER_CLASS = 256;

    private final long rams;
    private long fileBytes;
    private long unsavedRows;

    HeapLimit(Pipeline pipeline) {
        rams = pipeline.model().describe().get("rams") instanceof Integer known
                ? known
                : pipeline.encoder().width();
    }

    /** Replaces the estimate of the file's size by the fact. */
    void saved(long bytes) {
        fileBytes = bytes;
        unsavedRows = 0;
    }

    boolean isReached(Pipeline pipeline) {
        return need(pipeline, 0) >= FULL;
    }

    /** Whether the limit may be reached only because the file's size is estimated from above. */
    boolean needsSave(Pipeline pipeline) {
        return unsavedRows > 0 && isReached(pipeline);
    }

    /** Learns rows, and returns false if they proved too many. The pipeline then holds any part of them. */
    boolean train(Pipeline pipeline, Table rows) throws IOException {
        boolean fits = pipeline.train(new Slices(pipeline, rows)) == rows.rows() && need(pipeline, rows.rows()) <= MOST;
        unsavedRows += fits ? rows.rows() : 0;
        return fits;
    }

    /** The heap that it takes to save the model with further rows, or for half of its tables to double. */
    private long need(Pipeline pipeline, long moreRows) {
        long model = pipeline.sizeInBytes();
        long file = fileBytes + Math.min(model / 2, (unsavedRows + moreRows) * rams * FILE_BYTES_PER_CELL);
        long labels = 0;
        for (String label : classesOf(pipeline)) {
            labels += BYTES_PER_CLASS + (long) Character.BYTES * COPIES_IN_A_SAVE * label.length();
        }
        return labels + model + Math.max(model / 2, COPIES_IN_A_SAVE * file);
    }

    private static List<String> classesOf(Pipeline pipeline) {
        return pipeline.task() == Task.CLASSIFY ? pipeline.classifier().labels() : List.of();
    }

    /** Ends early at the limit. An exception would make the pipeline restore itself beside the model that is full. */
    private final class Slices implements TableSource {
        private final Pipeline pipeline;
        private final Table rows;

        Slices(Pipeline pipeline, Table rows) {
            this.pipeline = pipeline;
            this.rows = rows;
        }

        @Override
        public String name() {
            return rows.name();
        }

        @Override
        public Schema schema() {
            return rows.schema();
        }

        @Override
        public void read(Selection selection, Consumer<Table> sink) {
            rows.read(selection, table -> slice(table, sink));
        }

        private void slice(Table table, Consumer<Table> sink) {
            Set<String> classes = new HashSet<>(classesOf(pipeline));
            long bytesPerClass = pipeline.model().sizeInBytes() / Math.max(1, classes.size());
            for (int first = 0, end = 0; first < table.rows() && need(pipeline, first) < FULL; first = end) {
                for (long bytes = 0; end < table.rows() && bytes < SLICE; end++) {
                    boolean newClass = pipeline.task() == Task.CLASSIFY
                            && table.column(table.schema().size() - 1) instanceof TextColumn labels
                            && classes.add(labels.get(end));
                    bytes += rams * BYTES_PER_CELL + (newClass ? bytesPerClass : 0);
                }
                sink.accept(
                        end - first == table.rows()
                                ? table
                                : table.selectRows(IntStream.range(first, end).toArray()));
            }
        }
    }
}
