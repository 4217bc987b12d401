package org.wisard4j.python;

import java.util.function.BooleanSupplier;
import org.wisard4j.internal.util.Workers;

/** Lets a search stop within a long task too. */
public final class Interrupts {
    private Interrupts() {}

    /** Tells a thread that asks whether the {@link Fit} that it works for has been cancelled. */
    public static BooleanSupplier ofThisThread() {
        return Workers::cancelled;
    }
}
