package org.wisard4j.model;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.wisard4j.WisardException;
import org.wisard4j.internal.format.Storable;

/**
 * Anything that answers for rows of bits: a recipe and cells.
 *
 * <p>Any number of threads may read a model at once: classify, predict, describe, save. A call that changes it must
 * have it alone, as under the write side of a {@link java.util.concurrent.locks.ReadWriteLock}.
 */
public interface Model extends Storable {
    /** What the model answers with. */
    Task task();

    /** The positions of a row; 0 until the first row has fixed that. */
    int width();

    /** Every digit of a row is below this. */
    default int base() {
        return 2;
    }

    /**
     * Sets how many threads a batch may use, which never changes a result.
     *
     * @throws IllegalArgumentException if the count is below 1
     */
    void threads(int threads);

    /** The settings and sizes, as ordered names for strings, numbers, booleans, lists and maps. */
    Map<String, Object> describe();

    /** The main facts of {@link #describe} in a line, such as {@code wisard (3 classes, 150 rows, 40 RAMs, 64 input bits)}. */
    default String summary() {
        Map<String, Object> facts = describe();
        StringJoiner line = new StringJoiner(", ", kind() + " (", ")");
        if (this instanceof Classifier classifier && task() != Task.DETECT) {
            line.add(classifier.labels().size() + (task() == Task.CLUSTER ? " clusters" : " classes"));
        }
        if (facts.get("rows") instanceof Number rows) {
            line.add(String.format(Locale.ROOT, "%,d rows", rows.longValue()));
        }
        if (facts.get("rams") instanceof Number rams) {
            line.add(String.format(Locale.ROOT, "%,d RAMs", rams.longValue()));
        }
        return line.add(String.format(Locale.ROOT, "%,d input %s", width(), base() == 2 ? "bits" : "digits"))
                .toString();
    }

    /** Roughly the heap that the model takes. */
    long sizeInBytes();

    /** Why the model cannot do something, and the way out, in words that follow "because". Empty if it can. */
    default Optional<String> whyNot(Capability wish) {
        return Optional.of("its cells are no exact counts of its rows; train a one-pass model for that");
    }

    /** Whether the model, with its present settings, can do this. */
    default boolean can(Capability wish) {
        return whyNot(wish).isEmpty();
    }

    /**
     * Does nothing if the model {@link #can} do this.
     *
     * @throws WisardException with the reason, if it cannot
     */
    default void require(Capability wish) {
        if (!can(wish)) {
            throw wish.refusal(this);
        }
    }
}
