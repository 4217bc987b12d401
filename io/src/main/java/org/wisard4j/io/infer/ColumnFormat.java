package org.wisard4j.io.infer;

import org.jspecify.annotations.Nullable;
import org.wisard4j.table.Notation;

/**
 * How one column writes its values.
 *
 * @param decimalMark a point, a comma, or 0 if the file does not show which
 * @param unit what may follow each number; or {@link DurationText#UNIT} or {@link NumberText#MAGNITUDES}
 * @param dayFirst null if the file does not show it
 * @param quantities whether it holds numbers, even where it is read as categories
 * @param notation what is known of the table, from the options, the model and the file
 */
public record ColumnFormat(
        char decimalMark, String unit, @Nullable Boolean dayFirst, boolean quantities, Notation notation) {}
