package org.wisard4j.pipeline;

import org.wisard4j.WisardException;

/** Rows that a {@link LivePipeline} refuses because its model would outgrow the heap. Nothing has changed. */
public final class ModelFullException extends WisardException {
    private static final long serialVersionUID = 1L;

    ModelFullException() {
        super("with these rows the model would outgrow the heap of "
                + (Runtime.getRuntime().maxMemory() >> 20)
                + " MB; send fewer rows, untrain some, or start again with a larger heap");
    }
}
