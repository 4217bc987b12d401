package org.wisard4j.pipeline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.format.ModelInput;
import org.wisard4j.format.ModelOutput;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Notation;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Shape;

/** A pipeline's columns in the model file. */
final class LayoutFormat {
    private static final int NAMED = 1;
    private static final int HAS_NOTATION = 2;
    private static final List<@Nullable Character> DECIMAL_MARKS = Arrays.asList(null, '.', ',');
    private static final List<@Nullable Boolean> DAY_FIRST = Arrays.asList(null, false, true);

    private LayoutFormat() {}

    static void write(Layout layout, ModelOutput out) {
        Notation notation = layout.columns().notation();
        boolean plain = notation.equals(Notation.PLAIN);
        out.writeNumber((layout.columns().named() ? NAMED : 0) | (plain ? 0 : HAS_NOTATION));
        if (!plain) {
            out.writeNumber(notation.missing().size());
            notation.missing().forEach(out::writeString);
            out.writeNumber(DECIMAL_MARKS.indexOf(notation.decimalMark()));
            out.writeNumber(DAY_FIRST.indexOf(notation.dayFirst()));
        }
        out.writeNumber(layout.columns().size());
        for (Field field : layout.columns().fields()) {
            out.writeString(field.name());
            out.writeString(field.type().name());
            if (hasShape(field.type())) {
                out.writeNumber(field.shape().height());
                out.writeNumber(field.shape().width());
                out.writeNumber(field.shape().channels());
            }
        }
        out.writeNumber(layout.label() + 1L);
    }

    static Layout read(ModelInput in) {
        int flags = in.readInt(NAMED | HAS_NOTATION);
        Notation notation = (flags & HAS_NOTATION) == 0 ? Notation.PLAIN : readNotation(in);
        List<Field> fields = new ArrayList<>();
        for (int left = in.readCount(2); left > 0; left--) {
            String name = in.readString();
            ColumnType type = in.readEnum(ColumnType.class);
            int most = BitMatrix.MAX_WIDTH;
            fields.add(new Field(
                    name,
                    type,
                    hasShape(type) ? new Shape(in.readInt(most), in.readInt(most), in.readInt(most)) : Shape.NONE));
        }
        return new Layout(new Schema(fields, (flags & NAMED) != 0, notation), in.readInt(fields.size()) - 1);
    }

    private static Notation readNotation(ModelInput in) {
        List<String> missing = new ArrayList<>();
        for (int left = in.readCount(1); left > 0; left--) {
            missing.add(in.readString());
        }
        return new Notation(missing, DECIMAL_MARKS.get(in.readInt(2)), DAY_FIRST.get(in.readInt(2)));
    }

    private static boolean hasShape(ColumnType type) {
        return type == ColumnType.IMAGE || type == ColumnType.SERIES;
    }
}
