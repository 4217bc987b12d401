package org.wisard4j.train.chain;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.wisard4j.encode.Concatenation;
import org.wisard4j.encode.Concatenation.Part;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.ShiftedGrids;
import org.wisard4j.encode.kernel.Axis;
import org.wisard4j.encode.kernel.ColumnSum;
import org.wisard4j.encode.kernel.Scale;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Table;

/**
 * The bits that a search draws from. A table's numbers get {@link ShiftedGrids} with every bit there is, after the bits
 * of its other columns; once the chains are chosen, the grids keep only the bits that are read.
 */
final class ChainEncoding {
    /** More columns of numbers get thermometers, whose fast paths for sparse rows and bytes then matter more. */
    static final int MOST_GRIDS = 512;

    /** Wide tables get coarser grids, so that the sample's bits stay within about twice this many a row. */
    private static final int THRESHOLDS_IN_ALL = 8192;

    final Encoder encoder;

    /** One for each column that has bits, then one for each sum. */
    final List<Input> inputs = new ArrayList<>();

    /** How many of the inputs are columns. */
    final int plainInputs;

    private final List<Part> otherParts;
    private final List<Integer> gridColumns;
    private final List<Axis> axes;

    /** The encoder's choice of bits and the tuples that read them. */
    record Wired(Encoder encoder, Mapping mapping) {}

    private ChainEncoding(
            Schema schema, Encoder encoder, List<Part> otherParts, List<Integer> gridColumns, List<Axis> axes) {
        this.encoder = encoder;
        this.otherParts = otherParts;
        this.gridColumns = gridColumns;
        this.axes = axes;
        int first = encoder.width()
                - axes.stream().mapToInt(axis -> axis.tests().length).sum();
        Map<Integer, IntStream.Builder> byColumn = new TreeMap<>();
        for (int position = 0; position < first; position++) {
            byColumn.computeIfAbsent(encoder.columnOf(position), column -> IntStream.builder())
                    .add(position);
        }
        byColumn.forEach((column, own) -> inputs.add(
                new Input.Bits(own.build().toArray(), schema.field(column).type() == ColumnType.CATEGORY)));
        this.plainInputs = inputs.size() + gridColumns.size();
        for (Axis axis : axes) {
            inputs.add(new Input.Grid(axis, first));
            first += axis.tests().length;
        }
    }

    /** The bits of a given encoder, as they are. */
    static ChainEncoding of(Schema schema, Encoder given) {
        return new ChainEncoding(schema, given, List.of(), List.of(), List.of());
    }

    boolean hasGrids() {
        return !axes.isEmpty();
    }

    /** The positions of the columns of numbers and booleans. */
    static int[] numbersIn(Schema schema) {
        return IntStream.range(0, schema.size())
                .filter(column -> schema.field(column).type() == ColumnType.NUMBER
                        || schema.field(column).type() == ColumnType.BOOLEAN)
                .toArray();
    }

    /** Grids for the numbers and for sums that tell about the answers, and what {@code others} fits to the rest. */
    static ChainEncoding fit(Table values, Answers answers, Function<Table, Encoder> others, long seed) {
        return fit(values, others, (columns, size) -> {
            List<Axis> axes = new ArrayList<>();
            Function<ColumnSum, Axis> axisOf = sum -> Axis.complete(
                    sum,
                    Scale.fit(
                            new NumberColumn(sum.values(column -> columns[column]))
                                    .sortedFinite(new double[values.rows()]),
                            size));
            IntStream.range(0, columns.length)
                    .mapToObj(ColumnSum::of)
                    .map(axisOf)
                    .forEach(axes::add);
            Projections.of(columns, axes.stream().map(Axis::scale).toList(), answers, seed).stream()
                    .map(axisOf)
                    .forEach(axes::add);
            return axes;
        });
    }

    /** The same with the axes that {@code axesOf} makes of the numbers, given the most thresholds: one for each, first. */
    static ChainEncoding fit(
            Table values, Function<Table, Encoder> others, BiFunction<double[][], Integer, List<Axis>> axesOf) {
        int[] numbers = numbersIn(values.schema());
        if (numbers.length == 0 || numbers.length > MOST_GRIDS) {
            return of(values.schema(), others.apply(values));
        }
        List<Integer> gridColumns = IntStream.of(numbers).boxed().toList();
        int[] rest = IntStream.range(0, values.schema().size())
                .filter(column -> !gridColumns.contains(column))
                .toArray();
        List<Part> otherParts = rest.length == 0 ? List.of() : partsOf(others.apply(values.selectColumns(rest)), rest);
        double[][] columns = IntStream.of(numbers)
                .mapToObj(column -> ((NumberColumn) values.column(column)).values())
                .toArray(double[][]::new);
        int size = Math.min(Scale.MAX_THRESHOLDS, THRESHOLDS_IN_ALL / numbers.length - 1);
        List<Axis> axes = axesOf.apply(columns, size);
        Encoder encoder = join(values.schema().size(), otherParts, gridColumns, axes);
        return new ChainEncoding(values.schema(), encoder, otherParts, gridColumns, axes);
    }

    /** The parts of an encoder that was fitted to these columns alone, as parts for the whole table. */
    private static List<Part> partsOf(Encoder encoder, int[] columns) {
        List<Part> own = encoder instanceof Concatenation joined
                ? joined.parts()
                : List.of(new Part(
                        encoder, IntStream.range(0, columns.length).boxed().toList()));
        return own.stream()
                .map(part -> new Part(
                        part.encoder(),
                        part.columns().stream().map(at -> columns[at]).toList()))
                .toList();
    }

    private static Encoder join(int columns, List<Part> otherParts, List<Integer> gridColumns, List<Axis> axes) {
        ShiftedGrids grids = new ShiftedGrids(gridColumns.size(), axes);
        if (otherParts.isEmpty()) {
            return grids;
        }
        List<Part> parts = new ArrayList<>(otherParts);
        parts.add(new Part(grids, gridColumns));
        return new Concatenation(columns, parts);
    }

    /** The encoder without the grids' bits that none of the tuples reads, and the tuples on what is left. */
    Wired wire(int[][] tuples) {
        if (axes.isEmpty()) {
            return new Wired(encoder, Mapping.of(encoder.width(), tuples));
        }
        BitSet read = new BitSet();
        for (int[] tuple : tuples) {
            IntStream.of(tuple).forEach(read::set);
        }
        List<Axis> kept = new ArrayList<>();
        for (Input input : inputs) {
            if (input instanceof Input.Grid grid) {
                Axis axis = grid.axis();
                int[] tests = read.get(grid.first(), grid.first() + axis.tests().length).stream()
                        .map(at -> axis.tests()[at])
                        .toArray();
                if (tests.length > 0) {
                    kept.add(new Axis(axis.sum(), axis.scale(), tests));
                }
            } else {
                IntStream.of(input.positions()).forEach(read::set);
            }
        }
        int[] moved = new int[encoder.width()];
        for (int position = 1; position < moved.length; position++) {
            moved[position] = moved[position - 1] + (read.get(position - 1) ? 1 : 0);
        }
        int[][] movedTuples = new int[tuples.length][];
        for (int ram = 0; ram < tuples.length; ram++) {
            movedTuples[ram] =
                    IntStream.of(tuples[ram]).map(position -> moved[position]).toArray();
        }
        return new Wired(
                join(encoder.columns(), otherParts, gridColumns, kept), Mapping.of(read.cardinality(), movedTuples));
    }
}
