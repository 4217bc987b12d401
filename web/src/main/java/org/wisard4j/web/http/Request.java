package org.wisard4j.web.http;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wisard4j.table.text.Values;

/**
 * What a route gets of a request that has passed the guards.
 *
 * @param query what follows the question mark, still URL-encoded, or null
 * @param body the whole body
 * @param metrics what the server has counted, to which a route may add
 */
@SuppressWarnings("ArrayRecordComponent")
public record Request(@Nullable String query, byte[] body, Metrics metrics) {
    /**
     * The query's parameters by name.
     *
     * @throws Refusal if one is not among those known, so that a misspelt one is not ignored
     */
    public Map<String, String> parameters(List<String> known) {
        Map<String, String> parameters = new HashMap<>();
        for (String pair : query == null || query.isEmpty() ? new String[0] : query.split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (!known.contains(parts[0])) {
                throw new Refusal(400, "there is no parameter " + Values.quote(parts[0]) + "; there are " + known);
            }
            parameters.put(parts[0], parts.length == 1 ? "true" : URLDecoder.decode(parts[1], StandardCharsets.UTF_8));
        }
        return parameters;
    }
}
