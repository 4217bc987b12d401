package org.wisard4j.io.image;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.source.Batches;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.ModelNames;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Layout;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;
import org.wisard4j.table.text.Values;

/** A table whose rows are images, one pixel a column, as MNIST is often saved. */
public final class PixelRowsSource extends FileSource {
    private static final int WHITE = 255;
    /** Rounding fractions to fewer levels than this loses what a model could have used. */
    private static final int FEWEST_LEVELS = 16;

    private final FileSource table;
    private final Shape shape;
    private final Schema schema;
    private final int label;
    /** The pixels, then the label if there is one. */
    private final Selection cells;

    private final double scale;

    public PixelRowsSource(FileSource table, Shape shape) throws IOException {
        super(table.input);
        this.table = table;
        this.shape = shape;
        Schema found = table.schema();
        int labelColumn = labelColumn(found);
        int[] pixels = IntStream.range(0, found.size())
                .filter(column -> column != labelColumn && found.field(column).type() != ColumnType.ID)
                .toArray();
        if (pixels.length != shape.size()) {
            throw input.error("a " + shape + " image has " + shape.size() + " values, but a row has " + pixels.length
                    + (labelColumn < 0 ? "" : " beside its label"));
        }
        List<Field> numbers = found.select(pixels).fields().stream()
                .map(field -> field.as(ColumnType.NUMBER))
                .toList();
        Selection selection = new Selection(pixels, new Schema(numbers, true));
        scale = isFromZeroToOne(selection) ? WHITE : 1;
        List<Field> fields = new ArrayList<>(List.of(new Field("image", ColumnType.IMAGE, shape)));
        label = labelColumn < 0 ? Layout.NO_LABEL : Math.min(labelColumn, 1);
        if (labelColumn >= 0) {
            Field labels = found.field(labelColumn);
            selection = selection.and(new Selection(new int[] {labelColumn}, found.select(labelColumn)));
            fields.add(
                    label, new Field(ModelNames.label(input, found.named() ? labels.name() : "label"), labels.type()));
        }
        cells = selection;
        schema = new Schema(fields, true, found.notation());
    }

    /** The shape that the user or the model gives to images, or null if this is an ordinary table. */
    public static @Nullable Shape shapeFor(FileSource source) {
        if (source.schema().fields().stream().anyMatch(field -> field.type() == ColumnType.IMAGE)) {
            return null;
        }
        Field image = ModelNames.first(source.input.options, ColumnType.IMAGE);
        return image != null ? image.shape() : source.input.options.imageShape;
    }

    private int labelColumn(Schema found) {
        Layout expected = input.options.expected;
        if (found.size() == shape.size()) {
            return Layout.NO_LABEL;
        }
        if (table.defaultLabel() >= 0 || expected == null || found.named()) {
            return table.defaultLabel();
        }
        int column = expected.label() == 0 ? 0 : found.size() - 1;
        input.note("column " + (column + 1) + " is taken for the label, and the others for pixels (`label`)");
        return column;
    }

    private boolean isFromZeroToOne(Selection pixels) throws IOException {
        double most = 0;
        boolean fractions = false;
        try (Batches batches = table.open(pixels)) {
            for (Table batch = batches.next(); batch != null; batch = batches.next()) {
                for (int column = 0; column < shape.size(); column++) {
                    for (double value : ((NumberColumn) batch.column(column)).values()) {
                        most = value > most ? value : most;
                        fractions |= value != Math.rint(value);
                    }
                }
                if (most >= FEWEST_LEVELS || (most > 1 && !fractions)) {
                    return false;
                }
            }
        }
        if (most > 1 && input.options.expected == null) {
            throw input.error("its values run up to " + Values.category(most) + ", and would lose their fractions as"
                    + " pixels; scale them to run from 0 to 1, or read them as numbers, without `imageSize`");
        }
        if (most <= 1) {
            input.note("its values are read as pixels from 0 to 1");
        }
        return most <= 1;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public int defaultLabel() {
        return label;
    }

    @Override
    public Batches open(Selection selection) throws IOException {
        Batches rows = table.open(cells);
        return Batches.of(rows, () -> {
            Table batch = rows.next();
            if (batch == null) {
                return null;
            }
            List<Column> columns = new ArrayList<>(List.of(images(batch)));
            if (label >= 0) {
                columns.add(label, batch.column(shape.size()));
            }
            return select(new Table(schema, columns, batch.places()), selection);
        });
    }

    private Column images(Table batch) {
        int size = shape.size();
        byte[] pixels = new byte[batch.rows() * size];
        boolean rounded = false;
        for (int column = 0; column < size; column++) {
            double[] values = ((NumberColumn) batch.column(column)).values();
            for (int row = 0; row < values.length; row++) {
                if (!(values[row] >= 0 && values[row] <= WHITE)) {
                    throw batch.error(
                            row, column, Values.quote(Values.category(values[row])) + " is no pixel from 0 to 255");
                }
                long level = Math.round(values[row] * scale);
                rounded |= (double) level != values[row];
                pixels[row * size + column] = (byte) level;
            }
        }
        if (rounded && scale == 1) {
            input.note("its values are rounded to whole pixels from 0 to 255");
        }
        return new ImageColumn(shape, pixels);
    }

    @Override
    public void close() throws IOException {
        table.close();
    }
}
