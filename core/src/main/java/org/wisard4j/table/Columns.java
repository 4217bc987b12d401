package org.wisard4j.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A table's columns. Those that share one {@link NumberRows} are held as no more than their positions in it. */
final class Columns {
    private final @Nullable NumberRows shared;

    /** For each column, its position in the shared rows, or the complement of its index among the others. */
    private final int[] places;

    private final List<Column> others;

    private Columns(@Nullable NumberRows shared, int[] places, List<Column> others) {
        this.shared = shared;
        this.places = places;
        this.others = others;
    }

    static Columns of(int count, IntFunction<? extends Column> columns) {
        NumberRows shared = null;
        int[] places = new int[count];
        List<Column> others = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Column column = columns.apply(i);
            if (column instanceof NumberColumn view
                    && view.source() != null
                    && (shared == null || view.source() == shared)) {
                shared = view.source();
                places[i] = view.position();
            } else {
                places[i] = ~others.size();
                others.add(column);
            }
        }
        return new Columns(shared, places, others);
    }

    int size() {
        return places.length;
    }

    Column get(int index) {
        int place = places[index];
        return shared != null && place >= 0 ? new NumberColumn(shared, place) : others.get(~place);
    }

    /** The first column that is not as long as column 0, or -1. */
    int firstOfAnotherLength() {
        int rows = get(0).size();
        int sharedRows = shared == null ? rows : shared.size();
        for (int i = 1; i < places.length; i++) {
            if (rows != (places[i] >= 0 ? sharedRows : others.get(~places[i]).size())) {
                return i;
            }
        }
        return -1;
    }

    @Nullable
    NumberRows shared() {
        return shared;
    }

    /** Whether these are all columns of the shared rows, in order, and no others. */
    boolean areJustTheShared() {
        boolean same = shared != null && shared.width == places.length;
        for (int i = 0; same && i < places.length; i++) {
            same = places[i] == i;
        }
        return same;
    }

    Columns selectRows(int[] rows) {
        return new Columns(
                shared == null ? null : shared.select(rows),
                places,
                others.stream().map(column -> column.select(rows)).toList());
    }

    Columns append(List<Columns> rest) {
        if (shared == null || !rest.stream().allMatch(this::isStoredAs)) {
            return of(
                    size(),
                    i -> get(i).append(rest.stream().map(more -> more.get(i)).toList()));
        }
        Columns joined = of(
                others.size(),
                i -> others.get(i)
                        .append(rest.stream().map(more -> more.others.get(i)).toList()));
        return new Columns(shared.append(rest.stream().map(Columns::shared).toList()), places, joined.others);
    }

    private boolean isStoredAs(Columns that) {
        return shared != null
                && that.shared != null
                && shared.getClass() == that.shared.getClass()
                && shared.width == that.shared.width
                && Arrays.equals(places, that.places);
    }

    long sizeInBytes() {
        return (shared == null ? 0 : shared.sizeInBytes() + (long) Integer.BYTES * places.length)
                + others.stream().mapToLong(Column::sizeInBytes).sum();
    }
}
