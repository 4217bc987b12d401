package org.wisard4j.export;

import org.wisard4j.WisardException;

/** Says why a model cannot be exported as asked, and what would give one that can. */
public final class ExportRefusal extends WisardException {
    private static final long serialVersionUID = 1L;

    private final Remedy remedy;
    private final String column;

    /** What gives a model that can be exported. */
    public enum Remedy {
        /** Freeze this one. */
        FREEZE,
        /** Train anew, on plain thresholds: a multi-pass model for C, and one of look-up tables for Verilog. */
        RETRAIN,
        /** Train without the {@link #column}. */
        LEAVE_OUT,
        /** Nothing: exported code cannot read such data. */
        NONE
    }

    ExportRefusal(String reason, Remedy remedy) {
        this(reason, remedy, "");
    }

    ExportRefusal(String reason, Remedy remedy, String column) {
        super(reason);
        this.remedy = remedy;
        this.column = column;
    }

    /** The way out. */
    public Remedy remedy() {
        return remedy;
    }

    /** The name of the column that is in the way; empty if none is. */
    public String column() {
        return column;
    }
}
