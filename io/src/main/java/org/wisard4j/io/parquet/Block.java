package org.wisard4j.io.parquet;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.source.Limits;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.text.Values;

/** The table's columns that one leaf fills: one, or in a list, one for each place of the longest list. */
final class Block {
    /** How many values show whether bytes are text. */
    private static final int SAMPLE = 100;

    private final Leaf first;
    /** The longest list at each depth. */
    private final int[] lengths;

    private @Nullable ColumnType declared;
    private boolean readable = true;

    Block(Leaf first) {
        this.first = first;
        lengths = new int[first.depth()];
    }

    /** The name without the indices of lists. */
    String name() {
        return first.name();
    }

    /** The name of the file's column that it lies in. */
    String root() {
        return first.descriptor().getPath()[0];
    }

    @Nullable
    ColumnType declared() {
        return declared;
    }

    boolean isReadable() {
        return readable;
    }

    boolean isList() {
        return lengths.length > 0;
    }

    int width() {
        long width = 1;
        for (int length : lengths) {
            width = Math.min(width * length, Limits.COLUMNS + 1L);
        }
        return (int) width;
    }

    /** Such as {@code pixels.0} and {@code pixels.1}. */
    List<String> columnNames() {
        List<String> names = List.of(first.pieces().get(0));
        for (int depth = 0; depth < lengths.length && width() > 0; depth++) {
            List<String> longer = new ArrayList<>();
            for (String name : names) {
                for (int index = 0; index < lengths[depth]; index++) {
                    longer.add(name + '.' + index + first.pieces().get(depth + 1));
                }
            }
            names = longer;
        }
        return width() > 0 ? names : List.of();
    }

    /** The leaf of the same name in a part, which most often has the same position. */
    Leaf leafIn(Part part) {
        if (first.position() < part.leaves.size() && matches(part.leaves.get(first.position()))) {
            return part.leaves.get(first.position());
        }
        return part.leaves.stream()
                .filter(this::matches)
                .findFirst()
                .orElseThrow(() -> part.error("it lacks the column " + Values.quote(name()) + " of the other parts"));
    }

    private boolean matches(Leaf leaf) {
        return leaf.pieces().equals(first.pieces());
    }

    /** Takes in the type of the leaf in one more part, and the lengths of its lists. */
    @SuppressWarnings("ReferenceEquality")
    void include(Part part) {
        Leaf leaf = leafIn(part);
        ValueType type = leaf.type();
        if (type == null || (type == ValueType.BYTES && !holdsText(part, leaf))) {
            readable = false;
            return;
        }
        if (declared != null && type.declared() != null && declared != type.declared()) {
            throw part.error("its column " + Values.quote(name()) + " is of the type " + type.declared()
                    + ", but in other parts of the type " + declared);
        }
        declared = declared != null ? declared : type.declared();
        for (int group = 0; isList() && group < part.groups.size(); group++) {
            measure(new LeafValues(part, group, leaf));
        }
    }

    private static boolean holdsText(Part part, Leaf leaf) {
        int seen = 0;
        for (int group = 0; group < part.groups.size() && seen < SAMPLE; group++) {
            for (LeafValues values = new LeafValues(part, group, leaf);
                    values.hasNext() && seen < SAMPLE;
                    values.next()) {
                if (values.isPresent()) {
                    seen++;
                    if (ValueType.BYTES.text().apply(values.reader).chars().anyMatch(c -> c < '\t' || c == '\ufffd')) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    private void measure(LeafValues values) {
        for (; values.hasNext(); values.next()) {
            for (int depth = 0; depth < lengths.length && values.isPresent(); depth++) {
                lengths[depth] = Math.max(lengths[depth], values.indices[depth] + 1);
            }
        }
    }

    /** Which of this block's columns a place is. */
    int columnAt(int[] indices) {
        int column = 0;
        for (int depth = 0; depth < lengths.length; depth++) {
            column = column * lengths[depth] + indices[depth];
        }
        return column;
    }
}
