package org.wisard4j.model;

import java.util.Map;
import org.wisard4j.internal.format.Storable;

/**
 * Anything that answers for rows of bits: a recipe and cells.
 *
 * <p>Any number of threads may read a model at once: classify, predict, describe, save. A call that changes it must
 * have it alone, as under the write side of a {@link java.util.concurrent.locks.ReadWriteLock}.
 */
public interface Model extends Storable {
    Task task();

    /** The positions of a row; 0 until the first row has fixed that. */
    int width();

    /** Every digit of a row is below this. */
    default int base() {
        return 2;
    }

    /** Sets how many threads a batch may use, which never changes a result. */
    void threads(int threads);

    /** The settings and sizes, as ordered names for strings, numbers, booleans, lists and maps. */
    Map<String, Object> describe();

    /** Roughly the heap that the model takes. */
    long sizeInBytes();
}
