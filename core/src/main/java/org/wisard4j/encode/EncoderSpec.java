package org.wisard4j.encode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.encode.Concatenation.Part;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

/**
 * A named way to encode numbers and pixels, such as {@code quantile:16}, ready to be fitted to a table. Columns of
 * other types get the encoder of their type.
 */
public final class EncoderSpec {
    public static final String FORMS = "bits, digits:BASE, threshold:T, thermometer:N, thermometer:N:MIN:MAX,"
            + " quantile:N, gaussian:N or mixed:N";

    private final String text;
    private final Function<Table, Encoder> forNumbers;
    private final Function<ImageColumn, Encoder> forImages;

    private EncoderSpec(String text, Function<Table, Encoder> forNumbers, Function<ImageColumn, Encoder> forImages) {
        this.text = text;
        this.forNumbers = forNumbers;
        this.forImages = forImages;
    }

    /** One of {@link #FORMS}. */
    public static EncoderSpec parse(String spec) {
        String text = spec.strip().toLowerCase(Locale.ROOT);
        String[] words = text.split(":", -1);
        try {
            return switch (words[0] + "/" + (words.length - 1)) {
                case "bits/0" -> digits(text, 2);
                case "digits/1" -> digits(text, Integer.parseInt(words[1]));
                case "threshold/1" -> fixed(text, Thermometer.threshold(1, Double.parseDouble(words[1])));
                case "thermometer/3" ->
                    fixed(
                            text,
                            Thermometer.of(
                                    1,
                                    Integer.parseInt(words[1]),
                                    Double.parseDouble(words[2]),
                                    Double.parseDouble(words[3])));
                case "thermometer/1" -> fitted(text, Spacing.EVEN, Integer.parseInt(words[1]));
                case "quantile/1" -> fitted(text, Spacing.QUANTILE, Integer.parseInt(words[1]));
                case "gaussian/1" -> fitted(text, Spacing.GAUSSIAN, Integer.parseInt(words[1]));
                case "mixed/1" -> fitted(text, Spacing.MIXED, Integer.parseInt(words[1]));
                default -> throw new NumberFormatException();
            };
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("'" + spec + "' is no encoder; use " + FORMS, e);
        }
    }

    private static EncoderSpec digits(String text, int base) {
        int checked = new Digits(1, base).base();
        return new EncoderSpec(text, numbers -> new Digits(numbers.schema().size(), checked), images -> {
            if (base != 2) {
                throw new IllegalArgumentException("images cannot be encoded as " + text);
            }
            return new PixelEncoder(images.shape(), pixelTests(images, pixel -> new double[] {0}), true);
        });
    }

    private static EncoderSpec fixed(String text, Thermometer forOneColumn) {
        double[] each = forOneColumn.thresholds(0);
        return new EncoderSpec(
                text,
                numbers -> Thermometer.alike(numbers.schema().size(), each).withMissingBitsFor(numbers),
                images -> new PixelEncoder(images.shape(), pixelTests(images, pixel -> each)));
    }

    private static EncoderSpec fitted(String text, Spacing spacing, int size) {
        Thermometer.checkSize(size);
        return new EncoderSpec(
                text,
                numbers -> Thermometer.fit(numbers, spacing, size),
                images -> new PixelEncoder(
                        images.shape(), pixelTests(images, pixel -> spacing.thresholds(sorted(images, pixel), size))));
    }

    private static List<PixelEncoder.Test> pixelTests(ImageColumn images, IntFunction<double[]> thresholds) {
        List<PixelEncoder.Test> tests = new ArrayList<>();
        for (int pixel = 0; pixel < images.shape().size(); pixel++) {
            for (double threshold : thresholds.apply(pixel)) {
                tests.add(PixelEncoder.Test.above(pixel, threshold));
            }
        }
        return tests;
    }

    private static double[] sorted(ImageColumn images, int pixel) {
        int[] counts = new int[256];
        int step = images.shape().size();
        for (int at = pixel; at < images.pixels().length; at += step) {
            counts[images.pixels()[at] & 0xFF]++;
        }
        double[] sorted = new double[images.size()];
        for (int value = 0, end = 0; value < counts.length; end += counts[value++]) {
            Arrays.fill(sorted, end, end + counts[value], value);
        }
        return sorted;
    }

    /** An encoder for every column of the table, fitted to its rows. Bits follow the order of the columns. */
    public Encoder fit(Table values) {
        List<Field> fields = values.schema().fields();
        List<Part> parts = new ArrayList<>();
        for (int first = 0, end; first < fields.size(); first = end) {
            end = first + 1;
            while (end < fields.size() && isNumber(fields.get(first)) && isNumber(fields.get(end))) {
                end++;
            }
            Encoder encoder =
                    fitRun(values.selectColumns(IntStream.range(first, end).toArray()));
            if (end - first == fields.size()) {
                return encoder;
            }
            if (encoder.base() != 2) {
                throw new WisardException("the encoder " + text + " needs a table in which every column holds digits");
            }
            parts.add(new Part(encoder, IntStream.range(first, end).boxed().toList()));
        }
        return new Concatenation(fields.size(), parts);
    }

    private static boolean isNumber(Field field) {
        return field.type() == ColumnType.NUMBER || field.type() == ColumnType.BOOLEAN;
    }

    /** One column, or a run of columns of numbers. */
    private Encoder fitRun(Table run) {
        Field field = run.schema().field(0);
        return switch (field.type()) {
            case NUMBER, BOOLEAN -> forNumbers.apply(run);
            case TIME -> Cycles.fit(run);
            case CATEGORY, ID -> OneHot.fit((TextColumn) run.column(0));
            case TEXT -> HashedText.fit((TextColumn) run.column(0));
            case IMAGE -> forImages.apply((ImageColumn) run.column(0));
            case SERIES ->
                throw new WisardException("the encoder " + text + " cannot read the series '" + field.name() + "'");
        };
    }

    @Override
    public String toString() {
        return text;
    }
}
