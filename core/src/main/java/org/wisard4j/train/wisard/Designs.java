package org.wisard4j.train.wisard;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.EncoderSpec;
import org.wisard4j.encode.kernel.Blur;
import org.wisard4j.mapping.Wiring;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;
import org.wisard4j.train.TrainOptions.MappingKind;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;
import org.wisard4j.train.series.CanvasSearch;

/** The designs that are worth trying for some rows, the likeliest first. */
public final class Designs {
    /** Windows, as shares of an image's longer side. */
    private static final double[] WINDOWS = {0.32, 0.2, 0.55};

    /** Radii, as shares of its shorter side. Many images cover the ways in which lines vary, and need none. */
    private static final double[] BLURS = {0.035, 0.09};

    private static final int FEW_IMAGES = 3000;
    private static final int WIDE_COLUMN = 128;
    private static final int MOST_THRESHOLDS = 32;
    private static final int BITS_FOR_NUMBERS = 8192;

    private Designs() {}

    static List<InputDesign> of(Examples examples, Options options) {
        Table inputs = examples.inputs();
        boolean images = inputs.schema().size() == 1 && inputs.schema().field(0).type() == ColumnType.IMAGE;
        MappingKind kind = options.has(Option.MAPPING) ? options.get(Option.MAPPING) : null;
        if (kind == MappingKind.LOCAL && !images) {
            throw new IllegalArgumentException("a local mapping needs images; use random or informative for a table");
        }
        Shape shape = inputs.schema().field(0).shape();
        boolean local = images && (kind == null || kind == MappingKind.LOCAL);
        List<InputDesign> designs = new ArrayList<>();
        if (local && !options.has(Option.ENCODER) && !options.has(Option.MAPPING_PER_CLASS)) {
            for (double share : WINDOWS) {
                designs.add(new PixelDesign(examples, window(shape, share), 0, options));
            }
            for (int radius : examples.allRows() <= FEW_IMAGES ? blurs(shape) : new int[0]) {
                designs.add(new PixelDesign(examples, window(shape, WINDOWS[0]), radius, options));
            }
            return designs;
        }
        Encoder encoder = CanvasSearch.fit(
                options.get(Option.ENCODER, defaultEncoder(inputs)).anonymous(), examples, options);
        return over(encoder, local ? shape : Shape.NONE, examples, options);
    }

    /** The designs for an encoder that is already fitted, whose bits are those of such images unless that is NONE. */
    private static List<InputDesign> over(Encoder encoder, Shape shape, Examples examples, Options options) {
        requireBits(encoder);
        MappingKind kind = options.has(Option.MAPPING) ? options.get(Option.MAPPING) : null;
        if (kind == null && options.has(Option.ENCODER) && options.sizesAreGiven()) {
            kind = MappingKind.RANDOM;
        }
        EncodedDesign encoded = new EncodedDesign(encoder, examples, options.threads());
        List<InputDesign> designs = new ArrayList<>();
        if (kind == null || kind == MappingKind.LOCAL) {
            addLocal(designs, encoded, encoder.width(), shape);
        }
        if (kind == null || kind == MappingKind.INFORMATIVE) {
            if (hasAWideColumn(encoder)) {
                designs.add(encoded.informed(
                        "informative mapping, column by column", information -> information.weightsByColumn(encoder)));
            }
            designs.add(encoded.informed("informative mapping", information -> information.weights(0.5)));
            designs.add(encoded.informed("sharply informative mapping", information -> information.weights(1)));
        }
        if (kind == MappingKind.ORDERED) {
            designs.add(encoded.wired("ordered mapping", Wiring.ordered()));
        } else if (kind == null || designs.isEmpty()) {
            designs.add(encoded.wired("random mapping", Wiring.random()));
        }
        return designs;
    }

    public static Encoder requireBits(Encoder encoder) {
        if (encoder.width() == 0) {
            throw new IllegalArgumentException("the encoder finds no bits in these rows; give another `encoder`");
        }
        return encoder;
    }

    /** Whether text or a category of very many names stands beside other columns, which its bits could crowd out. */
    private static boolean hasAWideColumn(Encoder encoder) {
        int[] bits = new int[encoder.columns()];
        for (int position = 0; bits.length > 1 && position < encoder.width(); position++) {
            if (++bits[encoder.columnOf(position)] > WIDE_COLUMN) {
                return true;
            }
        }
        return false;
    }

    private static void addLocal(List<InputDesign> designs, EncodedDesign encoded, int width, Shape shape) {
        if (shape.size() > 0 && width % shape.size() == 0) {
            for (double share : WINDOWS) {
                int window = window(shape, share * 1.25);
                designs.add(
                        encoded.wired(PixelDesign.name(window), Wiring.local(shape.height(), shape.width(), window)));
            }
        }
    }

    private static int[] blurs(Shape shape) {
        return Arrays.stream(BLURS)
                .mapToInt(share ->
                        (int) Math.min(Blur.MAX_RADIUS, Math.round(share * Math.min(shape.height(), shape.width()))))
                .filter(radius -> radius > 0)
                .distinct()
                .toArray();
    }

    private static int window(Shape shape, double share) {
        return (int) Math.max(4, Math.round(share * Math.max(shape.height(), shape.width())));
    }

    /** Fewer thresholds for each value as rows get wider, which keeps time and memory in step with the data. */
    static EncoderSpec defaultEncoder(Table inputs) {
        return defaultEncoder(inputs, MOST_THRESHOLDS, BITS_FOR_NUMBERS);
    }

    public static EncoderSpec defaultEncoder(Table inputs, int mostThresholds, int bits) {
        long values = inputs.schema().fields().stream()
                .mapToLong(field -> Math.max(1, field.shape().size()))
                .sum();
        return EncoderSpec.parse("mixed:" + Math.max(2, Math.min(mostThresholds, bits / values)));
    }
}
