package org.wisard4j;

import org.jspecify.annotations.Nullable;

/**
 * Bad data, a bad model file, or a request that a model must refuse. The message names the place and the cause, and
 * is fit to show to a user. A bad setting is an {@link IllegalArgumentException} instead.
 *
 * <p>Where an option would help, a message names it in back quotes, as in {@code `tupleSize`} or {@code `task=cluster`}.
 */
public class WisardException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** With a message that names the place, the cause and the way out. */
    public WisardException(String message) {
        super(message);
    }

    /** The same with the failure behind it. */
    public WisardException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
