package org.wisard4j.python;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.Ranking;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;

/** An estimator's classes, which include all that its model has. Writes answers in their order into NumPy's memory. */
public final class ClassOrder {
    /** Bounds the memory of the rankings that wait to become probabilities. */
    private static final int SCORES_PER_BATCH = 1 << 22;

    private static final int ROWS_PER_TASK = 64;

    private final Map<String, Integer> indexes = new HashMap<>();

    public ClassOrder(String[] names) {
        for (String name : names) {
            indexes.put(name, indexes.size());
        }
    }

    /** Writes each row's class as an int. */
    public void classify(Pipeline pipeline, TableSource source, ByteBuffer memory) throws IOException {
        IntBuffer out = memory.order(ByteOrder.nativeOrder()).asIntBuffer();
        Classifier classifier = pipeline.classifier();
        pipeline.encode(source, Selection.NONE, batch -> out.put(indexesOf(classifier.classify(batch.bits()))));
    }

    /** Writes each row's probabilities to memory that comes in pieces, all but the last with as many whole rows. */
    public void probabilities(Pipeline pipeline, TableSource source, ByteBuffer[] memory, int threads)
            throws IOException {
        Classifier classifier = pipeline.classifier();
        Sheet sheet = new Sheet(pipeline, memory, threads);
        int most = Math.max(1, SCORES_PER_BATCH / indexes.size() / BitMatrix.BLOCK) * BitMatrix.BLOCK;
        pipeline.encode(source, Selection.NONE, batch -> {
            BitMatrix bits = batch.bits();
            for (int from = 0; from < bits.rows(); from += most) {
                sheet.add(classifier.rank(bits.slice(from, Math.min(bits.rows(), from + most))));
            }
        });
    }

    private int[] indexesOf(List<String> labels) {
        int[] found = new int[labels.size()];
        int row = 0;
        for (String label : labels) {
            found[row++] = Objects.requireNonNull(indexes.get(label));
        }
        return found;
    }

    private final class Sheet {
        private final Pipeline pipeline;
        private final DoubleBuffer[] pieces;
        private final int[] columns;
        private final int rowsPerPiece;
        private final int threads;
        private int rows;

        Sheet(Pipeline pipeline, ByteBuffer[] memory, int threads) {
            this.pipeline = pipeline;
            this.threads = threads;
            pieces = new DoubleBuffer[memory.length];
            for (int piece = 0; piece < pieces.length; piece++) {
                pieces[piece] = memory[piece].order(ByteOrder.nativeOrder()).asDoubleBuffer();
            }
            columns = indexesOf(pipeline.classifier().labels());
            rowsPerPiece = pieces[0].limit() / indexes.size();
        }

        void add(List<Ranking> rankings) {
            int count = rankings.size();
            int tasks = (count + ROWS_PER_TASK - 1) / ROWS_PER_TASK;
            Workers.forEach(Workers.worthwhile(threads, (long) count * columns.length), tasks, task -> {
                for (int row = task * ROWS_PER_TASK; row < Math.min(count, (task + 1) * ROWS_PER_TASK); row++) {
                    write(rows + row, pipeline.calibration().probabilities(rankings.get(row)));
                }
            });
            rows += count;
        }

        private void write(int row, double[] probabilities) {
            DoubleBuffer piece = pieces[row / rowsPerPiece];
            int first = row % rowsPerPiece * indexes.size();
            for (int index = 0; index < columns.length; index++) {
                piece.put(first + columns[index], probabilities[index]);
            }
        }
    }
}
