package org.wisard4j.web.http;

import java.io.IOException;

/**
 * What answers at one path.
 *
 * @param open whether it needs no token, because it tells nothing of the model
 */
public record Route(String method, String path, boolean open, Handler handler) {
    @FunctionalInterface
    public interface Handler {
        Response answer(Request request) throws IOException;
    }

    public static Route get(String path, Handler handler) {
        return new Route("GET", path, false, handler);
    }

    public static Route post(String path, Handler handler) {
        return new Route("POST", path, false, handler);
    }

    /** A fixed answer that anyone may have. */
    public static Route constant(String path, Response response) {
        return new Route("GET", path, true, request -> response);
    }
}
