package org.wisard4j.io.wisardpkg;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import org.wisard4j.internal.util.Workers;

/** Reads or writes a model's parts on all cores. */
final class Parallel {
    private Parallel() {}

    /** Of several errors, that of the first part is thrown. */
    static <T> List<T> map(int count, IntFunction<T> part) {
        List<T> parts = new ArrayList<>(Collections.nCopies(count, null));
        Workers.forEach(Workers.allCores(), count, index -> parts.set(index, part.apply(index)));
        return parts;
    }
}
