package org.wisard4j.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.wisard4j.web.api.ModelApi;
import org.wisard4j.web.http.Access;
import org.wisard4j.web.http.Response;
import org.wisard4j.web.http.Route;

class GuardsTest {
    private static final String TOKEN = "0123456789abcdef";
    private static final int MOST_BYTES = 32 << 20;
    private static final List<Route> ROUTES = List.of(
            Route.constant("/open", Response.json(Map.of())),
            Route.get("/secret", request -> Response.json(Map.of())),
            Route.get("/broken", request -> {
                throw new IOException("/some/private/path");
            }),
            Route.post("/length", request -> Response.json(Map.of("bytes", request.body().length))));

    @Test
    void aForeignHostOrOriginIsRefused() throws IOException {
        try (Client client = Client.of(new Access(Access.LOOPBACK, 0, null, List.of("Models.Example")), ROUTES)) {
            for (String host : List.of("localhost", "LOCALHOST:9", "127.0.0.1:80", "[::1]:80", "models.example")) {
                client.get("/open", "Host: " + host).json();
                client.get("/open", "Host: " + host, "Origin: http://" + host).json();
            }
            for (String host : List.of("", "other.example", "localhost.example", "localhost:80.example", "192.0.2.1")) {
                assertThat(client.get("/open", "Host: " + host).error(403)).contains("--allow-host");
            }
            client.get("/open", "Host: localhost", "Host: other.example").error(403);
            for (String origin :
                    List.of("null", "http://other.example", "http://localhost:1", "http://localhost.example")) {
                assertThat(client.send("POST /length", "x", "Host: localhost", "Origin: " + origin)
                                .error(403))
                        .contains(origin);
            }
        }
    }

    @Test
    void anAddressBeyondLoopbackNeedsAToken() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Client.of(new Access("0.0.0.0", 0, null, List.of()), ROUTES))
                .withMessageContaining("needs a token");
        assertThatIllegalArgumentException().isThrownBy(() -> new Access(Access.LOOPBACK, 0, "short", List.of()));
    }

    @Test
    void aTokenGuardsAllButOpenRoutes() throws IOException {
        try (Client client = Client.of(new Access(Access.LOOPBACK, 0, TOKEN, List.of()), ROUTES)) {
            client.get("/open").json();
            client.get("/secret", "Authorization: bearer " + TOKEN).json();
            assertThat(client.get("/secret").error(401)).doesNotContain(TOKEN);
            client.get("/secret", "Authorization: Bearer " + TOKEN + "0").error(401);
            client.get("/secret", "Authorization: x").error(401);
        }
    }

    @Test
    void otherFailuresAreJsonToo() throws IOException {
        try (Client client = Client.of(ROUTES)) {
            assertThat(client.get("/../secret").error(404)).contains("/open");
            assertThat(client.get("/length").error(405)).contains("POST");
            assertThat(client.get("/broken").error(500)).doesNotContain("private");
            assertThat(client.send("HEAD /open", "").status()).isEqualTo(200);
            assertThatThrownBy(() ->
                            Client.of(Access.loopback(client.server().url().getPort()), ROUTES))
                    .hasMessageContaining("choose another --port");
        }
    }

    @Test
    void bodiesAreLimitedWhetherOrNotTheirLengthIsDeclared() throws IOException {
        try (Client client = Client.of(ROUTES)) {
            for (int length : new int[] {1, 65_535, 65_536, 65_537, 131_072, MOST_BYTES, MOST_BYTES + 1}) {
                String body = "x".repeat(length);
                String chunks = Integer.toHexString(length) + "\r\n" + body + "\r\n0\r\n\r\n";
                for (Client.Answer answer : List.of(
                        client.send("POST /length", body),
                        client.send("POST /length", chunks, "Transfer-Encoding: chunked"))) {
                    if (length > MOST_BYTES) {
                        assertThat(answer.error(413)).contains("32 MB");
                    } else {
                        assertThat(answer.json()).isEqualTo(Map.of("bytes", (long) length));
                    }
                }
            }
        }
    }

    @Test
    void rowsAreLimited() throws IOException {
        try (Client client = Client.of(ModelApi.routes(Samples.train(Samples.fruit(1, 30))))) {
            String most = "[1,'red'],".repeat(99_999) + "[1,'red']";
            assertThat(client.post("/predict", most).each("prediction")).hasSize(100_000);
            assertThat(client.post("/predict", most + ",[1,'red']").error(413)).contains("100000 rows");
        }
    }

    @Test
    void slowClientsHoldUpNobodyAndAreDropped() throws IOException {
        try (Client client = Client.of(ROUTES)) {
            List<Socket> slow = new ArrayList<>();
            for (int i = 0; i < 40; i++) {
                String start = "POST /length HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + MOST_BYTES;
                slow.add(client.connect());
                slow.get(i).getOutputStream().write((start + (i % 2 == 0 ? "" : "\r\n\r\nx")).getBytes(UTF_8));
            }
            client.send("POST /length", "x".repeat(1 << 20)).json();
            for (Socket socket : slow) {
                try (socket) {
                    assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                            .doesNotContain("200");
                }
            }
        }
    }
}
