package org.wisard4j.train.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Table;

/**
 * Of very many sparse columns, those that are most often set. The RAMs can read only some thousands of bits, and those
 * of a rarer column would hardly ever be drawn, though each would cost as much time and memory as any other.
 */
final class CommonColumns {
    /** More would keep rarer columns, at the cost of time and heap for each. */
    private static final int MOST = 16_384;

    private CommonColumns() {}

    /** The positions of those to keep among the first {@code inputs} columns of a sample, rising. */
    static int[] among(Table sample, int inputs) {
        int[] set = new int[inputs];
        for (int position = 0; position < inputs; position++) {
            int own = position;
            if (sample.column(position) instanceof NumberColumn numbers) {
                numbers.forEachNonZero((row, value) -> set[own]++);
            } else {
                set[own] = Integer.MAX_VALUE;
            }
        }
        int[] sorted = set.clone();
        Arrays.sort(sorted);
        int least = inputs <= MOST ? 0 : sorted[inputs - MOST];
        int[] tiesLeft = {
            MOST - (int) IntStream.of(set).filter(count -> count > least).count()
        };
        return IntStream.range(0, inputs)
                .filter(position -> set[position] > least || (set[position] == least && tiesLeft[0]-- > 0))
                .toArray();
    }

    /** The layout in which all inputs but the {@code kept} ones are left out, as ids are. */
    static Layout only(Layout layout, int[] kept) {
        int[] inputs = layout.inputPositions();
        if (kept.length == inputs.length) {
            return layout;
        }
        Schema columns = layout.columns();
        List<Field> fields = new ArrayList<>(columns.fields());
        for (int input = 0, next = 0; input < inputs.length; input++) {
            if (next < kept.length && kept[next] == input) {
                next++;
            } else {
                fields.set(inputs[input], columns.field(inputs[input]).as(ColumnType.ID));
            }
        }
        return new Layout(new Schema(fields, columns.named(), columns.notation()), layout.label());
    }
}
