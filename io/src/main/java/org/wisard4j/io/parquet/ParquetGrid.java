package org.wisard4j.io.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.grid.Grid;
import org.wisard4j.io.grid.RowBuffer;
import org.wisard4j.table.ColumnType;

/** The rows of a Parquet table. Only the columns that are wanted are decoded, and numbers never become text. */
final class ParquetGrid implements Grid {
    private final ParquetTable table;
    /** What each column is wanted as, or null if it is not. */
    private final @Nullable ColumnType[] wanted;

    ParquetGrid(ParquetTable table, int width) {
        this(table, new ColumnType[width]);
        Arrays.fill(wanted, ColumnType.TEXT);
    }

    private ParquetGrid(ParquetTable table, @Nullable ColumnType[] wanted) {
        this.table = table;
        this.wanted = wanted;
    }

    @Override
    public Grid readAs(@Nullable ColumnType[] types) {
        return new ParquetGrid(table, types);
    }

    @Override
    public Cursor open(RowBuffer cells) {
        return new Rows(cells);
    }

    /** A block whose columns start at {@code first}, in the current row group. */
    private record Decoder(Block block, int first, ValueType type, LeafValues values) {}

    private final class Rows implements Cursor {
        private final RowBuffer cells;
        private final List<Decoder> decoders = new ArrayList<>();
        private List<String> keys = List.of();
        private @Nullable Part part;
        private int nextFile;
        private int nextGroup;
        private long leftInGroup;
        private long row;

        Rows(RowBuffer cells) {
            this.cells = cells;
        }

        @Override
        public boolean advance() throws IOException {
            return move(true);
        }

        @Override
        public char peek() {
            return leftInGroup > 0 ? '0' : '\0';
        }

        @Override
        public void skip() throws IOException {
            move(false);
        }

        private boolean move(boolean keep) throws IOException {
            if (leftInGroup == 0 && !startGroup()) {
                return false;
            }
            leftInGroup--;
            cells.begin(++row);
            try {
                if (keep) {
                    read();
                } else {
                    decoders.forEach(decoder -> skipRow(decoder.values()));
                }
            } catch (RuntimeException | OutOfMemoryError e) {
                throw Objects.requireNonNull(part).damaged(e);
            }
            table.input.progress(row / (double) table.rows);
            return true;
        }

        private void read() {
            keys.forEach(cells::add);
            for (Decoder decoder : decoders) {
                LeafValues values = decoder.values();
                do {
                    if (values.isPresent()) {
                        add(decoder, decoder.first() + decoder.block().columnAt(values.indices));
                    }
                } while (values.next());
            }
            padTo(wanted.length);
        }

        private void add(Decoder decoder, int column) {
            padTo(column);
            ValueType type = decoder.type();
            if (wanted[column] == null) {
                cells.add("");
            } else if (wanted[column] == type.stored()) {
                cells.add(type.number().applyAsDouble(decoder.values().reader));
            } else {
                cells.add(type.text().apply(decoder.values().reader));
            }
        }

        private void padTo(int count) {
            while (cells.count() < count) {
                cells.add("");
            }
        }

        private static void skipRow(LeafValues values) {
            while (values.next()) {
                // The row's list goes on.
            }
        }

        private boolean startGroup() throws IOException {
            while (part == null || nextGroup == part.groups.size()) {
                close();
                if (nextFile == table.files.size()) {
                    return false;
                }
                Map<String, String> values = table.keysOf(nextFile);
                keys = table.keys.stream()
                        .map(key -> values.getOrDefault(key, ""))
                        .toList();
                part = table.open(nextFile++);
                nextGroup = 0;
            }
            try {
                startDecoders(part, nextGroup);
            } catch (RuntimeException | OutOfMemoryError e) {
                throw part.damaged(e);
            }
            leftInGroup = part.groups.get(nextGroup++).getNum_rows();
            return true;
        }

        private void startDecoders(Part open, int group) {
            decoders.clear();
            int first = keys.size();
            for (Block block : table.blocks) {
                if (Arrays.stream(wanted, first, first + block.width()).anyMatch(Objects::nonNull)) {
                    Leaf leaf = block.leafIn(open);
                    decoders.add(new Decoder(
                            block, first, Objects.requireNonNull(leaf.type()), new LeafValues(open, group, leaf)));
                }
                first += block.width();
            }
        }

        @Override
        public void close() throws IOException {
            if (part != null) {
                part.close();
                part = null;
            }
        }
    }
}
