package org.wisard4j.table;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A column's name and type. Immutable. */
public final class Field {
    private static final int UNNUMBERED = -1;

    /** The name, or what comes before its number. A row may have millions of those, so none is kept as a string. */
    private final String stem;

    private final int number;
    private final ColumnType type;
    private final Shape shape;

    private Field(String stem, int number, ColumnType type, Shape shape) {
        this.stem = stem;
        this.number = number;
        this.type = type;
        this.shape = shape;
    }

    /** A column of images or series, whose values have this shape. */
    public Field(String name, ColumnType type, Shape shape) {
        this(name, UNNUMBERED, type, shape);
    }

    /** A column of single values. */
    public Field(String name, ColumnType type) {
        this(name, type, Shape.NONE);
    }

    /**
     * A column with a name such as {@code feature12}.
     *
     * @throws IndexOutOfBoundsException if the number is negative
     */
    public static Field numbered(String stem, int number, ColumnType type) {
        return new Field(stem, Objects.checkIndex(number, Integer.MAX_VALUE), type, Shape.NONE);
    }

    /** The column's name. */
    public String name() {
        return number == UNNUMBERED ? stem : stem + number;
    }

    /** How its values are read. */
    public ColumnType type() {
        return type;
    }

    /** The shape of an image or series; {@link Shape#NONE} for other types. */
    public Shape shape() {
        return shape;
    }

    /** The same column, read as another type. */
    public Field as(ColumnType other) {
        return other == type ? this : new Field(stem, number, other, shape);
    }

    /** Whether the names are equal, which is quicker than comparing {@link #name}s for numbered columns. */
    public boolean hasNameOf(Field that) {
        return (number == that.number && stem.equals(that.stem)) || name().equals(that.name());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Field that && hasNameOf(that) && type == that.type && shape.equals(that.shape);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name(), type, shape);
    }

    @Override
    public String toString() {
        return name() + ": " + type;
    }
}
