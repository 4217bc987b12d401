package org.wisard4j.web.http;

/** A request that gets an error status, with a message for its sender. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final int status;

    /** With an HTTP status, and a message that the client may see. */
    public Refusal(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }
}
