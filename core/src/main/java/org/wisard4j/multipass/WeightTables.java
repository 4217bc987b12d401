package org.wisard4j.multipass;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.memory.votes.PackedWeights;
import org.wisard4j.memory.votes.SharedTuples;
import org.wisard4j.model.lookup.Cells;
import org.wisard4j.model.lookup.Lookups;
import org.wisard4j.model.lookup.Readout;

/**
 * What multi-pass training makes: RAMs whose cells hold a signed whole vote for each output. An output's score is its
 * bias plus the sum of its addressed votes, times a scale. Immutable.
 */
public final class WeightTables {
    /** The most bits that a vote can take. */
    public static final int MAX_VOTE_BITS = 15;

    /** The longest tuple. A RAM has a vote at every address, so each further bit doubles its size. */
    public static final int MAX_TUPLE_SIZE = SharedTuples.MAX_TUPLE_SIZE;

    /** Rows scored together. More of them share each visit to a RAM, until their scores leave the cache. */
    private static final int RUN = 2048;

    /** Shortens the run where there are many classes, so that its scores stay in the cache. */
    private static final int MAX_SCORES_PER_RUN = 1 << 18;

    final SharedTuples tuples;
    final PackedWeights cells;
    final double scale;
    private final double[] bias;

    /** For the library's own learners. */
    public WeightTables(SharedTuples tuples, PackedWeights cells, double scale, double[] bias) {
        this.tuples = tuples;
        this.cells = cells;
        this.scale = scale;
        this.bias = bias.clone();
    }

    /** At most how many bytes of a file a RAM takes, with its wiring, on rows of this width. */
    public static double fileBytesPerRam(int width, int tupleSize, int outputs, int voteBits) {
        int positionBits = Integer.SIZE - Integer.numberOfLeadingZeros(width);
        long voteBytes = ((((long) outputs * voteBits) << tupleSize) + 7) / 8;
        return voteBytes + (voteBytes < 2000 ? 8 : 12) + (tupleSize * positionBits + 5) / 8.0;
    }

    /** How much heap a RAM takes. */
    public static long heapBytesPerRam(int tupleSize, int outputs) {
        return PackedWeights.bytesPerRam(tupleSize, outputs);
    }

    /** How many RAMs there are. */
    public int rams() {
        return tuples.rams();
    }

    /** How many scores a row gets: one for each class, or one for a number. */
    public int outputs() {
        return bias.length;
    }

    int width() {
        return tuples.mapping.width();
    }

    /** The same votes with each output's score moved by this much. */
    public WeightTables plus(double[] more) {
        double[] moved = bias.clone();
        Arrays.setAll(moved, output -> bias[output] + more[output]);
        return new WeightTables(tuples, cells, scale, moved);
    }

    /**
     * The scores, row by row and output by output.
     *
     * @throws WisardException if a row has another width or base
     */
    public double[] scores(BitMatrix rows, int threads) {
        rows.checkShape(width(), 2);
        int outputs = outputs();
        double[] scores = new double[Math.multiplyExact(rows.rows(), outputs)];
        int longest = Math.max(1, Math.min(RUN, MAX_SCORES_PER_RUN / outputs) / BitMatrix.BLOCK);
        int run = Math.max(1, Math.min(longest, (rows.blocks() + threads - 1) / threads)) * BitMatrix.BLOCK;
        int useful = Workers.worthwhile(threads, (long) rows.rows() * rams() * tuples.reads());
        Workers.forEach(useful, (rows.rows() + run - 1) / run, task -> {
            int first = task * run;
            long[] sums = tuples.sum(cells, rows, first, Math.min(run, rows.rows() - first));
            for (int i = 0; i < sums.length; i++) {
                scores[first * outputs + i] = bias[i % outputs] + sums[i] * scale;
            }
        });
        return scores;
    }

    /** The look-ups of a classifier with these labels, or with none of a regressor. */
    Lookups lookups(List<String> labels) {
        return new Lookups(
                IntStream.range(0, rams()).mapToObj(tuples.mapping::tuple).toArray(int[][]::new),
                tuples.offsets(),
                List.of(new Lookups.Group(rams(), 0, outputs())),
                new Cells.Dense(
                        IntStream.range(0, rams()).mapToObj(cells::votes).toArray(int[][]::new)),
                labels.isEmpty() ? new Readout.Scaled(scale, bias[0]) : highest(labels));
    }

    /** A bias is so many whole votes and a fraction, which can only decide between equal sums. */
    private Readout highest(List<String> labels) {
        double[] votes = Arrays.stream(bias).map(own -> own / scale).toArray();
        if (!(scale > 0 && Arrays.stream(votes).allMatch(own -> Math.abs(own) < Integer.MAX_VALUE / 2.0))) {
            throw new WisardException("the model's biases are out of all proportion to its votes");
        }
        int[] whole =
                Arrays.stream(votes).mapToInt(own -> (int) Math.floor(own)).toArray();
        return Readout.Highest.of(
                labels, whole, Comparator.comparingDouble(own -> whole[own] - votes[own]), Readout.Highest.A_TIE);
    }

    Map<String, Object> describe() {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("width", width());
        facts.put("tupleSize", tuples.tupleSize);
        facts.put("rams", rams());
        facts.put("readsPerRam", tuples.reads());
        return facts;
    }

    long sizeInBytes() {
        return tuples.mapping.sizeInBytes() + rams() * PackedWeights.bytesPerRam(tuples.tupleSize, outputs());
    }

    void write(ModelOutput out) {
        tuples.write(out);
        out.writeDouble(scale);
        out.writeDoubles(bias);
        out.writeBlocks(rams(), (block, ram) -> {
            int[] votes = cells.votes(ram);
            int unit = commonFactor(votes);
            block.writeNumber(unit);
            Arrays.setAll(votes, i -> zigzag(votes[i] / unit));
            block.writePacked(votes);
        });
    }

    static WeightTables read(ModelInput in) {
        SharedTuples tuples = SharedTuples.read(in);
        double scale = in.readDouble();
        double[] bias = in.readDoubles();
        ModelInput.require(
                bias.length > 0 && Double.isFinite(scale) && Arrays.stream(bias).allMatch(Double::isFinite),
                "a scale or bias is missing or not finite");
        long votesPerRam = (long) bias.length << tuples.tupleSize;
        in.need(votesPerRam / Byte.SIZE * tuples.rams());
        PackedWeights cells = new PackedWeights(tuples.rams(), tuples.tupleSize, bias.length);
        in.readBlocks(tuples.rams(), (block, ram) -> {
            int unit = block.readInt(PackedWeights.MAX_VOTE);
            int[] votes = block.readPacked();
            ModelInput.require(votes.length == votesPerRam, "a RAM has the wrong number of votes");
            for (int i = 0; i < votes.length; i++) {
                long vote = (long) unit * unzigzag(votes[i]);
                ModelInput.require(Math.abs(vote) <= PackedWeights.MAX_VOTE, "a vote is out of range");
                votes[i] = (int) vote;
            }
            cells.set(ram, votes);
        });
        return new WeightTables(tuples, cells, scale, bias);
    }

    private static int commonFactor(int[] votes) {
        int factor = 0;
        for (int i = 0; i < votes.length && factor != 1; i++) {
            for (int other = Math.abs(votes[i]); other != 0; ) {
                int rest = factor % other;
                factor = other;
                other = rest;
            }
        }
        return Math.max(1, factor);
    }

    /** 0, -1, 1, -2 become 0, 1, 2, 3. */
    private static int zigzag(int value) {
        return value << 1 ^ value >> 31;
    }

    private static int unzigzag(int value) {
        return value >>> 1 ^ -(value & 1);
    }
}
