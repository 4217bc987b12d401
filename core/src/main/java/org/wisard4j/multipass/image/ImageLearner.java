package org.wisard4j.multipass.image;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.PixelEncoder;
import org.wisard4j.encode.PixelGrid;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.memory.votes.PackedWeights;
import org.wisard4j.multipass.WeightTables;
import org.wisard4j.table.ImageColumn;

/**
 * Trains error-driven votes on images, a round of shuffled and augmented rows at a time, in stages whose step halves.
 *
 * <p>Votes of few bits mean that the file is short of room. Then more RAMs start than will be kept, and those that
 * sway answers least are pruned after the first stage. The rest are rounded a share at a time, so that the RAMs that
 * still learn make up for it.
 */
public final class ImageLearner {
    /** Images augmented and encoded at once. More use the threads better, but hold more addresses in memory. */
    private static final int ROUND_ROWS = 2048;

    /** Shortens a round of large images, to bound its memory. */
    private static final int ROUND_BYTES = 32 << 20;

    /** Small enough to keep all threads busy, and large enough to hide the cost of handing out a task. */
    private static final int ROWS_PER_TASK = 128;

    /** How many votes a row that is wholly wrong moves in the first stage. */
    private static final double FIRST_STEP = 16;

    /** Votes this coarse lose much to rounding, so they are worth the extra time of rounding while learning. */
    private static final int FEW_BITS = 4;

    /** With coarse votes, RAMs trained for each that is kept. More give a better choice, and take longer. */
    private static final int DRAWN_PER_KEPT = 2;

    private final ImageColumn images;
    private final int[] classes;
    private final int[] order;
    private final PixelGrid grid;
    private final Plan plan;
    private final Augmentation augmentation;
    private final SeededRandom random;
    private final int threads;
    private VoteLearner votes;
    private double step = FIRST_STEP;
    private int frozen;
    private int next;

    /**
     * The shape of a model, and how its training images vary.
     *
     * @param voteBits how many bits a vote takes in a file
     * @param window the side of the square of grid points inside which a tuple lies
     * @param spread each RAM is read at this many by this many neighbouring points
     * @param shift by how many points an image may move each way
     * @param warp by what share an image may be stretched, sheared and turned
     */
    public record Plan(
            int rams, int tupleSize, int voteBits, int window, int spread, int shift, double warp, boolean mirror) {}

    /** A learner for these rows of the images, whose classes are numbered from 0 up to {@code classCount}. */
    public ImageLearner(
            ImageColumn images,
            int[] classes,
            int classCount,
            int[] rows,
            PixelGrid grid,
            Plan plan,
            long seed,
            int threads) {
        this.images = images;
        this.classes = classes;
        this.order = rows.clone();
        this.next = order.length;
        this.grid = grid;
        this.plan = plan;
        this.augmentation = new Augmentation(plan.shift * grid.stride(), plan.warp, plan.mirror);
        this.random = new SeededRandom(seed, -3);
        this.threads = threads;
        int drawn = plan.rams * (plan.voteBits <= FEW_BITS ? DRAWN_PER_KEPT : 1);
        this.votes = new VoteLearner(ImageWiring.draw(grid, plan, drawn, seed), classCount, seed, threads);
    }

    /** About what a RAM takes while it learns: its cells, and its addresses for a round. */
    public static long heapBytesPerRam(int tupleSize, int spread, int classCount) {
        long words = (spread * spread - 1) / (Long.SIZE / tupleSize) + 1L;
        return PackedWeights.bytesPerRam(tupleSize, classCount) + words * ROUND_ROWS * Long.BYTES;
    }

    /** Stages are numbered from 0. */
    public void beginStage(int stage) {
        step = FIRST_STEP / (1 << stage);
        if (stage > 0) {
            prune();
        }
        if (stage > 1 && plan.voteBits <= FEW_BITS) {
            freezeUpTo(plan.rams - (plan.rams >> (stage - 1)));
        }
    }

    /** Keeps the RAMs that sway most, in that order. */
    private void prune() {
        if (votes.tuples.rams() > plan.rams) {
            double[] sways = IntStream.range(0, votes.tuples.rams())
                    .mapToDouble(votes::sway)
                    .toArray();
            votes = votes.keep(IntStream.range(0, sways.length)
                    .boxed()
                    .sorted(Comparator.comparingDouble(ram -> -sways[ram]))
                    .limit(plan.rams)
                    .mapToInt(Integer::intValue)
                    .toArray());
        }
    }

    private void freezeUpTo(int end) {
        Workers.forEach(threads, end - frozen, ram -> votes.freeze(frozen + ram, plan.voteBits));
        frozen = end;
    }

    /** Ends the training. */
    public WeightTables finish() {
        prune();
        freezeUpTo(plan.rams);
        return current();
    }

    /** How many rows a round has, when {@code rows} of these images are in use. */
    public static int roundRows(ImageColumn images, int rows) {
        return Math.min(
                Math.min(ROUND_ROWS, 4 * rows),
                Math.max(1, ROUND_BYTES / images.shape().size()));
    }

    /** Learns from the next rows. */
    public void round() {
        int[] rows = new int[roundRows(images, order.length)];
        for (int i = 0; i < rows.length; i++) {
            if (next == order.length) {
                random.shuffle(order);
                next = 0;
            }
            rows[i] = order[next++];
        }
        int size = images.shape().size();
        byte[] pixels = new byte[rows.length * size];
        long seed = random.nextLong();
        Workers.forEach(threads, (rows.length - 1) / ROWS_PER_TASK + 1, task -> {
            SeededRandom own = new SeededRandom(seed, task);
            int[] sources = new int[size / images.shape().channels()];
            for (int i = task * ROWS_PER_TASK; i < Math.min(rows.length, (task + 1) * ROWS_PER_TASK); i++) {
                augmentation.copy(images, rows[i], own, pixels, i * size, sources);
            }
        });
        BitMatrix planes = PixelEncoder.planes(new ImageColumn(images.shape(), pixels));
        votes.learn(
                grid.expanded().encodePlanes(planes, threads),
                Arrays.stream(rows).map(row -> classes[row]).toArray(),
                step);
    }

    /** The votes as they stand. They change with the next round. */
    public WeightTables current() {
        return new WeightTables(votes.tuples, votes.cells, votes.scale(), new double[votes.cells.outputs]);
    }
}
