package org.wisard4j.web.http;

import java.io.IOException;

/**
 * What answers at one path.
 *
 * @param method GET, which takes HEAD too, or POST
 * @param path the whole path, from its first slash
 * @param open whether it needs no token, because it tells nothing of the model
 * @param handler what makes the answer
 */
public record Route(String method, String path, boolean open, Handler handler) {
    /** The one path that answers under any host name, since a probe calls the server by a name of its own. */
    public static final String HEALTH = "/health";

    /** Answers requests, on many threads at once. */
    @FunctionalInterface
    public interface Handler {
        /**
         * The answer to one request.
         *
         * @throws Refusal to answer with an error status
         * @throws IOException if the server fails, which the client sees as status 500
         */
        Response answer(Request request) throws IOException;
    }

    /** A GET route that needs the token. */
    public static Route get(String path, Handler handler) {
        return new Route("GET", path, false, handler);
    }

    /** A POST route that needs the token. */
    public static Route post(String path, Handler handler) {
        return new Route("POST", path, false, handler);
    }

    /** A fixed answer that anyone may have. */
    public static Route constant(String path, Response response) {
        return new Route("GET", path, true, request -> response);
    }
}
