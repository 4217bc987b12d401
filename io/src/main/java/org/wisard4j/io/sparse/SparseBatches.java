package org.wisard4j.io.sparse;

import java.io.IOException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.source.Batches;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.source.Limits;
import org.wisard4j.io.source.Lines;
import org.wisard4j.io.source.Places;
import org.wisard4j.table.Column;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.SparseRows;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

/** One pass over a {@link SparseSource}. */
final class SparseBatches implements Batches {
    private static final int MOST_ENTRIES = Limits.BATCH_BYTES / SparseRows.BYTES_PER_ENTRY;

    private final Input input;
    private final SparseSource source;
    private final Lines lines;
    private final BooleanSupplier wanted;
    private final int width;
    private final int[] positions;
    private final BitSet selected = new BitSet();
    private final Schema asWritten;
    private final Selection converted;
    private final Map<Integer, List<String>> words = new HashMap<>();
    private SparseRows.Builder numbers;

    SparseBatches(SparseSource source, Selection selection, BooleanSupplier wanted) throws IOException {
        this.input = source.input;
        this.source = source;
        this.wanted = wanted;
        this.width = source.schema().size();
        this.positions = IntStream.range(0, selection.schema().size())
                .map(selection::position)
                .toArray();
        IntStream.of(positions).forEach(selected::set);
        this.asWritten = source.schema().select(positions);
        this.converted = Selection.all(selection.schema());
        this.numbers = new SparseRows.Builder(width);
        this.lines = new Lines(input);
    }

    /** Whether a column is being read. The values of others need not be parsed. */
    boolean takes(int column) {
        return selected.get(column);
    }

    void number(int column, double value) {
        numbers.add(column, value);
    }

    void word(int column, String value) {
        List<String> own = words.get(column);
        if (own != null) {
            own.set(own.size() - 1, value);
        }
    }

    @Override
    public @Nullable Table next() throws IOException {
        Map<Integer, String> absent = source.wordColumns();
        absent.keySet().forEach(column -> words.put(column, new ArrayList<>()));
        long[] lineNumbers = new long[Limits.batchRows((long) Double.BYTES * absent.size())];
        int rows = 0;
        while (rows < lineNumbers.length && numbers.entries() < MOST_ENTRIES) {
            String line = source.nextRow(lines);
            if (line == null) {
                break;
            }
            if (wanted.getAsBoolean()) {
                lineNumbers[rows++] = lines.number();
                words.forEach((column, own) -> own.add(absent.get(column)));
                source.parse(lines, line, this);
                numbers.endRow();
            }
        }
        return rows == 0
                ? null
                : FileSource.select(
                        new Table(asWritten, take(), Places.lines(input.name, lineNumbers, rows)), converted);
    }

    private List<Column> take() {
        List<NumberColumn> all = numbers.build().columns();
        numbers = new SparseRows.Builder(width, numbers.entries());
        BitSet holdsWords = new BitSet();
        words.keySet().forEach(holdsWords::set);
        return new AbstractList<>() {
            @Override
            public Column get(int index) {
                int column = positions[index];
                List<String> own = holdsWords.get(column) ? words.get(column) : null;
                return own != null ? TextColumn.of(own) : all.get(column);
            }

            @Override
            public int size() {
                return positions.length;
            }
        };
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
