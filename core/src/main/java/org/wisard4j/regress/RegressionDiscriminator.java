package org.wisard4j.regress;

import java.util.Arrays;
import org.wisard4j.WisardException;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.memory.sums.SumBank;
import org.wisard4j.memory.sums.SumTable;
import org.wisard4j.model.Saturation;

/**
 * The cells of one regression discriminator, to read or to set. It is a live part of its model: setting a cell is a
 * change of that model.
 */
public final class RegressionDiscriminator {
    final SumBank bank;
    final int lane;
    int rows;
    double targetSum;

    /** How many of the rows had a target below 0. */
    int negatives;

    /** The binary exponent of the largest target that has passed through, which bounds the rounding in a sum. */
    int magnitude = Double.MIN_EXPONENT;

    RegressionDiscriminator(SumBank bank, int lane) {
        this.bank = bank;
        this.lane = lane;
    }

    /** Which positions each RAM reads. */
    public Mapping mapping() {
        return bank.mapping;
    }

    /** How many rows it has learned. */
    public int rows() {
        return rows;
    }

    /** The mean target of those rows: the prediction when no RAM answers. */
    public double targetMean() {
        return rows == 0 ? 0 : targetSum / rows;
    }

    /** The same had one row with this target not been learned; NaN leaves none out. */
    double targetMeanWithout(double target) {
        return Double.isNaN(target) ? targetMean() : (targetSum - target) / Math.max(1, rows - 1);
    }

    /** The addresses at which a RAM has a count, in unsigned order. */
    public long[] addresses(int ram) {
        return bank.tables[ram].addresses(lane);
    }

    /** How many rows have addressed a cell; 0 for an address that the RAM lacks. */
    public int count(int ram, long address) {
        SumTable table = bank.tables[ram];
        return table.accepts(address) ? table.counts[table.find(address) + lane] : 0;
    }

    /** The sum of the targets in a cell; 0 for an address that the RAM lacks. */
    public double sum(int ram, long address) {
        SumTable table = bank.tables[ram];
        return table.accepts(address) ? table.sums[table.find(address) + lane] : 0;
    }

    /**
     * Sets a cell; a count of 0 removes it. The number of rows rises to the count, if it is lower.
     *
     * @throws WisardException if the RAM has no such address, the count is negative or the sum out of range
     */
    public void setCell(int ram, long address, int count, double sum) {
        if (!bank.tables[ram].accepts(address)) {
            throw new WisardException("RAM " + ram + " has no address " + Long.toUnsignedString(address));
        }
        if (count < 0 || !(Math.abs(sum) <= RegressionConfig.MAX_TARGET * Math.max(1, count))) {
            throw new WisardException("a cell cannot have the count " + count + " and the sum " + sum);
        }
        bank.tables[ram].set(address, lane, count, sum);
        setRows(Math.max(rows, count), targetMean());
        negatives = sum < 0 ? Math.max(negatives, 1) : negatives;
        notice(sum);
    }

    /**
     * Sets how many rows it has learned, which cannot fall, and their mean target.
     *
     * @throws WisardException if the rows would fall, or the mean is out of range
     */
    public void setRows(int learned, double targetMean) {
        if (learned < rows || !(Math.abs(targetMean) <= RegressionConfig.MAX_TARGET)) {
            throw new WisardException("a discriminator of at least " + rows + " rows cannot have " + learned
                    + " rows with the mean target " + targetMean);
        }
        rows = learned;
        targetSum = targetMean * learned;
    }

    Saturation saturation(int base) {
        int[] used = new int[mapping().rams()];
        Arrays.setAll(used, ram -> addresses(ram).length);
        return new Saturation("", used, mapping(), base);
    }

    void checkRoomFor(int moreRows) {
        if (rows > Integer.MAX_VALUE - moreRows) {
            throw new WisardException("a discriminator would pass its limit of " + Integer.MAX_VALUE + " rows");
        }
    }

    /** Adds a row whose addresses, one for each RAM, start at {@code from}. */
    void learn(long[] addresses, int from, double target) {
        SumTable[] tables = bank.tables;
        for (int ram = 0; ram < tables.length; ram++) {
            tables[ram].add(addresses[from + ram], lane, 1, target);
        }
        tally(target);
    }

    /** Counts a row that the cells have learned. */
    void tally(double target) {
        rows++;
        targetSum += target;
        negatives += target < 0 ? 1 : 0;
        notice(target);
    }

    private void notice(double value) {
        magnitude = Math.max(magnitude, Math.getExponent(value));
    }

    /** With a grid it writes the grid's magnitude, since its own would tell of targets that have been untrained. */
    void write(ModelOutput out, RegressionConfig recipe) {
        TargetGrid grid = recipe.grid();
        out.writeNumber(rows);
        out.writeNumber(negatives);
        out.writeDouble(targetSum);
        out.writeNumber((grid != null ? grid.magnitude() : magnitude) - Double.MIN_EXPONENT);
        out.writeBlocks(bank.tables.length, (block, ram) -> bank.tables[ram].write(block, lane));
    }

    void read(ModelInput in) {
        rows = in.readInt(Integer.MAX_VALUE);
        negatives = in.readInt(Integer.MAX_VALUE);
        targetSum = in.readDouble();
        ModelInput.require(Double.isFinite(targetSum), "the mean target is no number");
        magnitude = in.readInt(Double.MAX_EXPONENT - Double.MIN_EXPONENT) + Double.MIN_EXPONENT;
        in.readBlocks(bank.tables.length, (block, ram) -> bank.tables[ram].read(block, lane, rows));
    }
}
