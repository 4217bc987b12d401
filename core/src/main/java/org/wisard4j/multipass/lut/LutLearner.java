package org.wisard4j.multipass.lut;

import static org.wisard4j.multipass.lut.HardRows.UNITS_PER_VOTE;
import static org.wisard4j.multipass.lut.LutTables.TUPLE_SIZE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.internal.util.Workers;

/**
 * Learns the wiring and cells of {@link LutTables} by coordinate descent on the softmax loss. Each round draws freshly
 * varied rows, keeps for each class those that it finds hard, and refits some of each class's RAMs. Threads never change
 * the result.
 */
public final class LutLearner {
    /** The blocks of a batch: few enough to stay in the cache, and no power of two, which would crowd its sets. */
    private static final int BATCH_BLOCKS = 56;

    private static final int BATCH_ROWS = BATCH_BLOCKS * BitMatrix.BLOCK;

    /** Early stages are noisy and rewire freely, which explores; late ones settle, and the last sets cells only. */
    private static final List<Stage> STAGES = List.of(
            new Stage(2000, 0.1, 0.6f),
            new Stage(3000, 0.4, 0.6f),
            new Stage(4500, 0.7, 0.6f),
            new Stage(6000, 1.0, 0.6f),
            new Stage(6000, Double.POSITIVE_INFINITY, 0.9f));

    /** A round refits up to this share and number of a class's RAMs. More saves draws, but its rows go stale. */
    private static final double VISITED_SHARE = 0.6;

    private static final int MOST_VISITS = 48;

    /** A round draws each row at most so often, and takes at most so many steps for it, however few rows are hard. */
    private static final int MOST_PASSES = 12;

    private static final double MOST_DRAWING_STEPS = 6e7;

    /** About what things cost, in steps of a nanosecond. They only size the work, and no clock enters them. */
    private static final int STEPS_PER_WORD = 7;

    private static final int STEPS_PER_READ = 12;
    private static final int STEPS_PER_SCORE = 5;
    private static final int STEPS_PER_VISIT = 45_000;

    private final BitMatrix rows;
    private final int[] truths;
    private final BitSpace space;
    private final Plan plan;
    private final int threads;
    private final SeededRandom random;
    private final LutTables tables;
    private final float[][] averages;
    private final double[] odds;
    private final double[] priors;
    private final float[] errors;
    private double hardRowsPerBatch = Double.POSITIVE_INFINITY;
    private int nextRam;
    private long nextBlock;

    /**
     * How a stage learns.
     *
     * @param hardRows how many rows a class should get in a round
     * @param hurdle as for {@link RamFitter#fit}, and so is {@code memory}
     */
    private record Stage(int hardRows, double hurdle, float memory) {}

    /**
     * The size of a model, and how it learns.
     *
     * @param vote the log odds that one vote stands for; less asks for a wider lead
     * @param noise how much the rows vary, as for {@link BitSpace#vary}
     * @param prior from 0 to 1, how much of the classes' sizes is kept out of the scores
     */
    public record Plan(int classes, int ramsPerClass, double vote, double noise, double prior) {
        private int visits() {
            return Math.min(MOST_VISITS, (int) Math.ceil(VISITED_SHARE * ramsPerClass));
        }

        private double stepsPerBatch(int width) {
            double perClass = STEPS_PER_READ * ramsPerClass + STEPS_PER_SCORE * BitMatrix.BLOCK;
            return BATCH_BLOCKS * ((double) STEPS_PER_WORD * width + classes * perClass);
        }

        private int mostBatches(int rows, int width) {
            return (int) Math.ceil(
                    Math.min((double) MOST_PASSES * rows / BATCH_ROWS, MOST_DRAWING_STEPS / stepsPerBatch(width)));
        }

        /** How many rounds refit every RAM once. */
        public double roundsPerSweep() {
            return (double) ramsPerClass / visits();
        }

        /** About the most nanoseconds of one core that a round takes, on so many rows of this width. */
        public double stepsPerRound(int rows, int width) {
            return mostBatches(rows, width) * stepsPerBatch(width) + (double) STEPS_PER_VISIT * classes * visits();
        }
    }

    /** A learner for the {@code chosen} rows of {@code bits}, whose classes are numbered from 0. */
    public LutLearner(BitMatrix bits, int[] classes, int[] chosen, BitSpace space, Plan plan, long seed, int threads) {
        this.random = new SeededRandom(seed, -5);
        int[] order = chosen.clone();
        random.shuffle(order);
        int[] wholeBlocks = IntStream.range(0, BitMatrix.blocksFor(order.length) * BitMatrix.BLOCK)
                .map(i -> order[i % order.length])
                .toArray();
        this.rows = bits.select(wholeBlocks);
        this.truths = Arrays.stream(wholeBlocks).map(row -> classes[row]).toArray();
        this.space = space;
        this.plan = plan;
        this.threads = threads;
        int[][] tuples = new int[plan.classes * plan.ramsPerClass][TUPLE_SIZE];
        for (int[] tuple : tuples) {
            Arrays.setAll(tuple, place -> place == 0 ? space.any(random) : space.near(tuple[place - 1], random));
        }
        this.tables = new LutTables(plan.classes, tuples, new long[tuples.length]);
        this.averages = new float[tuples.length][1 << TUPLE_SIZE];
        this.odds = IntStream.rangeClosed(0, plan.ramsPerClass)
                .mapToDouble(behind -> Math.max(HardRows.LEAST_ODDS, StrictMath.exp(-plan.vote * behind)))
                .toArray();
        this.errors = errorsByLead(plan);
        // Odds that are given the classes' sizes while they learn leave those sizes out of the scores.
        this.priors = new double[plan.classes];
        Arrays.stream(truths).forEach(own -> priors[own]++);
        Arrays.setAll(priors, own -> StrictMath.pow(Math.max(1, priors[own]), plan.prior));
    }

    /** Wide enough for the most extreme odds, and for all that a round can add to them. */
    private static float[] errorsByLead(Plan plan) {
        int middle = (int) (UNITS_PER_VOTE * (2 * plan.visits() + 2 - StrictMath.log(HardRows.LEAST_ODDS) / plan.vote));
        float[] errors = new float[2 * middle + 1];
        for (int i = 0; i < errors.length; i++) {
            double logOdds = (i - middle) * plan.vote / UNITS_PER_VOTE;
            errors[i] = (float) Math.max(HardRows.LEAST_ODDS, 1 / (1 + StrictMath.exp(logOdds)));
        }
        return errors;
    }

    /** The tables as they stand. They change with the next round. */
    public LutTables tables() {
        return tables;
    }

    /** Learns for one round of a stage, from 0 to 4. */
    public void round(int stageNumber) {
        Stage stage = STAGES.get(stageNumber);
        long seed = random.nextLong();
        List<List<HardRows>> batches = draw(stage.hardRows, seed);
        Workers.forEach(threads, plan.classes, own -> {
            HardRows hard = HardRows.concat(
                    batches.stream().map(batch -> batch.get(own)).toList());
            RamFitter fitter = new RamFitter(hard, errors, space, new SeededRandom(seed, -1 - own));
            for (int visit = 0; visit < plan.visits() && hard.bits().rows() > 0; visit++) {
                int ram = own * plan.ramsPerClass + (nextRam + visit) % plan.ramsPerClass;
                tables.cells[ram] =
                        fitter.fit(tables.tuples[ram], tables.cells[ram], averages[ram], stage.memory, stage.hurdle);
            }
        });
        nextRam = (nextRam + plan.visits()) % plan.ramsPerClass;
    }

    /** As many batches as gave a class about so many hard rows in the round before. */
    private List<List<HardRows>> draw(int wanted, long seed) {
        int most = plan.mostBatches(rows.rows(), rows.width());
        int count = (int) Math.max(1, Math.min(most, Math.rint(wanted / hardRowsPerBatch)));
        List<List<HardRows>> batches = new ArrayList<>(Collections.nCopies(count, List.of()));
        Workers.forEach(
                threads,
                count,
                batch -> batches.set(
                        batch, drawBatch(nextBlock + (long) batch * BATCH_BLOCKS, new SeededRandom(seed, batch))));
        nextBlock += (long) count * BATCH_BLOCKS;
        long found = batches.stream()
                .flatMap(List::stream)
                .mapToLong(hard -> hard.bits().rows())
                .sum();
        hardRowsPerBatch = (1.0 + found) / count / plan.classes;
        return batches;
    }

    private List<HardRows> drawBatch(long firstBlock, SeededRandom own) {
        BitMatrix.Builder varied = BitMatrix.builder(BATCH_ROWS, rows.width(), 2);
        int[] classes = new int[BATCH_ROWS];
        int[] sources = new int[rows.width()];
        for (int block = 0; block < BATCH_BLOCKS; block++) {
            int from = (int) ((firstBlock + block) % rows.blocks());
            space.vary(plan.noise, own, sources);
            for (int position = 0; position < sources.length; position++) {
                varied.setWord(position, block, rows.word(sources[position], from));
            }
            System.arraycopy(truths, from * BitMatrix.BLOCK, classes, block * BitMatrix.BLOCK, BitMatrix.BLOCK);
        }
        return HardRows.draw(tables, varied.build(), classes, odds, priors, own);
    }
}
