package org.wisard4j.table;

/** A column's name and type. */
public record Field(String name, ColumnType type, Shape shape) {
    public Field(String name, ColumnType type) {
        this(name, type, Shape.NONE);
    }

    /** The same column, read as another type. */
    public Field as(ColumnType other) {
        return new Field(name, other, shape);
    }
}
