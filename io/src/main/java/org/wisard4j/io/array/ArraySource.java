package org.wisard4j.io.array;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.source.Batches;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.source.Limits;
import org.wisard4j.io.source.Places;
import org.wisard4j.table.ByteRows;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.DoubleRows;
import org.wisard4j.table.Field;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Layout;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

/** An IDX or .npy array whose first dimension counts rows: a table, or with three or four dimensions, images. */
public final class ArraySource extends FileSource {
    private static final int WHITE = 255;

    /** A batch of rows that are wider than this has under 64 of them. */
    private static final int WIDE = 1 << 15;

    private final ArrayHeader header;
    private final int rowBytes;
    private final Schema schema;
    private final @Nullable Shape image;
    private final boolean channelsFirst;
    /** What the elements are multiplied by to give pixels from 0 to 255. */
    private double scale = 1;

    public ArraySource(Input input) throws IOException {
        super(input);
        try (InputStream bytes = input.bytes()) {
            header = ArrayHeader.read(input, bytes);
        }
        rowBytes = header.width() * header.size();
        if (header.columnMajor()) {
            input.unpackedFile();
        }
        int dimensions = header.shape().size();
        channelsFirst = dimensions == 4 && header.length(3) > 4 && header.length(1) <= 4;
        image = dimensions > 2 && !header.isText() && wantsImages() ? imageShape() : null;
        if (image != null) {
            schema = new Schema(List.of(new Field("image", ColumnType.IMAGE, image)), true);
        } else {
            List<Field> fields = Schema.numbers(header.width()).fields();
            if (header.isText()) {
                fields = fields.stream()
                        .map(field -> field.as(ColumnType.CATEGORY))
                        .toList();
            }
            schema = retyped(new Schema(fields, false, input.options.notation));
        }
    }

    private boolean wantsImages() throws IOException {
        Layout expected = input.options.expected;
        if (expected != null
                && expected.columns().field(expected.inputPositions()[0]).type() != ColumnType.IMAGE) {
            return false;
        }
        if (holdsBytes()) {
            scale = header.kind() == 'b' ? WHITE : 1;
            return true;
        }
        PixelCheck pixels = new PixelCheck(header, imageShape(), channelsFirst);
        try (Elements elements = new Elements()) {
            for (ByteBuffer batch = elements.next(); batch != null; batch = elements.next()) {
                if (!pixels.add(batch)) {
                    return readAsNumbers();
                }
            }
        }
        boolean asked = expected != null || input.options.imageShape != null;
        if (!asked && !pixels.isExact() && !pixels.looksLikePictures()) {
            return readAsNumbers();
        }
        scale = pixels.scale();
        if (scale != 1 || !pixels.isExact()) {
            input.note("its values are read as pixels from 0 to " + (scale == 1 ? WHITE : 1)
                    + (pixels.isExact() ? "" : ", rounded to 256 levels; an array of two dimensions is read exactly"));
        }
        return true;
    }

    private boolean readAsNumbers() {
        input.note("its values are not pixels from 0 to 1 or 0 to 255, so each is read as a column of numbers");
        return false;
    }

    private Shape imageShape() {
        if (channelsFirst) {
            return new Shape(header.length(2), header.length(3), header.length(1));
        }
        return new Shape(header.length(1), header.length(2), header.shape().size() == 4 ? header.length(3) : 1);
    }

    private boolean holdsBytes() {
        return header.size() == 1 && (header.kind() == 'u' || header.kind() == 'b');
    }

    public long rows() {
        return header.rows();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public int defaultLabel() {
        if (input.options.label != null) {
            return find(schema, input.options.label);
        }
        return image != null || schema.size() == 1 || input.options.unlabelled ? Layout.NO_LABEL : schema.size() - 1;
    }

    @Override
    public Batches open(Selection selection) throws IOException {
        Elements elements = new Elements();
        return Batches.of(elements, () -> {
            long first = elements.rowsRead + 1;
            ByteBuffer batch = elements.next();
            if (batch == null) {
                return null;
            }
            List<? extends Column> columns = image != null ? List.of(images(batch, image)) : columns(batch);
            return select(new Table(schema, columns, Places.numbered(input.name + ", row ", first)), selection);
        });
    }

    @SuppressWarnings("ByteBufferBackingArray") // A batch wraps a whole array of its own.
    private Column images(ByteBuffer batch, Shape shape) {
        if (header.kind() == 'u' && header.size() == 1 && (!channelsFirst || shape.channels() == 1)) {
            return new ImageColumn(shape, batch.array());
        }
        byte[] pixels = new byte[batch.limit() / header.size()];
        int size = shape.size();
        int plane = size / shape.channels();
        for (int i = 0; i < pixels.length; i++) {
            int within = channelsFirst ? i % size : 0;
            int to = channelsFirst ? i - within + within % plane * shape.channels() + within / plane : i;
            pixels[to] = (byte) Math.round(header.number(batch, i) * scale);
        }
        return new ImageColumn(shape, pixels);
    }

    private List<? extends Column> columns(ByteBuffer batch) {
        int width = header.width();
        if (holdsBytes()) {
            return new ByteRows(batch, width).columns();
        }
        int rows = batch.limit() / rowBytes;
        if (width > WIDE && !header.isText()) {
            double[] values = new double[rows * width];
            Arrays.setAll(values, index -> header.number(batch, index));
            return new DoubleRows(values, width).columns();
        }
        List<Column> columns = new ArrayList<>(width);
        for (int column = 0; column < width; column++) {
            if (header.isText()) {
                String[] values = new String[rows];
                for (int row = 0; row < rows; row++) {
                    values[row] = header.text(batch, row * width + column);
                }
                columns.add(new TextColumn(values));
            } else {
                double[] values = new double[rows];
                for (int row = 0; row < rows; row++) {
                    values[row] = header.number(batch, row * width + column);
                }
                columns.add(new NumberColumn(values));
            }
        }
        return columns;
    }

    /** The array's bytes in batches of whole rows, with the last index varying fastest. */
    private final class Elements implements Closeable {
        private final InputStream bytes = input.bytes();
        private long rowsRead;

        Elements() throws IOException {
            ArrayHeader.read(input, bytes);
        }

        @Nullable
        ByteBuffer next() throws IOException {
            long held =
                    image != null || holdsBytes() ? rowBytes : Math.max(rowBytes, (long) Double.BYTES * header.width());
            int rows = (int) Math.min(Limits.batchRows(held), header.rows() - rowsRead);
            if (rows == 0) {
                if (!header.columnMajor() && bytes.read() >= 0) {
                    throw input.error("more follows the " + header.rows() + " rows that its header announces");
                }
                return null;
            }
            byte[] batch = new byte[rows * rowBytes];
            if (header.columnMajor()) {
                ColumnMajor.read(input, header, rowsRead, batch);
            } else if (bytes.readNBytes(batch, 0, batch.length) < batch.length) {
                throw input.damaged(new EOFException());
            }
            rowsRead += rows;
            input.progress(rowsRead / (double) header.rows());
            return ByteBuffer.wrap(batch).order(header.order());
        }

        @Override
        public void close() throws IOException {
            bytes.close();
        }
    }
}
