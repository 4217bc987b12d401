package org.wisard4j.io.parquet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.grid.GridSource;
import org.wisard4j.io.grid.TableRegion;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.source.Limits;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.text.Values;

/**
 * The columns of a Parquet file, or of a folder of parts. Those that folders' names stand for, and pandas' index, come
 * first, so that the last column is the last of the data.
 */
public final class ParquetTable {
    final Input input;
    final List<Path> files;
    /** The columns that the parts' folders stand for. */
    final List<String> keys;

    final List<Block> blocks = new ArrayList<>();
    long rows;

    private final boolean folder;
    private List<String> index = List.of();

    private ParquetTable(Input input) throws IOException {
        this.input = input;
        folder = Files.isDirectory(input.path());
        files = folder ? PartFiles.list(input) : List.of(input.unpackedFile());
        for (int file = 0; file < files.size(); file++) {
            try (Part part = open(file)) {
                include(part, file == 0);
                if (!keysOf(file).keySet().equals(keysOf(0).keySet())) {
                    throw part.error("its folders name other columns than those of " + files.get(0));
                }
            }
        }
        Set<String> stored = blocks.stream().map(Block::name).collect(Collectors.toSet());
        keys = keysOf(0).keySet().stream().filter(key -> !stored.contains(key)).toList();
        if (!keys.isEmpty()) {
            input.note("the names of its folders give the columns " + String.join(", ", keys));
        }
        refuseSparseVectors(stored);
        blocks.removeIf(this::isLeftOut);
        blocks.sort(Comparator.comparing(block -> !index.contains(block.name())));
    }

    public static FileSource source(Input input) throws IOException {
        ParquetTable table = new ParquetTable(input);
        int width = Limits.checkColumns(
                input.name,
                table.keys.size()
                        + table.blocks.stream().mapToLong(Block::width).sum());
        if (width == 0 || table.rows == 0) {
            throw input.error(table.rows == 0 ? "there are no rows" : "it has no columns of numbers, times or text");
        }
        List<String> names = new ArrayList<>(table.keys);
        Map<Integer, ColumnType> declared = new HashMap<>();
        for (Block block : table.blocks) {
            ColumnType type = table.typeOf(block);
            for (String name : block.columnNames()) {
                if (type != null) {
                    declared.put(names.size(), type);
                }
                names.add(name);
            }
        }
        return new GridSource(input, new ParquetGrid(table, width), TableRegion.declared(names), declared);
    }

    Part open(int file) throws IOException {
        Path path = folder ? input.path().resolve(files.get(file)) : files.get(file);
        return new Part(path, folder ? path.toString() : input.name, input.options.notation.hasLegacyTimes());
    }

    Map<String, String> keysOf(int file) {
        return folder ? PartFiles.keys(files.get(file)) : Map.of();
    }

    private void include(Part part, boolean first) {
        if (first) {
            index = part.frame.index;
        }
        // pandas stores an index that has no name only where it does not count 0, 1, 2..., so parts may differ in it.
        List<Leaf> leaves = part.leaves.stream()
                .filter(leaf -> !leaf.name().matches("__(index_level_\\d+|null_dask_index)__"))
                .toList();
        if (first) {
            leaves.forEach(leaf -> blocks.add(new Block(leaf)));
        }
        try {
            blocks.forEach(block -> block.include(part));
        } catch (RuntimeException | OutOfMemoryError e) {
            throw part.damaged(e);
        }
        if (leaves.size() > blocks.size()) {
            throw part.error("it has columns that " + files.get(0) + " lacks");
        }
        rows += part.groups.stream().mapToLong(RowGroup::getNum_rows).sum();
    }

    /** Spark stores a sparse vector as lists of indices and values, so a place in the list is not one feature. */
    private void refuseSparseVectors(Set<String> stored) {
        for (Block block : blocks) {
            String root = block.root();
            if (block.name().equals(root + ".indices")
                    && block.isList()
                    && block.width() > 0
                    && stored.containsAll(List.of(root + ".size", root + ".values"))) {
                throw input.error("column " + Values.quote(root)
                        + " holds Spark's sparse vectors; save it as vector_to_array gives it, or as LIBSVM");
            }
        }
    }

    private boolean isLeftOut(Block block) {
        if (!block.isReadable()) {
            input.note("left out the column " + Values.quote(block.isList() ? block.root() : block.name())
                    + ", which holds no numbers, times or text, but bytes, maps or the like");
        }
        return !block.isReadable() || block.width() == 0;
    }

    /** An index names the rows, unless it is of times, which are an input as they are in a text file. */
    private @Nullable ColumnType typeOf(Block block) {
        String name = block.name();
        if (!index.contains(name) || block.declared() == ColumnType.TIME || name.equals(input.options.label)) {
            return block.declared();
        }
        if (input.options.expected == null && !input.options.types.containsKey(name)) {
            input.note("column '" + name + "' is pandas' index, and is left out of the model (`type='" + name
                    + (block.declared() == ColumnType.NUMBER ? "=number" : "=category") + "'`)");
        }
        return ColumnType.ID;
    }
}
