package org.wisard4j.io.source;

import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.Format;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Notation;
import org.wisard4j.table.Segments;
import org.wisard4j.table.Shape;

/**
 * The values of {@code ReadOptions}, whose builder documents each. Only that builder sets them: a reader is given a
 * {@link #snapshot}, which it does not change.
 */
public final class ReadSettings implements Cloneable {
    public @Nullable String label;
    public boolean unlabelled;
    public @Nullable Layout expected;
    public Consumer<String> notes = note -> {};
    public int threads = Runtime.getRuntime().availableProcessors();
    public @Nullable Format format;
    public @Nullable Character delimiter;
    public @Nullable Boolean quotes;
    public @Nullable Boolean escapes;
    public boolean allRows;
    public @Nullable Charset encoding;
    public @Nullable Boolean header;
    public @Nullable Character decimalMark;
    public @Nullable Boolean dayFirst;
    public @Nullable Integer skipRows;
    public @Nullable String sheet;
    public @Nullable String seriesId;
    public @Nullable String seriesTime;

    /** How to cut a recording: what the options say, or else what the model remembers. */
    public @Nullable Segments segments;

    public @Nullable Shape imageShape;
    public Map<String, ColumnType> types = new LinkedHashMap<>();

    /** What the options say, and then what the model remembers. */
    public Notation notation = Notation.PLAIN;

    /** A copy that later changes to these settings do not reach, with these further marks for "no value". */
    public ReadSettings snapshot(Set<String> missing) {
        try {
            ReadSettings copy = (ReadSettings) clone();
            copy.types = new LinkedHashMap<>(types);
            copy.notation = new Notation(missing, decimalMark, dayFirst, Map.of())
                    .or(expected == null ? Notation.PLAIN : expected.columns().notation());
            copy.segments = segmentsOrRemembered(Segments.of(copy.notation));
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    private @Nullable Segments segmentsOrRemembered(@Nullable Segments remembered) {
        if (segments != null && expected != null && (remembered == null || remembered.length() != segments.length())) {
            throw new IllegalArgumentException("the model was trained on "
                    + (remembered == null ? "whole rows" : "pieces of " + remembered.length() + " lines")
                    + ", so it cannot read pieces of " + segments.length() + "; leave out `segment`");
        }
        return segments != null ? segments : remembered;
    }

    /** The settings for a file of labels beside the data. */
    ReadSettings forLabels() {
        ReadSettings labels = new ReadSettings();
        labels.notes = notes;
        labels.encoding = encoding;
        return labels;
    }
}
