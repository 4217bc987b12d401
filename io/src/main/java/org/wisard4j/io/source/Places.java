package org.wisard4j.io.source;

import java.util.function.IntFunction;

/** Names the rows of a batch for messages. A sample keeps these long after the batch, so they hold little. */
public final class Places {
    private Places() {}

    public static IntFunction<String> lines(String name, long[] lines, int count) {
        if (lines[count - 1] - lines[0] == count - 1) {
            return numbered(name + ", line ", lines[0]);
        }
        return row -> name + ", line " + lines[row];
    }

    public static IntFunction<String> numbered(String prefix, long first) {
        return row -> prefix + (first + row);
    }
}
