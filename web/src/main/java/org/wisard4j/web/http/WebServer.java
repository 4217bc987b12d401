package org.wisard4j.web.http;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.Closeable;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import org.wisard4j.WisardException;
import org.wisard4j.table.text.Values;

/** Serves routes with the JDK's HTTP server, behind the guards and limits that docs/serving.md lists. */
public final class WebServer implements Closeable {
    private static final int CONNECTIONS = 1000;
    private static final int SECONDS_TO_FINISH = 5;
    private static final int WRITE_BYTES = 64 << 10;
    private static final String CONTENT_POLICY =
            "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    static {
        // The JDK reads these once for all of its servers. What the user has set stays.
        Map.of(
                        "sun.net.httpserver.nodelay",
                        "true",
                        "sun.net.httpserver.maxReqTime",
                        "30",
                        "sun.net.httpserver.maxRspTime",
                        "120",
                        "jdk.httpserver.maxConnections",
                        String.valueOf(CONNECTIONS),
                        "sun.net.httpserver.maxIdleConnections",
                        String.valueOf(CONNECTIONS),
                        // A client that is still sending would see a reset in place of its refusal.
                        "sun.net.httpserver.drainAmount",
                        String.valueOf(8L * Bodies.MOST_BYTES))
                .forEach(System.getProperties()::putIfAbsent);
    }

    private final HttpServer server;
    private final Access access;
    private final Guard guard;
    private final Consumer<String> notes;
    private final Metrics metrics = new Metrics();
    private final Bodies bodies = new Bodies(metrics);
    private final Map<String, Route> routes = new LinkedHashMap<>();

    /** A thread for each request under way, so that a slow client holds up nobody else. */
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** Requests share it, and closing takes it alone. */
    private final ReadWriteLock running = new ReentrantReadWriteLock();

    private volatile boolean closing;

    private WebServer(HttpServer server, Access access, Consumer<String> notes) {
        this.server = server;
        this.access = access;
        this.guard = new Guard(access);
        this.notes = notes;
    }

    /**
     * Starts to listen.
     *
     * @param notes hears one line for each request that is refused or fails
     * @throws IllegalArgumentException if the host is unknown, or other machines could reach it and there is no token
     * @throws IOException if the port cannot be had
     */
    public static WebServer start(Access access, List<Route> routes, Consumer<String> notes) throws IOException {
        InetSocketAddress address = new InetSocketAddress(access.host(), access.port());
        if (address.isUnresolved()) {
            throw new IllegalArgumentException("there is no host " + Values.quote(access.host()));
        }
        if (!address.getAddress().isLoopbackAddress() && access.token() == null) {
            throw new IllegalArgumentException("other machines could reach " + access.host()
                    + ", so it needs a token; set WISARD_TOKEN or give --token-file");
        }
        HttpServer server;
        try {
            server = HttpServer.create(address, CONNECTIONS);
        } catch (BindException e) {
            throw new IOException(
                    "cannot listen on " + access + " (" + e.getMessage() + "); choose another --port, or 0", e);
        }
        WebServer web = new WebServer(server, access, notes);
        routes.forEach(route -> web.routes.put(route.path(), route));
        server.createContext("/", web::handle);
        server.setExecutor(web.threads);
        server.start();
        return web;
    }

    /** The address to call, with no slash at its end. */
    public URI url() {
        String host = access.host().contains(":") && !access.host().startsWith("[")
                ? "[" + access.host() + "]"
                : access.host();
        InetSocketAddress bound = server.getAddress();
        return URI.create(
                "http://" + (bound.getAddress().isAnyLocalAddress() ? Access.LOOPBACK : host) + ":" + bound.getPort());
    }

    private void handle(HttpExchange exchange) throws IOException {
        running.readLock().lock();
        try (exchange) {
            long start = System.nanoTime();
            Response response = answerOrExplain(exchange);
            String path = exchange.getRequestURI().getRawPath();
            // Clients choose their paths, and each would be a series for ever.
            metrics.addRequest(routes.containsKey(path) ? path : "other", response.status(), System.nanoTime() - start);
            send(exchange, response);
        } finally {
            running.readLock().unlock();
        }
    }

    private Response answerOrExplain(HttpExchange exchange) {
        try {
            return answer(exchange);
        } catch (Refusal e) {
            return refuse(exchange, e.status, String.valueOf(e.getMessage()));
        } catch (WisardException | IllegalArgumentException e) {
            return refuse(exchange, 400, String.valueOf(e.getMessage()));
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            log(exchange, 500, e.toString());
            return Response.error(500, "the server failed and changed nothing; its standard error says why");
        }
    }

    private Response refuse(HttpExchange exchange, int status, String cause) {
        log(exchange, status, cause);
        return Response.error(status, cause);
    }

    private void log(HttpExchange exchange, int status, String cause) {
        String line = Instant.now().truncatedTo(ChronoUnit.SECONDS) + " " + status + " for "
                + Values.quote(exchange.getRequestMethod() + " "
                        + exchange.getRequestURI().getRawPath()) + " from "
                + exchange.getRemoteAddress().getAddress().getHostAddress() + ": " + cause;
        // A client's text must not start a line of its own.
        notes.accept(line.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " "));
    }

    private Response answer(HttpExchange exchange) throws IOException {
        guard.checkSite(exchange);
        String path = exchange.getRequestURI().getRawPath();
        Route route = routes.get(path);
        if (route == null || !route.open()) {
            guard.checkToken(exchange);
        }
        if (route == null) {
            throw new Refusal(404, "there is no " + Values.quote(path) + "; there are " + routes.keySet());
        }
        if (!route.method().equals(isHead(exchange) ? "GET" : exchange.getRequestMethod())) {
            exchange.getResponseHeaders().set("Allow", route.method());
            throw new Refusal(405, path + " takes " + route.method());
        }
        if (closing) {
            throw new Refusal(503, "the server is stopping");
        }
        return bodies.answer(exchange, route.handler());
    }

    private static void send(HttpExchange exchange, Response response) throws IOException {
        Headers headers = exchange.getResponseHeaders();
        response.headers().forEach(headers::set);
        headers.set("Content-Type", response.type());
        headers.set("X-Content-Type-Options", "nosniff");
        headers.set("Cache-Control", "no-store");
        if (response.type().startsWith("text/html")) {
            headers.set("Content-Security-Policy", CONTENT_POLICY);
        }
        if (isHead(exchange)) {
            exchange.sendResponseHeaders(response.status(), -1);
            return;
        }
        byte[] body = response.body();
        exchange.sendResponseHeaders(response.status(), body.length);
        // In pieces, because the JDK keeps a buffer of twice the largest write for as long as the connection lasts.
        for (int from = 0; from < body.length; from += WRITE_BYTES) {
            exchange.getResponseBody().write(body, from, Math.min(WRITE_BYTES, body.length - from));
        }
        exchange.getResponseBody().flush();
    }

    private static boolean isHead(HttpExchange exchange) {
        return exchange.getRequestMethod().equals("HEAD");
    }

    /** Gives the requests that are under way a few seconds to finish, then stops. */
    @Override
    public void close() {
        closing = true;
        try {
            if (running.writeLock().tryLock(SECONDS_TO_FINISH, TimeUnit.SECONDS)) {
                running.writeLock().unlock();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        server.stop(0);
        // An interrupt would close the journal's file under a request that is writing to it.
        threads.shutdown();
    }
}
