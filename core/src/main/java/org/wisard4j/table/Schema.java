package org.wisard4j.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.table.text.NameIndex;

/**
 * The columns of a table, in order.
 *
 * @param named false when the names are made up, as for a file with no header
 * @param notation how the values are written
 */
public record Schema(List<Field> fields, boolean named, Notation notation) {
    private static final String DEFAULT_STEM = "column";
    private static final int NAMES_IN_A_MESSAGE = 12;

    /** Takes the fields in the order of the columns. */
    public Schema {
        fields = List.copyOf(fields);
    }

    /** Columns whose values are written in the plain notation. */
    public Schema(List<Field> fields, boolean named) {
        this(fields, named, Notation.PLAIN);
    }

    /** Columns of numbers with no names of their own. */
    public static Schema numbers(int columns) {
        return new Schema(
                IntStream.range(0, columns)
                        .mapToObj(column -> Field.numbered(DEFAULT_STEM, column + 1, ColumnType.NUMBER))
                        .toList(),
                false);
    }

    /** What a column with no name is called: {@code column1} for the first. */
    public static String defaultName(int position) {
        return DEFAULT_STEM + (position + 1);
    }

    /** How many columns there are. */
    public int size() {
        return fields.size();
    }

    /** Whether some column holds images or series. */
    public boolean hasImagesOrSeries() {
        return fields.stream().anyMatch(field -> !field.shape().equals(Shape.NONE));
    }

    /** The column at a position, from 0. */
    public Field field(int position) {
        return fields.get(position);
    }

    /** The columns at these positions. */
    public Schema select(int... positions) {
        Field[] selected = new Field[positions.length];
        Arrays.setAll(selected, i -> fields.get(positions[i]));
        return new Schema(List.of(selected), named, notation);
    }

    /** This schema with one column's type changed. */
    public Schema withType(int position, ColumnType type) {
        List<Field> changed = new ArrayList<>(fields);
        changed.set(position, field(position).as(type));
        return new Schema(changed, named, notation);
    }

    /**
     * The position of the column that a user means by a name, in any letter case, or by a number from 1.
     *
     * @throws WisardException if there is no such column
     */
    public int find(String nameOrNumber) {
        int position = new NameIndex(this).positionOf(nameOrNumber);
        if (position < 0 && nameOrNumber.matches("[0-9]{1,9}")) {
            position = Integer.parseInt(nameOrNumber) - 1;
        }
        if (position < 0 || position >= size()) {
            throw new WisardException("there is no column '" + nameOrNumber + "'; " + summary());
        }
        return position;
    }

    /** Lists the columns for an error message. */
    String summary() {
        if (!named) {
            return "the columns have no names and are numbered 1 to " + size();
        }
        List<String> names =
                fields.stream().limit(NAMES_IN_A_MESSAGE).map(Field::name).toList();
        int more = size() - names.size();
        return "the columns are " + String.join(", ", names) + (more > 0 ? " and " + more + " more" : "");
    }
}
