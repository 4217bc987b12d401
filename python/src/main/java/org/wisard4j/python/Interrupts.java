package org.wisard4j.python;

import java.util.function.BooleanSupplier;

/** JPype tells Java of a Ctrl-C by interrupting the main thread. */
public final class Interrupts {
    private Interrupts() {}

    /** Tells any thread whether the calling one has been interrupted. */
    public static BooleanSupplier ofThisThread() {
        return Thread.currentThread()::isInterrupted;
    }
}
