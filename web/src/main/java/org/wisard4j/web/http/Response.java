package org.wisard4j.web.http;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.wisard4j.io.output.Json;

/**
 * A whole answer.
 *
 * @param status the HTTP status
 * @param type the content type
 * @param body the content
 * @param headers further headers
 */
@SuppressWarnings("ArrayRecordComponent")
public record Response(int status, String type, byte[] body, Map<String, String> headers) {
    private static final String JSON = "application/json";

    /** A success with maps, lists, strings and numbers as JSON. */
    public static Response json(Object value) {
        return json(200, value);
    }

    /** A success with content of any type. */
    public static Response of(String type, byte[] body) {
        return new Response(200, type, body, Map.of());
    }

    /** This answer with these further headers in place of its own. */
    public Response with(Map<String, String> further) {
        return new Response(status, type, body, further);
    }

    static Response error(int status, String message) {
        return json(status, Map.of("error", message));
    }

    private static Response json(int status, Object value) {
        return new Response(status, JSON, (Json.write(value) + "\n").getBytes(StandardCharsets.UTF_8), Map.of());
    }
}
