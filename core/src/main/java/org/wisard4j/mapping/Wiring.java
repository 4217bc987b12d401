package org.wisard4j.mapping;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Checks;
import org.wisard4j.internal.util.SeededRandom;

/**
 * A rule for drawing a {@link Mapping} once the width of the rows is known. Immutable.
 *
 * <pre>{@code
 * Mapping mapping = Wiring.random().tupleSize(28).rams(200).draw(784, seed);
 * }</pre>
 */
public final class Wiring {
    /**
     * The tuple size where none is set. A longer tuple tells more patterns apart, but needs more rows to learn them.
     */
    public static final int DEFAULT_TUPLE_SIZE = 16;

    private enum Style {
        RANDOM,
        ORDERED,
        LOCAL,
        WEIGHTED
    }

    private final Style style;

    /** LOCAL: the image's height and width, and the window. WEIGHTED: the weights. */
    private final double[] parameters;

    private final int[] positions;
    private final int tupleSize;
    private final int rams;
    private final boolean completeAddressing;

    private Wiring(Style style, double[] parameters, int[] positions, int tupleSize, int rams, boolean complete) {
        this.style = style;
        this.parameters = parameters;
        this.positions = positions;
        this.tupleSize = checkTupleSize(tupleSize);
        this.rams = rams;
        this.completeAddressing = complete;
    }

    private static double[] checked(Style style, double[] parameters) {
        for (double value : parameters) {
            if (!(value >= 0 && Double.isFinite(value))) {
                throw new IllegalArgumentException("weights and image sizes must be finite and not negative");
            }
        }
        if (style == Style.LOCAL
                && (parameters.length != 3 || Arrays.stream(parameters).anyMatch(size -> size < 1))) {
            throw new IllegalArgumentException("the image's height and width, and the window, must be 1 or more");
        }
        return parameters;
    }

    private static Wiring of(Style style, double... parameters) {
        return new Wiring(style, checked(style, parameters), new int[0], DEFAULT_TUPLE_SIZE, 0, true);
    }

    /** Shuffles the positions and cuts them into tuples. */
    public static Wiring random() {
        return of(Style.RANDOM);
    }

    /** Cuts the positions into tuples as they come. */
    public static Wiring ordered() {
        return of(Style.ORDERED);
    }

    /**
     * Keeps each tuple inside a square window of an image, whose pixels may each have several adjacent bits.
     *
     * @throws IllegalArgumentException if a size is below 1
     */
    public static Wiring local(int imageHeight, int imageWidth, int window) {
        return of(Style.LOCAL, imageHeight, imageWidth, window);
    }

    /**
     * Draws each position with a chance in proportion to its weight.
     *
     * @throws IllegalArgumentException if a weight is negative or not finite
     */
    public static Wiring weighted(double[] weights) {
        return of(Style.WEIGHTED, weights.clone());
    }

    /**
     * How many positions each RAM reads.
     *
     * @throws IllegalArgumentException if the size is not from 1 to {@link Mapping#MAX_TUPLE_SIZE}
     */
    public Wiring tupleSize(int size) {
        return new Wiring(style, parameters, positions, size, rams, completeAddressing);
    }

    /**
     * How many RAMs there are. By default, as many as read each position once.
     *
     * @throws IllegalArgumentException if the count is below 1
     */
    public Wiring rams(int count) {
        return new Wiring(style, parameters, positions, tupleSize, checkRams(count), completeAddressing);
    }

    /**
     * Returns {@code count} if it is a valid setting.
     *
     * @throws IllegalArgumentException if it is below 1
     */
    public static int checkRams(int count) {
        return Checks.atLeast(1, count, "the number of RAMs");
    }

    /**
     * Refuses sizes whose mapping would be too large.
     *
     * @throws IllegalArgumentException if the tuples would hold more than {@link Mapping#MAX_POSITIONS} positions
     */
    public static void checkPositions(int tupleSize, int count) {
        if ((long) count * tupleSize > Mapping.MAX_POSITIONS) {
            throw new IllegalArgumentException(count + " RAMs with tuples of " + tupleSize + " pass the limit of "
                    + Mapping.MAX_POSITIONS + " wired positions");
        }
    }

    /**
     * Returns {@code size} if it is a valid setting.
     *
     * @throws IllegalArgumentException if it is not from 1 to {@link Mapping#MAX_TUPLE_SIZE}
     */
    public static int checkTupleSize(int size) {
        if (size < 1 || size > Mapping.MAX_TUPLE_SIZE) {
            throw new IllegalArgumentException(
                    "the tuple size must be from 1 to " + Mapping.MAX_TUPLE_SIZE + ", not " + size);
        }
        return size;
    }

    /** Whether a last, short tuple is filled with random positions (the default) or dropped. */
    public Wiring completeAddressing(boolean complete) {
        return new Wiring(style, parameters, positions, tupleSize, rams, complete);
    }

    /**
     * Restricts a random or ordered wiring to these positions; an ordered one takes them in this order.
     *
     * @throws IllegalArgumentException if there is none, one is negative, or the wiring is of another style
     */
    public Wiring positions(int... only) {
        if (style != Style.RANDOM && style != Style.ORDERED) {
            throw new IllegalArgumentException("only a random or ordered wiring can be restricted to positions");
        }
        if (only.length == 0 || IntStream.of(only).anyMatch(position -> position < 0)) {
            throw new IllegalArgumentException("give at least one position, and none below 0");
        }
        return new Wiring(style, parameters, only.clone(), tupleSize, rams, completeAddressing);
    }

    /**
     * The same width and seed always give the same mapping.
     *
     * @throws IllegalArgumentException if the rule does not fit rows of this width
     */
    public Mapping draw(int width, long seed) {
        int allowed = positions.length > 0 ? positions.length : width;
        int perCover = (allowed + (completeAddressing ? tupleSize - 1 : 0)) / tupleSize;
        if (perCover == 0) {
            throw new IllegalArgumentException(
                    "a tuple of " + tupleSize + " does not fit in " + allowed + " positions");
        }
        int count = rams > 0 ? rams : perCover;
        checkPositions(tupleSize, count);
        TupleDraw draw = switch (style) {
            case RANDOM, ORDERED ->
                TupleDraw.covers(
                        positions.length > 0
                                ? positions.clone()
                                : IntStream.range(0, width).toArray(),
                        perCover,
                        style == Style.RANDOM);
            case LOCAL -> TupleDraw.windows(width, (int) parameters[0], (int) parameters[1], (int) parameters[2]);
            case WEIGHTED -> TupleDraw.weighted(width, parameters);
        };
        int[][] tuples = new int[count][tupleSize];
        for (int ram = 0; ram < count; ram++) {
            // A generator for each RAM makes shorter local and weighted tuples the prefixes of longer ones.
            draw.fill(tuples[ram], ram, new SeededRandom(seed, ram));
        }
        return Mapping.of(width, tuples);
    }

    /** For the library itself: writes its part of a model file. */
    public void write(ModelOutput out) {
        out.writeString(style.name());
        out.writeDoubles(parameters);
        out.writePacked(positions);
        out.writeNumber(tupleSize);
        out.writeNumber(rams);
        out.writeBoolean(completeAddressing);
    }

    /** For the library itself: reads its part of a model file. */
    public static Wiring read(ModelInput in) {
        Style style = in.readEnum(Style.class);
        return new Wiring(
                style,
                checked(style, in.readDoubles()),
                in.readPacked(),
                in.readInt(Mapping.MAX_TUPLE_SIZE),
                in.readInt(Mapping.MAX_POSITIONS),
                in.readBoolean());
    }
}
