package org.wisard4j.web.http;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a server listens, and whom it answers.
 *
 * @param host the name or address to listen on
 * @param port 0 for a free one
 * @param token what requests must send as {@code Authorization: Bearer}; any host but loopback needs one
 * @param otherNames further names by which clients may call the server, as behind a proxy
 */
public record Access(String host, int port, @Nullable String token, List<String> otherNames) {
    /** The address that only this machine can reach. */
    public static final String LOOPBACK = "127.0.0.1";

    private static final int SHORTEST_TOKEN = 16;

    /**
     * Checks the settings.
     *
     * @throws IllegalArgumentException if the port is out of range, or the token is short or not ASCII
     */
    public Access {
        if (port < 0 || port > 65_535) {
            throw new IllegalArgumentException("the port must be from 0 to 65535, not " + port);
        }
        if (token != null && !token.matches("[!-~]{" + SHORTEST_TOKEN + ",}")) {
            throw new IllegalArgumentException(
                    "the token must be " + SHORTEST_TOKEN + " or more ASCII characters, with no spaces");
        }
        otherNames = List.copyOf(otherNames);
    }

    /** For this machine alone, with no token. */
    public static Access loopback(int port) {
        return new Access(LOOPBACK, port, null, List.of());
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
