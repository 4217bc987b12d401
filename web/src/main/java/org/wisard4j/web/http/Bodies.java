package org.wisard4j.web.http;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.concurrent.Semaphore;
import org.wisard4j.internal.util.Workers;

/** Reads request bodies within limits: on each, on all that are in memory at once, and on large ones being worked on. */
final class Bodies {
    static final int MOST_BYTES = 32 << 20;

    /** Bodies up to this size never wait for large ones. */
    private static final int SMALL = 64 << 10;

    private final Semaphore memory = new Semaphore((int)
            Math.max(2L * MOST_BYTES, Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 8)));
    private final Semaphore workers = new Semaphore(Workers.allCores(), true);

    private final Metrics metrics;

    Bodies(Metrics metrics) {
        this.metrics = metrics;
    }

    Response answer(HttpExchange exchange, Route.Handler handler) throws IOException {
        String declared = exchange.getRequestHeaders().getFirst("Content-Length");
        if (declared != null && Long.parseLong(declared) > MOST_BYTES) {
            throw tooLarge();
        }
        String query = exchange.getRequestURI().getRawQuery();
        InputStream in = exchange.getRequestBody();
        // One byte more than is expected, so that a buffer that is not full shows the end.
        int room = (declared == null ? MOST_BYTES : Integer.parseInt(declared)) + 1;
        byte[] body = new byte[Math.min(SMALL, room)];
        int length = read(in, body, 0);
        if (length < body.length) {
            return handler.answer(new Request(query, Arrays.copyOf(body, length), metrics));
        }
        int held = 0;
        try {
            // Memory is granted as bytes arrive, so that announcing a large body takes none from others.
            while (length == body.length) {
                if (length > MOST_BYTES) {
                    throw tooLarge();
                }
                int more = Math.min(length, room - length);
                if (!memory.tryAcquire(more)) {
                    throw new Refusal(503, "too many large requests are under way; try again");
                }
                held += more;
                body = Arrays.copyOf(body, length + more);
                length = read(in, body, length);
            }
            return answerInTurn(handler, new Request(query, Arrays.copyOf(body, length), metrics));
        } finally {
            memory.release(held);
        }
    }

    private Response answerInTurn(Route.Handler handler, Request request) throws IOException {
        workers.acquireUninterruptibly();
        try {
            return handler.answer(request);
        } finally {
            workers.release();
        }
    }

    private static int read(InputStream in, byte[] body, int from) {
        try {
            return from + in.readNBytes(body, from, body.length - from);
        } catch (IOException e) {
            throw new Refusal(400, "the body broke off");
        }
    }

    private static Refusal tooLarge() {
        return new Refusal(413, "the body is over the limit of " + (MOST_BYTES >> 20) + " MB; send fewer rows at once");
    }
}
