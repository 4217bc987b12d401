package org.wisard4j.pipeline;

import java.util.ArrayList;
import java.util.List;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.format.ModelInput;
import org.wisard4j.format.ModelOutput;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Shape;

/** A pipeline's columns in the model file. */
final class LayoutFormat {
    private LayoutFormat() {}

    static void write(Layout layout, ModelOutput out) {
        out.writeBoolean(layout.columns().named());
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
        boolean named = in.readBoolean();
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
        return new Layout(new Schema(fields, named), in.readInt(fields.size()) - 1);
    }

    private static boolean hasShape(ColumnType type) {
        return type == ColumnType.IMAGE || type == ColumnType.SERIES;
    }
}
