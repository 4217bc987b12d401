package org.wisard4j.io.parquet;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/**
 * A stored column: a leaf of the file's schema. Inside a list it has many values a row.
 *
 * @param pieces its name, cut where each list's index goes: {@code points} and {@code .x} for {@code points.0.x}
 * @param position its place among the file's leaves
 * @param type null if its values are no cells of a table, as those of a map are not
 */
record Leaf(
        List<String> pieces,
        int position,
        ColumnDescriptor descriptor,
        @Nullable ValueType type) {
    private static final int DEEPEST = 64;

    /** Takes the schema as a footer has it: the tree's nodes, each followed by its children. */
    static List<Leaf> allOf(List<SchemaElement> schema, FrameMetadata frame) {
        List<Leaf> leaves = new ArrayList<>();
        Iterator<SchemaElement> nodes = schema.iterator();
        for (int left = nodes.next().getNum_children(); left > 0; left--) {
            collect(nodes, new ArrayList<>(), frame, leaves);
        }
        return leaves;
    }

    private static void collect(
            Iterator<SchemaElement> nodes, List<SchemaElement> path, FrameMetadata frame, List<Leaf> leaves) {
        SchemaElement node = nodes.next();
        path.add(node);
        if (path.size() > DEEPEST) {
            throw new IllegalArgumentException("the schema is nested too deeply");
        }
        if (node.getNum_children() == 0 && node.isSetType()) {
            FrameMetadata.Hint hint = path.size() == 1 ? frame.hint(node.getName()) : FrameMetadata.Hint.NONE;
            ValueType type = path.stream().anyMatch(Leaf::isOpaque) ? null : ValueType.of(node, hint);
            leaves.add(new Leaf(pieces(path), leaves.size(), descriptor(path), type));
        }
        for (int left = node.getNum_children(); left > 0; left--) {
            collect(nodes, path, frame, leaves);
        }
        path.remove(path.size() - 1);
    }

    private static boolean isOpaque(SchemaElement node) {
        LogicalType logical = node.getLogicalType();
        return node.getConverted_type() == ConvertedType.MAP
                || node.getConverted_type() == ConvertedType.MAP_KEY_VALUE
                || (logical != null && (logical.isSetMAP() || logical.isSetVARIANT()));
    }

    private static boolean isList(SchemaElement node) {
        return node.getConverted_type() == ConvertedType.LIST
                || (node.isSetLogicalType() && node.getLogicalType().isSetLIST());
    }

    private static boolean isRepeated(SchemaElement node) {
        return node.getRepetition_type() == FieldRepetitionType.REPEATED;
    }

    /** A list is stored as {@code name.list.element}, of which users know only the name. */
    private static List<String> pieces(List<SchemaElement> path) {
        List<String> pieces = new ArrayList<>();
        String piece = "";
        for (int depth = 0; depth < path.size(); depth++) {
            boolean wrapper = depth > 0 && isList(path.get(depth - 1));
            boolean element = depth > 1
                    && isList(path.get(depth - 2))
                    && path.get(depth - 1).getNum_children() == 1;
            if (!wrapper && !element) {
                piece += (depth > 0 ? "." : "") + path.get(depth).getName();
            }
            if (isRepeated(path.get(depth))) {
                pieces.add(piece);
                piece = "";
            }
        }
        pieces.add(piece);
        return pieces;
    }

    private static ColumnDescriptor descriptor(List<SchemaElement> path) {
        SchemaElement leaf = path.get(path.size() - 1);
        PrimitiveTypeName physical = leaf.getType() == Type.BYTE_ARRAY
                ? PrimitiveTypeName.BINARY
                : PrimitiveTypeName.valueOf(leaf.getType().name());
        return new ColumnDescriptor(
                path.stream().map(SchemaElement::getName).toArray(String[]::new),
                new PrimitiveType(Repetition.OPTIONAL, physical, leaf.getType_length(), leaf.getName()),
                (int) path.stream().filter(Leaf::isRepeated).count(),
                (int) path.stream()
                        .filter(node -> node.getRepetition_type() != FieldRepetitionType.REQUIRED)
                        .count());
    }

    /** The name without the indices of lists. */
    String name() {
        return String.join("", pieces);
    }

    /** How many lists it lies in. */
    int depth() {
        return descriptor.getMaxRepetitionLevel();
    }
}
