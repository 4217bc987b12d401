package org.wisard4j.encode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.encode.Concatenation.Part;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

/**
 * A named way to encode numbers and pixels, such as {@code quantile:16}, ready to be fitted to a table. Columns of
 * other types get the encoder of their type.
 */
public final class EncoderSpec {
    /** The spellings that {@link #parse} reads. */
    public static final String FORMS = "bits, digits:BASE, threshold:T, mean, thermometer:N, thermometer:N:MIN:MAX,"
            + " dynamic:N:MIN:MAX,N:MIN:MAX..., circular:N:MIN:MAX, quantile:N, gaussian:N, mixed:N,"
            + " or for series: series, shapes:N, rhythm:N, canvas:KERNELS[:OPTION...]";

    /** With no labels to choose by, shapes and rhythm each get this many bits beside the canvas. */
    private static final int BITS_OF_A_SERIES = 256;

    private final String text;
    private final Function<Numbers, Encoder> forNumbers;
    private final Function<ImageColumn, Encoder> forImages;

    /** Null where the spec says nothing about series. */
    private final @Nullable Function<Table, ? extends List<? extends Encoder>> forSeries;

    private final boolean anonymous;

    /** A run of columns of numbers, which has {@code before} of the table's {@code all} such columns before it. */
    private record Numbers(Table values, int before, int all, boolean anonymous) {
        Thermometer finish(Thermometer thermometer) {
            return anonymous ? thermometer.withRoundStandIns() : thermometer;
        }

        int columns() {
            return values.schema().size();
        }

        boolean anyMissing() {
            return IntStream.range(0, columns())
                    .anyMatch(column ->
                            Encoders.column(values, column, NumberColumn.class).anyMissing());
        }
    }

    private EncoderSpec(String text, Function<Numbers, Encoder> forNumbers, Function<ImageColumn, Encoder> forImages) {
        this(text, forNumbers, forImages, null, false);
    }

    private EncoderSpec(
            String text,
            Function<Numbers, Encoder> forNumbers,
            Function<ImageColumn, Encoder> forImages,
            @Nullable Function<Table, ? extends List<? extends Encoder>> forSeries,
            boolean anonymous) {
        this.anonymous = anonymous;
        this.text = text;
        this.forNumbers = forNumbers;
        this.forImages = forImages;
        this.forSeries = forSeries;
    }

    /**
     * One of {@link #FORMS}.
     *
     * @throws IllegalArgumentException if the text has another form, or a size is out of range
     */
    public static EncoderSpec parse(String spec) {
        String text = spec.strip().toLowerCase(Locale.ROOT);
        String[] words = text.split(":", -1);
        try {
            boolean anyCount = words.length > 1 && (words[0].equals("dynamic") || words[0].equals("canvas"));
            return switch (words[0] + "/" + (anyCount ? "*" : words.length - 1)) {
                case "mean/0" -> mean(text);
                case "dynamic/*" -> dynamic(text);
                case "circular/3" ->
                    circular(
                            text,
                            Circular.of(
                                    1,
                                    Integer.parseInt(words[1]),
                                    Double.parseDouble(words[2]),
                                    Double.parseDouble(words[3])));
                case "canvas/*" ->
                    canvas(text, CanvasOptions.parse(List.of(words).subList(1, words.length)));
                case "series/0" -> fitted(text, Spacing.MIXED, 32);
                case "shapes/1", "rhythm/1" -> features(text, SeriesEncoder.checkBits(Integer.parseInt(words[1])));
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
        return new EncoderSpec(text, numbers -> new Digits(numbers.columns(), checked), images -> {
            if (base != 2) {
                throw notForImages(text);
            }
            return new PixelEncoder(images.shape(), pixelTests(images, pixel -> new double[] {0}), true);
        });
    }

    private static EncoderSpec fixed(String text, Thermometer forOneColumn) {
        double[] each = forOneColumn.thresholds(0);
        return new EncoderSpec(
                text,
                numbers -> numbers.finish(
                        Thermometer.alike(numbers.columns(), each).withMissingBitsFor(numbers.values())),
                images -> new PixelEncoder(images.shape(), pixelTests(images, pixel -> each)));
    }

    private static EncoderSpec fitted(String text, Spacing spacing, int size) {
        Thermometer.checkSize(size);
        return new EncoderSpec(
                text,
                numbers -> numbers.anonymous()
                        ? Thermometer.fitRound(numbers.values(), spacing, size)
                        : Thermometer.fit(numbers.values(), spacing, size),
                images -> new PixelEncoder(
                        images.shape(), pixelTests(images, pixel -> spacing.thresholds(sorted(images, pixel), size))));
    }

    private static EncoderSpec mean(String text) {
        return new EncoderSpec(
                text,
                numbers -> numbers.anyMissing()
                        ? MeanThreshold.withMissingBits(numbers.columns())
                        : MeanThreshold.of(numbers.columns()),
                images -> MeanThreshold.forImages(images.shape().size()));
    }

    private static EncoderSpec dynamic(String text) {
        double[][] thresholds = Arrays.stream(
                        text.substring(text.indexOf(':') + 1).split(",", -1))
                .map(part -> part.strip().split(":", -1))
                .map(words -> {
                    if (words.length != 3) {
                        throw new NumberFormatException();
                    }
                    return Thermometer.steps(
                            Integer.parseInt(words[0]), Double.parseDouble(words[1]), Double.parseDouble(words[2]));
                })
                .toArray(double[][]::new);
        return forNumbersOnly(text, numbers -> {
            if (numbers.all() != thresholds.length) {
                throw new IllegalArgumentException("the dynamic thermometer has " + thresholds.length
                        + " ranges, but there are " + numbers.all() + " columns of numbers; give one for each");
            }
            return numbers.finish(Thermometer.of(
                            Arrays.copyOfRange(thresholds, numbers.before(), numbers.before() + numbers.columns()))
                    .withMissingBitsFor(numbers.values()));
        });
    }

    private static EncoderSpec circular(String text, Circular forOneColumn) {
        return forNumbersOnly(
                text,
                numbers -> (numbers.anyMissing() ? forOneColumn.withMissingBits() : forOneColumn)
                        .forColumns(numbers.columns()));
    }

    private static EncoderSpec forNumbersOnly(String text, Function<Numbers, Encoder> forNumbers) {
        return new EncoderSpec(text, forNumbers, images -> {
            throw notForImages(text);
        });
    }

    private static IllegalArgumentException notForImages(String text) {
        return new IllegalArgumentException("images cannot be encoded as " + text);
    }

    private static EncoderSpec canvas(String text, CanvasOptions options) {
        return fitted(text, Spacing.MIXED, 32).orForSeries(series -> List.of(options.fit(series)));
    }

    private static EncoderSpec features(String text, int bits) {
        return fitted(text, Spacing.MIXED, 32)
                .orForSeries(series -> List.of(
                        text.startsWith("shapes")
                                ? SeriesEncoder.shapes(series, bits, SeededRandom.DEFAULT_SEED)
                                : SeriesEncoder.rhythm(series, bits, SeededRandom.DEFAULT_SEED)));
    }

    /** Whether it can only be meant for series. */
    public boolean isForSeries() {
        return text.matches("(series|shapes|rhythm|canvas).*");
    }

    /** Whether it leaves the encoder of a series to training. */
    public boolean leavesSeriesOpen() {
        return forSeries == null;
    }

    /** This spec, with these encoders for each table of one series column, unless it names one itself. */
    public EncoderSpec orForSeries(Function<Table, ? extends List<? extends Encoder>> encoders) {
        return forSeries != null ? this : new EncoderSpec(text, forNumbers, forImages, encoders, anonymous);
    }

    /**
     * This spec for a model that can untrain, whose encoder must not remember a row: it hashes categories and keeps no
     * names, and the thresholds that it fits are round numbers that no single row decides.
     */
    public EncoderSpec anonymous() {
        return new EncoderSpec(text, forNumbers, forImages, forSeries, true);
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

    /**
     * An encoder for every column of the table, fitted to its rows. Bits follow the order of the columns.
     *
     * @throws IllegalArgumentException if the spec does not suit the table's columns
     * @throws WisardException if the values cannot be encoded
     */
    public Encoder fit(Table values) {
        List<Field> fields = values.schema().fields();
        List<Part> parts = new ArrayList<>();
        int numbers = (int) fields.stream().filter(EncoderSpec::isNumber).count();
        if (isForSeries() && fields.stream().noneMatch(field -> field.type() == ColumnType.SERIES)) {
            throw new IllegalArgumentException("the encoder " + text + " is for series, and these rows have none");
        }
        for (int first = 0, before = 0, end; first < fields.size(); first = end) {
            end = first + 1;
            while (end < fields.size() && isNumber(fields.get(first)) && isNumber(fields.get(end))) {
                end++;
            }
            Table run = values.selectColumns(IntStream.range(first, end).toArray());
            List<? extends Encoder> encoders = fitRun(new Numbers(run, before, numbers, anonymous));
            before += isNumber(fields.get(first)) ? end - first : 0;
            if (end - first == fields.size() && encoders.size() == 1) {
                return encoders.get(0);
            }
            for (Encoder encoder : encoders) {
                if (encoder.base() != 2) {
                    throw new WisardException(
                            "the encoder " + text + " needs a table in which every column holds digits");
                }
                parts.add(new Part(encoder, IntStream.range(first, end).boxed().toList()));
            }
        }
        return new Concatenation(fields.size(), parts);
    }

    private static boolean isNumber(Field field) {
        return field.type() == ColumnType.NUMBER || field.type() == ColumnType.BOOLEAN;
    }

    /** One column, or a run of columns of numbers. */
    private List<? extends Encoder> fitRun(Numbers place) {
        Table run = place.values();
        return switch (run.schema().field(0).type()) {
            case NUMBER, BOOLEAN -> List.of(forNumbers.apply(place));
            case TIME -> List.of(anonymous ? Cycles.fit(run).rounded(run) : Cycles.fit(run));
            case CATEGORY, ID -> {
                TextColumn values = (TextColumn) run.column(0);
                boolean verbatim = run.schema()
                        .notation()
                        .verbatim()
                        .contains(run.schema().field(0).name());
                yield List.of(anonymous ? HashedCategory.fit(values, verbatim) : OneHot.fit(values, verbatim));
            }
            case TEXT -> List.of(HashedText.fit((TextColumn) run.column(0)));
            case IMAGE -> List.of(forImages.apply((ImageColumn) run.column(0)));
            case SERIES ->
                forSeries != null
                        ? forSeries.apply(run)
                        : List.of(
                                CanvasOptions.allRound().fit(run),
                                SeriesEncoder.shapes(run, BITS_OF_A_SERIES, SeededRandom.DEFAULT_SEED),
                                SeriesEncoder.rhythm(run, BITS_OF_A_SERIES, SeededRandom.DEFAULT_SEED));
        };
    }

    @Override
    public String toString() {
        return text;
    }
}
