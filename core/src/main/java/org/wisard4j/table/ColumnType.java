package org.wisard4j.table;

import java.util.Locale;

/** What the values of a column mean, which decides how they are parsed and encoded. */
public enum ColumnType {
    /** Held in a {@link NumberColumn}. */
    NUMBER,
    /** Held in a {@link NumberColumn}, as 0 and 1. */
    BOOLEAN,
    /** A date, a time of day or both. Held in a {@link NumberColumn}, as seconds since 1970 on the local clock. */
    TIME,
    /** One of a set of names; class labels too. Held in a {@link TextColumn}. */
    CATEGORY,
    /** Free text. Held in a {@link TextColumn}. */
    TEXT,
    /** Names the row and is left out of the model. Held in a {@link TextColumn}, exactly as written. */
    ID,
    /** Held in an {@link ImageColumn}. */
    IMAGE,
    /** Held in a {@link SeriesColumn}. */
    SERIES;

    /** Whether a {@link NumberColumn} holds this type. */
    public boolean isNumeric() {
        return this == NUMBER || this == BOOLEAN || this == TIME;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
