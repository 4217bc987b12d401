package org.wisard4j.cli.command;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.table.text.Values;
import org.wisard4j.web.http.Access;
import org.wisard4j.web.http.Route;
import org.wisard4j.web.http.WebServer;
import picocli.CommandLine.Option;

/** The commands that run a server until they are stopped. */
abstract class ServerCommand extends Subcommand {
    @Option(names = "--port", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}. 0 takes a free port.")
    private int port;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "Listen here, not on loopback. Any other address needs a token.")
    private String host = Access.LOOPBACK;

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description = "Holds the token that clients must send. Default: the variable WISARD_TOKEN.")
    private @Nullable Path tokenFile;

    @Option(
            names = "--allow-host",
            paramLabel = "NAME",
            description = "A further name that clients call this server by. May be repeated.")
    private List<String> otherNames = new ArrayList<>();

    private final CountDownLatch stop = new CountDownLatch(1);

    ServerCommand(int defaultPort) {
        port = defaultPort;
    }

    /** Opens what is to be served, calls {@link #listen}, and closes it again. */
    abstract void serve(Access access, Terminal terminal) throws IOException;

    @Override
    public final void run(Terminal terminal) throws IOException {
        Access access = new Access(host, port, token(), otherNames);
        Semaphore closed = new Semaphore(0);
        // Ctrl-C and SIGTERM end the process when this hook returns, so it waits until the model is saved.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stop.countDown();
            closed.acquireUninterruptibly();
        }));
        try {
            serve(access, terminal);
        } finally {
            closed.release();
        }
    }

    /** Prints the URL with {@code suffix}, and answers until the process is told to stop or the thread interrupted. */
    final void listen(Access access, List<Route> routes, String suffix, Terminal terminal) throws IOException {
        try (WebServer server = WebServer.start(access, routes, terminal::note)) {
            terminal.print("%s%s", server.url(), suffix);
            terminal.out().flush();
            terminal.note("Ctrl-C stops the server");
            stop.await();
        } catch (InterruptedException stopped) {
            // The flag stays clear: it would close the files that are still to be written.
        }
    }

    /** How a page gets the token: in the fragment, which browsers send nowhere. */
    static String fragment(Access access) {
        String token = access.token();
        return token == null ? "" : "/#token=" + URLEncoder.encode(token, StandardCharsets.UTF_8);
    }

    private @Nullable String token() throws IOException {
        if (tokenFile != null) {
            return Values.strip(new String(Files.readAllBytes(tokenFile), StandardCharsets.UTF_8));
        }
        String token = System.getenv("WISARD_TOKEN");
        return token == null || token.isEmpty() ? null : token;
    }
}
