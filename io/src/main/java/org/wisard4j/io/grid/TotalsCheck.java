package org.wisard4j.io.grid;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.wisard4j.io.infer.NumberText;
import org.wisard4j.io.source.Input;

/**
 * Checks whether the numbers of a row are the totals of the rows above it. That takes a pass of its own, so that
 * files with no such row pay nothing, and each answer is kept for later passes.
 */
public final class TotalsCheck {
    /** Totals are often worked out before the rows are rounded. A wider margin would take more rows for totals. */
    private static final double RELATIVE_MARGIN = 0.005;

    private final Input input;
    private final Grid grid;
    private final TableRegion region;
    private final Map<Long, Boolean> answers = new HashMap<>();

    TotalsCheck(Input input, Grid grid, TableRegion region) {
        this.input = input;
        this.grid = grid;
        this.region = region;
    }

    /**
     * Whether half or more of the row's numbers are their column's sum or mean.
     *
     * @param average whether means alone will do; otherwise one number at least must be a sum
     */
    boolean sumsUp(RowBuffer row, boolean average) throws IOException {
        Boolean answer = answers.get(row.line());
        if (answer == null) {
            answer = check(row, average);
            answers.put(row.line(), answer);
        }
        return answer;
    }

    private boolean check(RowBuffer row, boolean average) throws IOException {
        Sums[] readings = {new Sums(true), new Sums(false)};
        RowBuffer cells = new RowBuffer(input);
        try (Grid.Cursor cursor = grid.from(region.firstLine()).open(cells)) {
            while (cursor.advance() && cells.line() < row.line()) {
                if (cells.line() >= region.firstLine()) {
                    for (Sums sums : readings) {
                        sums.add(cells);
                    }
                }
            }
        }
        return readings[0].match(row, average) || readings[1].match(row, average);
    }

    /** The sums of the columns under one reading of the likes of 1.234. */
    private final class Sums {
        private final boolean pointIsDecimal;
        private final double[] sums = new double[region.end()];
        private final long[] counts = new long[region.end()];

        Sums(boolean pointIsDecimal) {
            this.pointIsDecimal = pointIsDecimal;
        }

        void add(RowBuffer row) {
            for (int cell : region.habits().quantities()) {
                double value = number(row, cell);
                if (!Double.isNaN(value)) {
                    sums[cell] += value;
                    counts[cell]++;
                }
            }
        }

        boolean match(RowBuffer row, boolean average) {
            int numbers = 0;
            int matches = 0;
            boolean anySum = false;
            for (int cell : region.habits().quantities()) {
                double value = number(row, cell);
                numbers += Double.isNaN(value) ? 0 : 1;
                if (!Double.isNaN(value) && counts[cell] > 1) {
                    boolean isSum = isNear(value, sums[cell]);
                    matches += isSum || isNear(value, sums[cell] / (double) counts[cell]) ? 1 : 0;
                    anySum |= isSum && value != 0;
                }
            }
            return (anySum || (average && matches > 0)) && 2 * matches >= numbers;
        }

        private double number(RowBuffer row, int cell) {
            if (cell >= row.count() || row.isEmpty(cell)) {
                return Double.NaN;
            }
            double plain = NumberText.plain(row.text(), row.from(cell), row.to(cell));
            if (!Double.isNaN(plain)) {
                boolean thousands = !pointIsDecimal && NumberText.isAmbiguous(row.text(), row.from(cell), row.to(cell));
                return thousands ? 1000 * plain : plain;
            }
            NumberText number = NumberText.parse(row.get(cell));
            return number == null ? Double.NaN : pointIsDecimal ? number.ifPoint() : number.ifComma();
        }
    }

    /** Whether a written number could be the exact one, rounded to a whole number or to one or more decimals. */
    private static boolean isNear(double written, double exact) {
        double rounding = written == Math.rint(written) ? 0.5 : 0.05;
        return Math.abs(written - exact) <= Math.max(rounding, RELATIVE_MARGIN * Math.abs(exact));
    }
}
