package org.wisard4j.train;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.EncoderSpec;
import org.wisard4j.mapping.Wiring;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;
import org.wisard4j.train.TrainOptions.MappingKind;

/** The designs that are worth trying for some rows, the likeliest first. */
final class Designs {
    /** Windows, as shares of an image's longer side. */
    private static final double[] WINDOWS = {0.32, 0.2, 0.55};

    private static final int MOST_THRESHOLDS = 32;
    private static final int BITS_FOR_NUMBERS = 8192;

    private Designs() {}

    static List<Design> of(Examples examples, TrainOptions options) {
        Table inputs = examples.inputs();
        boolean images = inputs.schema().size() == 1 && inputs.schema().field(0).type() == ColumnType.IMAGE;
        MappingKind kind = options.mapping;
        if (kind == MappingKind.LOCAL && !images) {
            throw new IllegalArgumentException("a local mapping needs images; use random or informative for a table");
        }
        Shape shape = inputs.schema().field(0).shape();
        boolean local = images && (kind == null || kind == MappingKind.LOCAL);
        List<Design> designs = new ArrayList<>();
        if (local && options.encoder == null && !options.mappingPerClass) {
            for (double share : WINDOWS) {
                designs.add(new PixelDesign(examples, window(shape, share), options));
            }
            return designs;
        }
        Encoder encoder =
                CanvasSearch.fit(options.encoder != null ? options.encoder : defaultEncoder(inputs), examples, options);
        return over(encoder, local ? shape : Shape.NONE, examples, options);
    }

    /** The designs for an encoder that is already fitted, whose bits are those of such images unless that is NONE. */
    static List<Design> over(Encoder encoder, Shape shape, Examples examples, TrainOptions options) {
        requireBits(encoder);
        MappingKind kind = options.mapping;
        if (kind == null && options.encoder != null && options.sizesAreGiven()) {
            kind = MappingKind.RANDOM;
        }
        Encoded encoded = new Encoded(encoder, options.threads);
        List<Design> designs = new ArrayList<>();
        if (kind == null || kind == MappingKind.LOCAL) {
            addLocal(designs, encoded, shape);
        }
        if (kind == null || kind == MappingKind.INFORMATIVE) {
            Examples some = examples.atMost(Information.rowsFor(encoder.width()));
            Information information =
                    new Information(encoder.encode(some.inputs(), options.threads), some.labels(), options.threads);
            designs.add(encoded.wired("informative mapping", () -> Wiring.weighted(information.weights(0.5))));
            designs.add(encoded.wired("sharply informative mapping", () -> Wiring.weighted(information.weights(1))));
        }
        if (kind == MappingKind.ORDERED) {
            designs.add(encoded.wired("ordered mapping", Wiring::ordered));
        } else if (kind == null || designs.isEmpty()) {
            designs.add(encoded.wired("random mapping", Wiring::random));
        }
        return designs;
    }

    static Encoder requireBits(Encoder encoder) {
        if (encoder.width() == 0) {
            throw new IllegalArgumentException("the encoder finds no bits in these rows; give another --encoder");
        }
        return encoder;
    }

    private static void addLocal(List<Design> designs, Encoded encoded, Shape shape) {
        if (shape.size() > 0 && encoded.encoder.width() % shape.size() == 0) {
            for (double share : WINDOWS) {
                int window = window(shape, share * 1.25);
                designs.add(encoded.wired(
                        PixelDesign.name(window), () -> Wiring.local(shape.height(), shape.width(), window)));
            }
        }
    }

    private static int window(Shape shape, double share) {
        return (int) Math.max(4, Math.round(share * Math.max(shape.height(), shape.width())));
    }

    /** Fewer thresholds for each value as rows get wider, which keeps time and memory in step with the data. */
    static EncoderSpec defaultEncoder(Table inputs) {
        return defaultEncoder(inputs, MOST_THRESHOLDS, BITS_FOR_NUMBERS);
    }

    static EncoderSpec defaultEncoder(Table inputs, int mostThresholds, int bits) {
        long values = inputs.schema().fields().stream()
                .mapToLong(field -> Math.max(1, field.shape().size()))
                .sum();
        return EncoderSpec.parse("mixed:" + Math.max(2, Math.min(mostThresholds, bits / values)));
    }

    /** One encoder that several designs wire in different ways, so that rows are encoded once. */
    private static final class Encoded {
        private final Encoder encoder;
        private final int threads;
        private final IdentityHashMap<Table, BitMatrix> bits = new IdentityHashMap<>();

        Encoded(Encoder encoder, int threads) {
            this.encoder = encoder;
            this.threads = threads;
        }

        Design wired(String name, Supplier<Wiring> wiring) {
            return new Design() {
                @Override
                public Encoder encoder(int tupleSize, int rams) {
                    return encoder;
                }

                @Override
                public Wiring wiring() {
                    return wiring.get();
                }

                @Override
                public String name() {
                    return name;
                }

                @Override
                public BitMatrix bits(Table rows, int tupleSize, int rams) {
                    return bits.computeIfAbsent(rows, absent -> encoder.encode(rows, threads));
                }
            };
        }
    }
}
