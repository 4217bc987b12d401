package org.wisard4j.train.lut;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.PixelEncoder;
import org.wisard4j.encode.PixelGrid;
import org.wisard4j.model.lookup.BitTests;
import org.wisard4j.multipass.boost.BitSampler;
import org.wisard4j.multipass.image.ImageWiring;
import org.wisard4j.multipass.lut.BitSpace;
import org.wisard4j.multipass.lut.ColumnSpace;
import org.wisard4j.multipass.lut.PixelSpace;
import org.wisard4j.pipeline.lookup.EncoderTests;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Table;

/** Rows as the learner takes them. */
record LutInputs(Encoder encoder, BitMatrix bits, BitSpace space) {
    /** A pixel's threshold is one below a multiple of this, so that one look-up table of its top six bits tests it. */
    private static final int PIXEL_STEP = 4;

    /** Thresholds crowd towards 0 by this power, since the faint edge of a shape says more than its brightest part. */
    private static final double CROWDING = 1.5;

    static LutInputs of(Encoder encoder, Table rows, int threads) {
        BitMatrix bits = encoder.encode(rows, threads);
        if (encoder instanceof PixelGrid grid) {
            return new LutInputs(encoder, bits, new PixelSpace(grid));
        }
        List<ColumnSpace.Run> runs = new ArrayList<>();
        int first = 0;
        for (BitTests tests : EncoderTests.of(encoder)) {
            if (tests instanceof BitTests.Thresholds levels) {
                runs.add(new ColumnSpace.Run(first, levels.thresholds().length));
            }
            first += tests.width();
        }
        return new LutInputs(encoder, bits, new ColumnSpace(new BitSampler(encoder, bits), runs));
    }

    /** Thresholds alone, over the images' range. A comparison of two pixels would take more logic than its RAM. */
    static PixelGrid grid(ImageColumn images, int levels) {
        int brightest = 0;
        for (byte pixel : images.pixels()) {
            brightest = Math.max(brightest, pixel & 0xFF);
        }
        int range = brightest + 1;
        int step = range > Long.SIZE ? PIXEL_STEP : 1;
        int[] thresholds = IntStream.range(0, levels)
                .map(level -> (int) (range * StrictMath.pow((level + 0.6) / (levels + 0.1), CROWDING) / step))
                .map(steps -> Math.max(1, steps) * step - 1)
                .distinct()
                .toArray();
        List<PixelGrid.Probe> probes = new ArrayList<>();
        for (int channel = 0; channel < images.shape().channels(); channel++) {
            for (int threshold : thresholds) {
                probes.add(new PixelGrid.Probe(channel, PixelEncoder.Test.NONE, 0, 0, threshold));
            }
        }
        return new PixelGrid(images.shape(), ImageWiring.stride(images.shape()), probes);
    }
}
