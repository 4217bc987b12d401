package org.wisard4j.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.wisard4j.io.output.Json;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

/** A {@code wisard serve} process on a free loopback port, and a client so plain that it leaves the cores to it. */
final class Served implements Closeable {
    private final Process process;
    private final int port;

    Served(Path model, String... options) throws IOException {
        List<String> args = new ArrayList<>(List.of("serve", model.toString(), "--port", "0"));
        args.addAll(List.of(options));
        process = wisard(args).start();
        String url = process.inputReader(UTF_8).readLine();
        if (url == null) {
            throw new IOException(new String(process.getErrorStream().readAllBytes(), UTF_8));
        }
        port = URI.create(url).getPort();
    }

    /** Runs another command to its end. */
    static void run(Object... args) throws IOException, InterruptedException {
        Process command = wisard(Stream.of(args).map(String::valueOf).toList())
                .redirectErrorStream(true)
                .start();
        String said = new String(command.getInputStream().readAllBytes(), UTF_8);
        if (command.waitFor() != 0) {
            throw new IOException(said);
        }
    }

    private static ProcessBuilder wisard(List<String> args) {
        Path launcher = Path.of(System.getProperty("wisard4j.root", "."), "wisard");
        ProcessBuilder builder = new ProcessBuilder(
                Stream.concat(Stream.of(launcher.toString()), args.stream()).toList());
        builder.environment().remove("WISARD_TOKEN");
        return builder;
    }

    /** Deletes a folder that holds only files. */
    static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }
        Files.delete(folder);
    }

    /** The bytes of a whole request that posts these rows, each as an object. */
    static byte[] request(String path, Table rows) {
        List<Map<String, Object>> objects = IntStream.range(0, rows.rows())
                .mapToObj(row -> object(rows, row))
                .toList();
        String body = Json.write(Map.of("rows", objects));
        return ("POST " + path + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + body.getBytes(UTF_8).length
                        + "\r\n\r\n" + body)
                .getBytes(UTF_8);
    }

    private static Map<String, Object> object(Table rows, int row) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (int column = 0; column < rows.schema().size(); column++) {
            String name = rows.schema().field(column).name();
            if (rows.column(column) instanceof NumberColumn numbers) {
                double number = numbers.values()[row];
                values.put(name, number == (long) number ? (Object) (long) number : number);
            } else {
                values.put(name, ((TextColumn) rows.column(column)).get(row));
            }
        }
        return values;
    }

    Connection connect() throws IOException {
        return new Connection(new Socket(InetAddress.getLoopbackAddress(), port));
    }

    /** Kills the server as {@code kill -9} does. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    /** One connection that stays open. */
    static final class Connection implements Closeable {
        private static final String LENGTH = "Content-length: ";

        private final Socket socket;
        private final InputStream in;
        private final byte[] line = new byte[1024];

        private Connection(Socket socket) throws IOException {
            this.socket = socket;
            this.in = new BufferedInputStream(socket.getInputStream());
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(30_000);
        }

        /** The answer's body. Any status but 200 ends the benchmark. */
        byte[] send(byte[] request) throws IOException {
            socket.getOutputStream().write(request);
            String status = readLine();
            int length = 0;
            for (String header = readLine(); !header.isEmpty(); header = readLine()) {
                if (header.regionMatches(true, 0, LENGTH, 0, LENGTH.length())) {
                    length = Integer.parseInt(header.substring(LENGTH.length()));
                }
            }
            byte[] body = in.readNBytes(length);
            if (!status.startsWith("HTTP/1.1 200")) {
                throw new IllegalStateException(status + ": " + new String(body, UTF_8));
            }
            return body;
        }

        private String readLine() throws IOException {
            int length = 0;
            for (int next = in.read(); next != '\n'; next = in.read()) {
                if (next < 0) {
                    throw new EOFException();
                }
                line[length++] = (byte) next;
            }
            return new String(line, 0, length - 1, UTF_8);
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }
}
