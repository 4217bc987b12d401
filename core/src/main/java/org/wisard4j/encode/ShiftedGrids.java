package org.wisard4j.encode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.kernel.Axis;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Table;

/**
 * The default encoder for a table's numbers. Each number, and each of a few weighted sums of them, gets a level among
 * round thresholds. Its bits are the binary digits of that level plus some shift. A tuple that reads the digits of one
 * shift from the top halves the range with each bit, where a thermometer needs twice the bits for that, and tuples with
 * other shifts cut at other places. One more bit marks a number that is missing or far outside the training range.
 */
public final class ShiftedGrids implements Encoder {
    static final String KIND = "shifted-grids";

    /** About what encoding one number costs, in table look-ups. */
    private static final int STEPS_PER_NUMBER = 2;

    private final int columns;
    private final List<Axis> axes;
    private final int[] starts;

    /**
     * For the library itself, whose search chooses the axes.
     *
     * @throws IllegalArgumentException if an axis reads a column that a table of {@code columns} lacks
     */
    public ShiftedGrids(int columns, List<Axis> axes) {
        this.columns = columns;
        this.axes = List.copyOf(axes);
        this.starts = new int[axes.size() + 1];
        for (int i = 0; i < axes.size(); i++) {
            if (Arrays.stream(axes.get(i).sum().columns()).anyMatch(column -> column >= columns)) {
                throw new IllegalArgumentException("a sum reads a column that a table of " + columns + " lacks");
            }
            starts[i + 1] = Math.addExact(starts[i], axes.get(i).tests().length);
        }
    }

    /** For the library itself: the numbers that it encodes, whose bits follow one another. */
    public List<Axis> axes() {
        return axes;
    }

    @Override
    public int columns() {
        return columns;
    }

    @Override
    public int width() {
        return starts[axes.size()];
    }

    @Override
    public int columnOf(int position) {
        int axis = Concatenation.partOf(starts, position);
        return axes.get(axis).sum().columnOf(position - starts[axis]);
    }

    @Override
    public void encode(Table values, BitMatrix.Builder out, int firstPosition, int threads) {
        double[][] numbers = new double[columns][];
        Arrays.setAll(
                numbers,
                column -> Encoders.column(values, column, NumberColumn.class).values());
        IntFunction<double[]> ofColumn = column -> numbers[column];
        int useful = Workers.worthwhile(threads, (long) STEPS_PER_NUMBER * values.rows() * axes.size());
        Workers.forEach(useful, axes.size(), index -> {
            Axis axis = axes.get(index);
            axis.encode(axis.sum().values(ofColumn), out, firstPosition + starts[index]);
        });
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        out.writeNumber(columns);
        out.writeNumber(axes.size());
        axes.forEach(axis -> axis.write(out));
    }

    static ShiftedGrids read(ModelInput in) {
        int columns = in.readInt(BitMatrix.MAX_WIDTH);
        List<Axis> axes = new ArrayList<>();
        for (int left = in.readCount(2 * Double.BYTES); left > 0; left--) {
            axes.add(Axis.read(in));
        }
        return new ShiftedGrids(columns, axes);
    }

    @Override
    public String toString() {
        long sums = axes.stream().filter(axis -> !axis.sum().isOneColumn()).count();
        return "shifted grids on numbers"
                + (sums == 0 ? "" : " and " + sums + (sums == 1 ? " sum" : " sums") + " of them");
    }
}
