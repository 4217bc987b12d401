package org.wisard4j.web.api;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.wisard4j.WisardException;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Notation;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.SeriesColumn;
import org.wisard4j.table.Shape;
import org.wisard4j.table.TextColumn;
import org.wisard4j.table.text.Values;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Collects one column's values from JSON. */
interface JsonColumn {
    /** Takes the value that starts at the current token, or says why not in a {@link WisardException}. */
    void add(JsonParser json);

    Column build();

    static JsonColumn of(Field field, Notation notation) {
        return switch (field.type()) {
            case NUMBER -> new Numbers(notation);
            case IMAGE -> new Images(field.shape());
            case SERIES -> new Series(field.shape().channels());
            case BOOLEAN, TIME, CATEGORY, TEXT, ID -> new Texts();
        };
    }

    private static String text(JsonParser json) {
        if (json.currentToken().isStructStart()) {
            throw new WisardException("it takes one value, not a list or an object");
        }
        return json.currentToken() == JsonToken.VALUE_NULL ? "" : json.getString();
    }

    /** Values as they are written, which the pipeline then reads as it would the cells of any table. */
    final class Texts implements JsonColumn {
        private final List<String> values = new ArrayList<>();

        @Override
        public void add(JsonParser json) {
            values.add(text(json));
        }

        @Override
        public Column build() {
            return TextColumn.of(values);
        }
    }

    final class Numbers implements JsonColumn {
        private final Notation notation;
        private double[] values = new double[1];
        private int size;

        Numbers(Notation notation) {
            this.notation = notation;
        }

        @Override
        public void add(JsonParser json) {
            if (size == values.length) {
                values = Arrays.copyOf(values, 4 * size);
            }
            values[size++] = json.currentToken().isNumeric() ? json.getDoubleValue() : parse(Values.strip(text(json)));
        }

        private double parse(String text) {
            double number = Values.number(text);
            if (Double.isNaN(number) && !Values.isMissingQuantity(text) && !notation.isMissing(text)) {
                throw new WisardException(Values.mismatch(text, ColumnType.NUMBER));
            }
            return number;
        }

        @Override
        public NumberColumn build() {
            return new NumberColumn(size == values.length ? values : Arrays.copyOf(values, size));
        }
    }

    /** An image is a list of its values, flat or nested by line and pixel. */
    final class Images implements JsonColumn {
        private final ByteArrayOutputStream pixels = new ByteArrayOutputStream();
        private final Shape shape;
        private final byte[] image;
        private int size;

        Images(Shape shape) {
            this.shape = shape;
            this.image = new byte[shape.size()];
        }

        @Override
        public void add(JsonParser json) {
            size = 0;
            readList(json, 0);
            require(size == image.length);
            pixels.writeBytes(image);
        }

        private void readList(JsonParser json, int depth) {
            require(json.currentToken() == JsonToken.START_ARRAY && depth < 3);
            int start = size;
            for (JsonToken token = json.nextToken(); token != JsonToken.END_ARRAY; token = json.nextToken()) {
                if (token.isNumeric()) {
                    double value = json.getDoubleValue();
                    require(size < image.length && value == ((int) value & 0xFF));
                    image[size++] = (byte) value;
                } else {
                    readList(json, depth + 1);
                }
            }
            // Lines of another length would be a transposed image, or one with its channels first.
            require(depth == 0 || size - start == shape.channels() * (depth == 1 ? shape.width() : 1));
        }

        private void require(boolean condition) {
            if (!condition) {
                throw new WisardException("a " + shape + " image must be a list of " + image.length
                        + " whole numbers from 0 to 255, flat or line by line");
            }
        }

        @Override
        public Column build() {
            return new ImageColumn(shape, pixels.toByteArray());
        }
    }

    /** A series is a list of channels, each a list of numbers; a lone channel may stand by itself. */
    final class Series implements JsonColumn {
        private final List<double[][]> sequences = new ArrayList<>();
        private final int channels;

        Series(int channels) {
            this.channels = channels;
        }

        @Override
        public void add(JsonParser json) {
            List<double[]> found = new ArrayList<>();
            if (json.currentToken() != JsonToken.VALUE_NULL) {
                require(json.currentToken() == JsonToken.START_ARRAY);
                if (json.nextToken() != JsonToken.START_ARRAY) {
                    found.add(readChannel(json));
                } else {
                    for (; json.currentToken() != JsonToken.END_ARRAY; json.nextToken()) {
                        require(json.currentToken() == JsonToken.START_ARRAY && found.size() < channels);
                        json.nextToken();
                        found.add(readChannel(json));
                    }
                }
                require(found.size() == channels && found.stream().allMatch(one -> one.length == found.get(0).length));
            }
            sequences.add(found.isEmpty() ? new double[channels][0] : found.toArray(new double[0][]));
        }

        private static double[] readChannel(JsonParser json) {
            Numbers values = new Numbers(Notation.PLAIN);
            for (; json.currentToken() != JsonToken.END_ARRAY; json.nextToken()) {
                values.add(json);
            }
            return values.build().values();
        }

        private void require(boolean condition) {
            if (!condition) {
                throw new WisardException("a series must be a list of "
                        + (channels == 1 ? "numbers" : channels + " channels, each a list of as many numbers"));
            }
        }

        @Override
        public Column build() {
            return new SeriesColumn(sequences);
        }
    }
}
