package org.wisard4j.io.infer;

import org.jspecify.annotations.Nullable;
import org.wisard4j.table.Notation;

/**
 * How one column writes its values.
 *
 * @param decimalMark a point, a comma, or 0 if the file does not show which
 * @param unit what may follow each number
 * @param dayFirst null if the file does not show it
 * @param quantities whether it holds numbers, booleans or times, even where it is read as categories
 * @param notation which further values are missing
 */
public record ColumnFormat(
        char decimalMark, String unit, @Nullable Boolean dayFirst, boolean quantities, Notation notation) {}
