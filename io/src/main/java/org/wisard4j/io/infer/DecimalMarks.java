package org.wisard4j.io.infer;

import org.jspecify.annotations.Nullable;
import org.wisard4j.table.ColumnType;

/** What the columns of a file show of its decimal mark, for a column whose own numbers, such as 1.234, do not. */
final class DecimalMarks {
    /** The mark of a column that nothing settles. */
    static final char UNKNOWN = '\0';

    private final boolean commaSeparated;
    private final boolean typedByPeople;
    private boolean point;
    private boolean comma;
    private boolean ambiguousCommas;

    /** Cells that show a point less those that show a comma, in all columns that look like numbers, codes too. */
    private long balance;

    private boolean anyEvidence;

    DecimalMarks(boolean commaSeparated, boolean typedByPeople) {
        this.commaSeparated = commaSeparated;
        this.typedByPeople = typedByPeople;
    }

    /** Adds a column. Only one that is read as numbers speaks for the others. */
    void add(ColumnProfile profile, boolean readAsNumbers) {
        if (TypeInference.apparentKind(profile).isNumeric()) {
            balance += profile.pointEvidence - profile.commaEvidence;
            anyEvidence |= profile.pointEvidence + profile.commaEvidence > 0;
        }
        if (readAsNumbers && TypeInference.kind(profile) == ColumnType.NUMBER) {
            point |= profile.pointEvidence > profile.commaEvidence;
            comma |= profile.commaEvidence > profile.pointEvidence && (profile.sawDecimalComma || !commaSeparated);
            ambiguousCommas |= profile.ambiguousCommas > 0;
        }
    }

    boolean showsPoint() {
        return point;
    }

    /** The mark for a model to remember, or null. A point is worth remembering only where commas mark thousands. */
    @Nullable
    Character toRemember() {
        if (comma) {
            return point ? null : ',';
        }
        return ambiguousCommas && (point || commaSeparated) ? '.' : null;
    }

    /**
     * What the column shows; else what the file shows, if its columns agree; else what is known or likely.
     *
     * @param forModel whether the file is for a trained model, with which even weak evidence is enough to agree
     */
    char of(ColumnProfile profile, @Nullable Character known, boolean forModel) {
        if (profile.pointEvidence + profile.commaEvidence > 0) {
            return profile.commaEvidence > profile.pointEvidence ? ',' : '.';
        }
        char majority = balance < 0 ? ',' : '.';
        if (forModel && anyEvidence && majority == (known == null ? '.' : known)) {
            return majority;
        }
        if (point != comma) {
            return comma ? ',' : '.';
        }
        if (known != null && profile.ambiguousCommas > 0) {
            return known;
        }
        if (known != null && typedByPeople && profile.ambiguousPoints > 0) {
            // In a comma-separated file, 1.234 may well come from a program, whatever the training rows used.
            return (known == ',' && commaSeparated) ? UNKNOWN : known;
        }
        if (profile.ambiguousCommas > 0) {
            return commaSeparated || profile.sawHundreds ? '.' : UNKNOWN;
        }
        return !commaSeparated && profile.sawHundreds && profile.ambiguousPoints > 0 ? UNKNOWN : '.';
    }
}
