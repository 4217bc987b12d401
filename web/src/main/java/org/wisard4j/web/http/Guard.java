package org.wisard4j.web.http;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.wisard4j.table.text.Values;

/** Keeps out other sites' pages, by Origin and by Host (against DNS rebinding), and clients without the token. */
final class Guard {
    private static final String BEARER = "Bearer ";

    private final Set<String> names = new HashSet<>(List.of("localhost", Access.LOOPBACK, "::1"));
    private final @Nullable String token;

    Guard(Access access) {
        token = access.token();
        names.add(nameOf(access.host()));
        access.otherNames().forEach(name -> names.add(nameOf(name)));
    }

    void checkSite(HttpExchange exchange) {
        Headers headers = exchange.getRequestHeaders();
        String host = String.join(",", headers.getOrDefault("Host", List.of()));
        String name = nameOf(host);
        if (!exchange.getRequestURI().getRawPath().equals(Route.HEALTH)
                && !names.contains(name)
                && !name.equals(exchange.getLocalAddress().getAddress().getHostAddress())) {
            throw new Refusal(
                    403, "this server is not called " + Values.quote(host) + "; to allow that name, use --allow-host");
        }
        for (String origin : headers.getOrDefault("Origin", List.of())) {
            if (!origin.equalsIgnoreCase("http://" + host) && !origin.equalsIgnoreCase("https://" + host)) {
                throw new Refusal(403, "pages from " + Values.quote(origin) + " may not use this server");
            }
        }
    }

    void checkToken(HttpExchange exchange) {
        if (token == null) {
            return;
        }
        String sent = exchange.getRequestHeaders().getFirst("Authorization");
        if (sent == null
                || !sent.regionMatches(true, 0, BEARER, 0, BEARER.length())
                || !MessageDigest.isEqual(bytes(sent.substring(BEARER.length())), bytes(token))) {
            exchange.getResponseHeaders().set("WWW-Authenticate", "Bearer");
            throw new Refusal(401, "send the server's token as the header 'Authorization: Bearer TOKEN'");
        }
    }

    /** A host without its port and brackets. Any port will do, since a tunnel or a container may change it. */
    private static String nameOf(String host) {
        String name = host.toLowerCase(Locale.ROOT);
        int colon = name.lastIndexOf(':');
        boolean hasPort = colon > 0
                && (name.indexOf(':') == colon || name.charAt(colon - 1) == ']')
                && name.chars().skip(colon + 1L).allMatch(Character::isDigit);
        name = hasPort ? name.substring(0, colon) : name;
        return name.startsWith("[") && name.endsWith("]") ? name.substring(1, name.length() - 1) : name;
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
