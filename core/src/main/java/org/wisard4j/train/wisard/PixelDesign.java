package org.wisard4j.train.wisard;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.PixelEncoder;
import org.wisard4j.encode.PixelEncoder.Test;
import org.wisard4j.encode.kernel.Blur;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.mapping.Wiring;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.option.Options;

/**
 * For images: every RAM has bits of its own, from one small window. Most compare two pixels, which holds up when the
 * lighting changes, and each is the more informative of two that were drawn.
 */
final class PixelDesign implements InputDesign {
    /** Comparisons ignore the lighting; the other bits are thresholds, which see brightness itself. */
    private static final double SHARE_OF_COMPARISONS = 0.85;
    /** More images would pick the better bit more surely, but every trial encodes them. */
    private static final int ROWS_TO_JUDGE_BITS = 1500;

    private final Examples examples;
    private final Shape shape;
    private final int window;
    private final int blur;
    private final Options options;
    private final IdentityHashMap<Table, BitMatrix> planes = new IdentityHashMap<>();
    private int darkest = 255;
    private int brightest;

    PixelDesign(Examples all, int window, int blur, Options options) {
        this.examples = all.atMost(ROWS_TO_JUDGE_BITS);
        this.window = window;
        this.blur = blur;
        this.options = options;
        ImageColumn images = Blur.of((ImageColumn) examples.inputs().column(0), blur);
        this.shape = images.shape();
        for (byte pixel : images.pixels()) {
            darkest = Math.min(darkest, pixel & 0xFF);
            brightest = Math.max(brightest, pixel & 0xFF);
        }
    }

    static String name(int window) {
        return "local mapping in windows of " + window + " pixels";
    }

    @Override
    public String name() {
        return name(window);
    }

    @Override
    public Wiring wiring() {
        return Wiring.ordered();
    }

    @Override
    public PixelEncoder encoder(int tupleSize, int rams) {
        Wiring.checkPositions(tupleSize, rams);
        List<Test> pairs = new ArrayList<>();
        for (int ram = 0; ram < rams; ram++) {
            drawPairs(tupleSize, new SeededRandom(options.seed(), ram), pairs);
        }
        BitMatrix bits = new PixelEncoder(shape, pairs).encodePlanes(planesOf(examples.inputs()), options.threads());
        MutualInformation information = new MutualInformation(bits, examples.labels(), options.threads());
        List<Test> tests = new ArrayList<>();
        for (int first = 0; first < pairs.size(); first += 2) {
            tests.add(pairs.get(information.of(first + 1) > information.of(first) ? first + 1 : first));
        }
        return new PixelEncoder(shape, tests).blurred(blur);
    }

    @Override
    public BitMatrix bits(Table rows, int tupleSize, int rams) {
        return encoder(tupleSize, rams).encodePlanes(planesOf(rows), options.threads());
    }

    private BitMatrix planesOf(Table rows) {
        return planes.computeIfAbsent(rows, absent -> PixelEncoder.planes(Blur.of((ImageColumn) rows.column(0), blur)));
    }

    private void drawPairs(int count, SeededRandom random, List<Test> pairs) {
        int high = Math.min(window, shape.height());
        int wide = Math.min(window, shape.width());
        int corner =
                random.nextInt(shape.height() - high + 1) * shape.width() + random.nextInt(shape.width() - wide + 1);
        int range = brightest - darkest;
        boolean compares = false;
        for (int i = 0; i < 2 * count; i++) {
            compares = i % 2 == 0 ? random.nextDouble() < SHARE_OF_COMPARISONS : compares;
            int pixel = drawValue(corner, high, wide, random);
            pairs.add(
                    compares
                            ? new Test(pixel, drawValue(corner, high, wide, random), range / 16)
                            : Test.above(pixel, darkest + 0.9 * range * random.nextDouble()));
        }
    }

    private int drawValue(int corner, int high, int wide, SeededRandom random) {
        int pixel = corner + random.nextInt(high) * shape.width() + random.nextInt(wide);
        return pixel * shape.channels() + random.nextInt(shape.channels());
    }
}
