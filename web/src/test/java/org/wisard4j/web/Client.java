package org.wisard4j.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import org.wisard4j.io.output.Json;
import org.wisard4j.web.http.Access;
import org.wisard4j.web.http.Route;
import org.wisard4j.web.http.WebServer;

/** A server on loopback, and requests to it that are written by hand, so that any header can be set. */
record Client(WebServer server) implements AutoCloseable {
    record Answer(int status, String head, String body) {
        Map<?, ?> json() {
            assertThat(status).as(body).isEqualTo(200);
            return (Map<?, ?>) Json.read(body);
        }

        List<Object> each(String key) {
            return ((List<?>) json().get("predictions"))
                    .stream().<Object>map(row -> ((Map<?, ?>) row).get(key)).toList();
        }

        String error(int expectedStatus) {
            assertThat(status).as(body).isEqualTo(expectedStatus);
            assertThat(head).containsIgnoringCase("content-type: application/json");
            return (String) ((Map<?, ?>) Json.read(body)).get("error");
        }
    }

    static Client of(List<Route> routes) throws IOException {
        return of(Access.loopback(0), routes);
    }

    static Client of(Access access, List<Route> routes) throws IOException {
        return new Client(WebServer.start(access, routes, note -> {}));
    }

    Answer get(String path, String... headers) {
        return send("GET " + path, "", headers);
    }

    /** Single quotes in the rows stand for double ones. */
    Answer post(String path, String rows) {
        return send("POST " + path, "{\"rows\": [" + rows.replace('\'', '"') + "]}");
    }

    Answer send(String request, String body, String... headers) {
        String head = String.join("\r\n", headers) + (headers.length > 0 ? "\r\n" : "");
        head += head.contains("Host:") ? "" : "Host: " + server.url().getAuthority() + "\r\n";
        head += head.contains("chunked") ? "" : "Content-Length: " + body.getBytes(UTF_8).length + "\r\n";
        try (Socket socket = connect()) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\nConnection: close\r\n" + head + "\r\n" + body).getBytes(UTF_8));
            String[] parts = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
            return new Answer(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Socket connect() throws IOException {
        Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), server.url().getPort());
        socket.setSoTimeout(30_000);
        return socket;
    }

    @Override
    public void close() {
        server.close();
    }
}
