package org.wisard4j.stream.adaptive;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.model.RowException;
import org.wisard4j.model.Saturation;

/** The chains, their weights and the rows that they count. An answer is a class's id, or a target. */
public final class Ensemble {
    /** Targets are summed as whole numbers of a unit, of which the largest held has about 2 to this power. */
    private static final int TARGET_BITS = 39;

    /** The largest may grow or shrink by 2 to this power before all is counted anew; no sum then overflows. */
    private static final int SPARE_BITS = 8;

    /** How often the held targets are looked through, in case they have all become much smaller. */
    private static final int ROWS_BETWEEN_SCANS = 1024;

    private static final int LEAST_EXPONENT = -900;

    final Plan plan;

    /** A root for each window, then the other chains. */
    final Chain[] chains;

    final Weights weights;
    final Errors errors;
    RecentRows rows;

    /** How many rows have been learned, held or not. */
    long learned;

    private final Redraws redraws = new Redraws();

    /** The binary exponent of the largest target, when the unit was last set. */
    private int exponent = LEAST_EXPONENT;

    private double perUnit = Math.scalb(1.0, TARGET_BITS - exponent);

    public Ensemble(Plan plan) {
        this.plan = plan;
        this.rows = new RecentRows(plan.longestWindow(), plan.shape().words());
        this.chains = new Chain[plan.rungs() + plan.chains()];
        this.weights = new Weights(plan);
        this.errors = new Errors(plan);
        for (int index = 0; index < chains.length; index++) {
            int rung = index < plan.rungs() ? index : Redraws.SHORTEST_RUNG;
            chains[index] = new Chain(new Tuple(plan.shape()), rung, plan.window(rung));
        }
        weights.combine(chains);
    }

    public Plan plan() {
        return plan;
    }

    /** How many rows are held. */
    public int held() {
        return rows.size();
    }

    /** The answers of the held rows, newest first. */
    public DoubleStream answers() {
        return IntStream.range(0, held()).mapToDouble(this::answerOf);
    }

    /** The answer of the held row with this age. */
    public double answerOf(int age) {
        return rows.answers[rows.slot(age)];
    }

    /** What 1 in a cell's sum stands for. */
    double unit() {
        return 1 / perUnit;
    }

    private int groupOf(double answer) {
        return plan.summing() ? 0 : (int) answer / Cells.GROUP;
    }

    private long amountOf(double answer) {
        return plan.summing() ? (long) (answer * perUnit) : Cells.oneOf((int) answer);
    }

    /** Learns the row that {@code reading} has just read. */
    public void learn(long[] row, double answer, Reading reading) {
        double error = 0;
        if (held() > 0) {
            error = reading.compare(answer);
            weights.step(reading.gradient, chains, learned, errors.haveRisen());
        }
        if (plan.summing()) {
            fitUnit(answer);
        }
        count(reading.addresses, answer);
        rows.add(row, 0, answer, plan.summing() ? (float) error : 0);
        learned++;
        redraws.run(this);
    }

    private void count(int[] addresses, double answer) {
        int slot = rows.slot(-1);
        int group = groupOf(answer);
        long amount = amountOf(answer);
        for (int index = 0; index < chains.length; index++) {
            Chain chain = chains[index];
            if (held() >= chain.window()) {
                int oldest = rows.slot(chain.window() - 1);
                chain.remove(oldest, groupOf(rows.answers[oldest]), amountOf(rows.answers[oldest]));
            }
            chain.add(slot, addresses[index], group, amount);
        }
    }

    private void fitUnit(double target) {
        if (Math.getExponent(target) > exponent + SPARE_BITS || learned % ROWS_BETWEEN_SCANS == 0) {
            int largest = Math.max(Math.getExponent(target), largestExponent());
            if (Math.abs(largest - exponent) > SPARE_BITS) {
                recount(largest);
            }
        }
    }

    private int largestExponent() {
        return answers().mapToInt(Math::getExponent).reduce(LEAST_EXPONENT, Math::max);
    }

    private void recount(int newExponent) {
        exponent = newExponent;
        perUnit = Math.scalb(1.0, TARGET_BITS - exponent);
        Arrays.setAll(chains, index -> filled(chains[index].tuple, chains[index].rung));
    }

    private Chain filled(Tuple tuple, int rung) {
        Chain chain = new Chain(tuple, rung, plan.window(rung));
        for (int age = Math.min(held(), chain.window()) - 1; age >= 0; age--) {
            int slot = rows.slot(age);
            double answer = rows.answers[slot];
            chain.add(slot, tuple.address(rows.words, slot * rows.stride), groupOf(answer), amountOf(answer));
        }
        return chain;
    }

    void replace(int index, Tuple tuple, int rung) {
        chains[index] = filled(tuple, rung);
        weights.restart(index, chains);
    }

    /**
     * Takes out the oldest held copy of each row. Weights and tuples stay.
     *
     * @throws RowException if one is not held; nothing has then changed
     */
    public void remove(BitMatrix leaving, double[] answers) {
        Map<ByteBuffer, Deque<Integer>> ages = rows.ages();
        BitSet found = new BitSet();
        plan.shape().forEach(leaving, (row, index) -> {
            Deque<Integer> copies = ages.get(rows.key(row, 0, answers[index]));
            if (copies == null || copies.isEmpty()) {
                throw new RowException(
                        index, "the model does not hold this row among its latest, so it cannot untrain it");
            }
            found.set(copies.removeFirst());
        });
        rows = rows.without(found);
        recount(plan.summing() ? largestExponent() : exponent);
    }

    /** For the RAMs of all chains but the roots. */
    public Saturation saturation() {
        int[] used = Arrays.stream(chains, plan.rungs(), chains.length)
                .flatMap(chain -> Arrays.stream(chain.rams))
                .mapToInt(Cells::addresses)
                .toArray();
        return new Saturation("", used, ram -> Math.scalb(1.0, Chain.PREFIXES[ram % Chain.RAMS]));
    }

    public long sizeInBytes() {
        return rows.sizeInBytes()
                + Arrays.stream(chains)
                        .mapToLong(chain -> chain.sizeInBytes() + Plan.BYTES_AROUND_A_CHAIN)
                        .sum();
    }

    public Map<String, Object> describe() {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("window", "auto");
        facts.put("rows", held());
        facts.put("holds", "its latest rows, up to " + plan.longestWindow() + ", with their values and answers");
        facts.put("rowsSeen", learned);
        facts.put("longestWindow", plan.longestWindow());
        facts.put("maxMemory", plan.memory());
        facts.put("width", plan.shape().width());
        facts.put("rams", plan.chains() * Chain.RAMS);
        facts.put("seed", plan.seed());
        Map<String, Object> byWindow = new LinkedHashMap<>();
        List<Chain> drawn = List.of(chains).subList(plan.rungs(), chains.length);
        for (int rung = Redraws.SHORTEST_RUNG; rung < plan.rungs(); rung++) {
            int window = plan.window(rung);
            byWindow.put(
                    String.valueOf(window),
                    drawn.stream().filter(chain -> chain.window() == window).count());
        }
        facts.put("chainsByWindow", byWindow);
        return facts;
    }

    public void write(ModelOutput out) {
        plan.write(out);
        out.writeNumber(learned);
        out.writeNumber(exponent - LEAST_EXPONENT);
        redraws.write(out);
        rows.write(out);
        for (int index = plan.rungs(); index < chains.length; index++) {
            out.writeNumber(chains[index].rung);
            chains[index].tuple.write(out);
        }
        weights.write(out);
        errors.write(out);
    }

    /** Reads what {@link #write} wrote, where every answer must pass a test. */
    public static Ensemble read(boolean summing, ModelInput in, DoublePredicate isAnswer) {
        Plan plan = Plan.read(summing, in);
        Ensemble ensemble = new Ensemble(plan);
        ensemble.learned = in.readNumber();
        int exponent = LEAST_EXPONENT + in.readInt(-2 * LEAST_EXPONENT);
        ensemble.redraws.read(in);
        ensemble.rows.read(in);
        ModelInput.require(
                ensemble.learned >= ensemble.held()
                        && ensemble.learned < Long.MAX_VALUE / 2
                        && ensemble.answers().allMatch(isAnswer)
                        && (!summing || ensemble.largestExponent() <= exponent + SPARE_BITS),
                "a stream model holds impossible rows");
        ensemble.recount(exponent);
        for (int index = plan.rungs(); index < ensemble.chains.length; index++) {
            int rung = in.readInt(plan.rungs() - 1);
            ensemble.chains[index] = ensemble.filled(Tuple.read(plan.shape(), in), rung);
        }
        ensemble.weights.read(in);
        ensemble.weights.combine(ensemble.chains);
        ensemble.errors.read(in);
        return ensemble;
    }
}
