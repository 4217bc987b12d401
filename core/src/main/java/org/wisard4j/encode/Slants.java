package org.wisard4j.encode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.Concatenation.Part;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.model.lookup.BitTests;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Table;

/**
 * Thermometers on weighted sums of a few columns. Where columns move together, what matters is often how they differ,
 * which thresholds on single columns can only trace as a staircase. The weights owe nothing to the labels.
 */
public final class Slants implements Encoder {
    static final String KIND = "slants";

    /** Thresholds for each sum. More place a boundary more finely, but widen the row. */
    private static final int LEVELS = 16;

    /** Added to each column's own correlation, so that columns that are nearly the same do not blow up noise. */
    private static final double RIDGE = 0.003;

    /** Each column's mean, which also stands in for a missing or infinite value. */
    private final double[] centres;

    private final int[][] terms;
    private final double[][] weights;
    private final Thermometer levels;

    private Slants(double[] centres, int[][] terms, double[][] weights, Thermometer levels) {
        this.centres = centres;
        this.terms = terms;
        this.weights = weights;
        this.levels = levels;
    }

    /** The positions of the columns that can take part: numbers with more than two values. */
    public static int[] columnsIn(Table values) {
        return IntStream.range(0, values.schema().size())
                .filter(column -> values.schema().field(column).type() == ColumnType.NUMBER)
                .filter(column -> Arrays.stream(numbers(values, column))
                                .filter(Double::isFinite)
                                .limit(10_000)
                                .distinct()
                                .limit(3)
                                .count()
                        == 3)
                .toArray();
    }

    /** An encoder for {@code values} with the bits of {@code plain}, then those of sums of {@code mix} columns. */
    public static Encoder beside(Encoder plain, Table values, int count, int mix, long seed) {
        int[] columns = columnsIn(values);
        if (count == 0 || columns.length < 2) {
            return plain;
        }
        List<Part> parts = new ArrayList<>(
                plain instanceof Concatenation joined
                        ? joined.parts()
                        : List.of(new Part(
                                plain,
                                IntStream.range(0, plain.columns()).boxed().toList())));
        parts.add(new Part(
                fit(values.selectColumns(columns), count, Math.min(mix, columns.length), seed),
                IntStream.of(columns).boxed().toList()));
        return new Concatenation(plain.columns(), parts);
    }

    private static Slants fit(Table values, int count, int mix, long seed) {
        int columns = values.schema().size();
        double[] centres = new double[columns];
        double[] lengths = new double[columns];
        double[][] units = new double[columns][];
        for (int column = 0; column < columns; column++) {
            double[] numbers = numbers(values, column);
            double centre = 0;
            for (int row = 0, seen = 0; row < numbers.length; row++) {
                centre += Double.isFinite(numbers[row]) ? numbers[row] / ++seen - centre / seen : 0;
            }
            centres[column] = centre;
            double[] offsets = new double[numbers.length];
            addOffsets(numbers, centre, 1, offsets);
            double length = Math.sqrt(dot(offsets, offsets));
            lengths[column] = length > 0 ? length : Double.POSITIVE_INFINITY;
            units[column] = new double[numbers.length];
            addOffsets(numbers, centre, 1 / lengths[column], units[column]);
        }
        int[][] terms = new int[count][];
        double[][] weights = new double[count][];
        double[][] correlations = new double[columns][];
        SeededRandom random = new SeededRandom(seed);
        int[] order = IntStream.range(0, columns).toArray();
        for (int slant = 0; slant < count; slant++) {
            random.shuffle(order);
            terms[slant] = Arrays.copyOf(order, mix);
            weights[slant] = evenDirection(cholesky(units, terms[slant], correlations), random);
            for (int i = 0; i < mix; i++) {
                weights[slant][i] /= lengths[order[i]];
            }
        }
        Table sums = sums(values, centres, terms, weights);
        return new Slants(centres, terms, weights, Thermometer.fit(sums, Spacing.QUANTILE, LEVELS));
    }

    /** The lower factor of some columns' correlations, which are kept in {@code known} once computed. */
    private static double[][] cholesky(double[][] units, int[] columns, double[][] known) {
        double[][] lower = new double[columns.length][columns.length];
        for (int i = 0; i < columns.length; i++) {
            if (known[columns[i]] == null) {
                known[columns[i]] = new double[units.length];
            }
            double[] own = known[columns[i]];
            for (int j = 0; j <= i; j++) {
                if (own[columns[j]] == 0) {
                    own[columns[j]] = dot(units[columns[i]], units[columns[j]]);
                }
                double rest = own[columns[j]] - dot(lower[i], lower[j]);
                lower[i][j] = i == j ? Math.sqrt(Math.max(0, rest) + RIDGE) : rest / lower[j][j];
            }
        }
        return lower;
    }

    /** A random direction, drawn evenly once the columns' correlations are taken out. */
    private static double[] evenDirection(double[][] lower, SeededRandom random) {
        double[] direction = new double[lower.length];
        for (int i = lower.length - 1; i >= 0; i--) {
            double rest = random.nextDouble() + random.nextDouble() - 1;
            for (int j = i + 1; j < lower.length; j++) {
                rest -= lower[j][i] * direction[j];
            }
            direction[i] = rest / lower[i][i];
        }
        return direction;
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    private static double[] numbers(Table values, int column) {
        return Encoders.column(values, column, NumberColumn.class).values();
    }

    private static void addOffsets(double[] numbers, double centre, double weight, double[] sums) {
        for (int row = 0; row < numbers.length; row++) {
            double offset = numbers[row] - centre;
            sums[row] += Double.isFinite(offset) ? weight * offset : 0;
        }
    }

    private static Table sums(Table values, double[] centres, int[][] terms, double[][] weights) {
        double[][] numbers = new double[centres.length][];
        Arrays.setAll(numbers, column -> numbers(values, column));
        List<NumberColumn> sums = new ArrayList<>();
        for (int slant = 0; slant < terms.length; slant++) {
            double[] sum = new double[values.rows()];
            for (int i = 0; i < terms[slant].length; i++) {
                addOffsets(numbers[terms[slant][i]], centres[terms[slant][i]], weights[slant][i], sum);
            }
            sums.add(new NumberColumn(sum));
        }
        return new Table(Schema.numbers(terms.length), sums);
    }

    /** For the library itself: the terms of one sum. */
    public BitTests.Sum sum(int index) {
        double[] own =
                Arrays.stream(terms[index]).mapToDouble(term -> centres[term]).toArray();
        return new BitTests.Sum(terms[index].clone(), weights[index].clone(), own, true);
    }

    /** The encoder of the sums, each of which is one of its columns. */
    public Thermometer levels() {
        return levels;
    }

    @Override
    public int columns() {
        return centres.length;
    }

    @Override
    public int width() {
        return levels.width();
    }

    /** A sum has no one column, so its bits are dealt out among its columns in turn. */
    @Override
    public int columnOf(int position) {
        int[] own = terms[levels.columnOf(position)];
        return own[position % own.length];
    }

    @Override
    public void encode(Table values, BitMatrix.Builder out, int firstPosition, int threads) {
        levels.encode(sums(values, centres, terms, weights), out, firstPosition, threads);
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        out.writeDoubles(centres);
        levels.write(out);
        for (int slant = 0; slant < terms.length; slant++) {
            out.writePacked(terms[slant]);
            out.writeDoubles(weights[slant]);
        }
    }

    static Slants read(ModelInput in) {
        double[] centres = in.readDoubles();
        Thermometer levels = Thermometer.read(in);
        int[][] terms = new int[levels.columns()][];
        double[][] weights = new double[terms.length][];
        ModelInput.require(terms.length > 0, "there are no sums");
        for (int slant = 0; slant < terms.length; slant++) {
            terms[slant] = in.readPacked();
            weights[slant] = in.readDoubles();
            ModelInput.require(
                    terms[slant].length > 0
                            && terms[slant].length == weights[slant].length
                            && IntStream.of(terms[slant]).allMatch(column -> column < centres.length),
                    "a sum of columns is malformed");
        }
        return new Slants(centres, terms, weights, levels);
    }

    @Override
    public String toString() {
        return terms.length + " sums of " + terms[0].length + " numbers";
    }
}
