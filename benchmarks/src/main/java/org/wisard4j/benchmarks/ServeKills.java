package org.wisard4j.benchmarks;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Table;

/**
 * Kills {@code wisard serve --learn} under write load, again and again: {@code benchmarks/run ServeKills [KILLS]}. After
 * each kill the model must equal, byte for byte, one that learned every acknowledged row, and of each request that was
 * under way all rows or none. Before some kills, the model file or the journal is replaced or removed under the server.
 */
public final class ServeKills {
    private static final int[] ROWS_PER_REQUEST = {1, 1, 7, 500};

    /** Long labels fill the journal quickly, so that it is soon folded. */
    private static final String PADDING = "x".repeat(2000);

    private static final int KILLS_PER_FOLD = 4;
    private static final int KILLS_PER_UPDATE = 10;

    /** Kills go through these in turn, but for those that are aimed at a fold. */
    private enum Mishap {
        NONE,
        MODEL_REPLACED,
        MODEL_REMOVED,
        JOURNAL_REPLACED,
        JOURNAL_REMOVED
    }

    private ServeKills() {}

    /** Sends one batch of its own class over and over, until the server is gone. */
    private static final class Writer extends Thread {
        final String label;
        final Table rows;
        final Served server;
        final byte[] request;
        volatile int acknowledged;
        volatile String refusal = "";

        Writer(String label, Table rows, byte[] request, Served server) {
            this.label = label;
            this.rows = rows;
            this.request = request;
            this.server = server;
        }

        @Override
        public void run() {
            try (Served.Connection connection = server.connect()) {
                for (int sent = 1; sent <= 100_000; sent++) {
                    connection.send(request);
                    acknowledged = sent;
                }
            } catch (IOException killed) {
                // That is how it is meant to end.
            } catch (IllegalStateException refused) {
                refusal = refused.toString();
            }
        }
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        int kills = args.length > 0 ? Integer.parseInt(args[0]) : 100;
        Path folder = Files.createTempDirectory("wisard-kills");
        try {
            run(kills, folder);
        } finally {
            Served.delete(folder);
        }
    }

    private static void run(int kills, Path folder) throws IOException, InterruptedException {
        Path model = folder.resolve("model.wisard");
        Path data = Files.writeString(folder.resolve("rows.csv"), "x,y,label\n0,0,low\n1000,1000,high\n");
        Table dataRows = DataSets.readClasses(data);
        Served.run("train", data, "--encoder", "thermometer:32", "--tuple-size", 8, "--rams", 8, "-o", model);
        Pipeline expected = Pipeline.load(model);
        Random random = new Random(1);
        long acknowledged = 0;
        int folded = 0;
        int mishaps = 0;
        byte[] newcomer = Files.readAllBytes(model);
        for (int kill = 1; kill <= kills; kill++) {
            List<Writer> writers = new ArrayList<>();
            Mishap mishap = kill % KILLS_PER_FOLD == 0 ? Mishap.NONE : Mishap.values()[kill % Mishap.values().length];
            mishaps += mishap == Mishap.NONE ? 0 : 1;
            byte[] atStart;
            try (Served server = new Served(model, "--learn")) {
                atStart = Files.readAllBytes(model);
                for (int size : ROWS_PER_REQUEST) {
                    String label = PADDING + writers.size();
                    Table rows = rows(size, label, random);
                    writers.add(new Writer(label, rows, Served.request("/train", rows), server));
                }
                writers.forEach(Thread::start);
                await(writers.get(0), () -> writers.get(0).acknowledged > 0);
                if (kill % KILLS_PER_FOLD == 0) {
                    await(writers.get(0), () -> isBeingSaved(folder));
                    LockSupport.parkNanos(1L << random.nextInt(18, 26));
                } else {
                    Thread.sleep(random.nextInt(200));
                    cause(mishap, model, newcomer, writers.get(0));
                }
            }
            if (mishap == Mishap.MODEL_REPLACED || mishap == Mishap.MODEL_REMOVED) {
                recover(model, mishap == Mishap.MODEL_REPLACED);
            }
            if (mishap == Mishap.MODEL_REPLACED) {
                expected.merge(Pipeline.fromBytes(newcomer));
            }
            folded += kill % KILLS_PER_FOLD == 0 && !Arrays.equals(atStart, Files.readAllBytes(model)) ? 1 : 0;
            if (kill % KILLS_PER_UPDATE == 0) {
                Served.run("update", model, data);
                expected.train(dataRows);
            }
            Pipeline found = Pipeline.load(model);
            for (Writer writer : writers) {
                writer.join();
                if (mishap == Mishap.NONE && !writer.refusal.isEmpty()) {
                    throw new IllegalStateException(writer.refusal);
                }
                acknowledged += catchUp(expected, found, writer);
            }
            if (!Arrays.equals(expected.toBytes(), found.toBytes())) {
                throw new IllegalStateException("kill " + kill + ": the model is not the one that its rows give");
            }
        }
        System.out.printf(
                Locale.ROOT,
                "%d kills, %d of them aimed at a fold, which had replaced the model file in %d; %d after a file was replaced or removed; %,d rows acknowledged; none lost or doubled%n",
                kills,
                kills / KILLS_PER_FOLD,
                folded,
                mishaps,
                acknowledged);
    }

    /** Returns once the server has refused the writer, or has acknowledged a request that it sent afterwards. */
    private static void cause(Mishap mishap, Path model, byte[] newcomer, Writer writer) throws IOException {
        Path journal = model.resolveSibling(model.getFileName() + "-journal");
        Path incoming = model.resolveSibling("incoming");
        switch (mishap) {
            case NONE -> {}
            case MODEL_REPLACED -> Files.move(Files.write(incoming, newcomer), model, ATOMIC_MOVE);
            case MODEL_REMOVED -> Files.delete(model);
            case JOURNAL_REPLACED ->
                Files.move(Files.writeString(incoming, "WISARDJ1 of another model"), journal, ATOMIC_MOVE);
            case JOURNAL_REMOVED -> Files.deleteIfExists(journal);
        }
        int before = writer.acknowledged;
        while (writer.isAlive() && writer.acknowledged < before + 2) {
            LockSupport.parkNanos(100_000);
        }
    }

    /** Puts the rescued model in the model's place, merged with any newcomer, which learned the later rows. */
    private static void recover(Path model, boolean replaced) throws IOException {
        if (Files.exists(model) != replaced) {
            throw new IllegalStateException("the server wrote a model file that was no longer its own");
        }
        try (Stream<Path> files = Files.list(model.getParent())) {
            Path rescued = files.filter(file -> file.toString().matches(".*-rescued-\\d+"))
                    .findAny()
                    .orElseThrow(() -> new IllegalStateException("the server rescued no model"));
            Pipeline whole = Pipeline.load(rescued);
            if (replaced) {
                whole.merge(Pipeline.load(model));
            }
            whole.save(model);
            Files.delete(rescued);
        }
    }

    private static boolean isBeingSaved(Path folder) {
        return Stream.of(Objects.requireNonNull(folder.toFile().list())).anyMatch(name -> name.endsWith(".tmp"));
    }

    private static void await(Writer writer, BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            if (!writer.isAlive()) {
                throw new IllegalStateException("the load ended before the kill");
            }
            LockSupport.parkNanos(100_000);
        }
    }

    /** Teaches {@code expected} the writer's requests that {@code found} has, and returns the acknowledged rows. */
    private static long catchUp(Pipeline expected, Pipeline found, Writer writer) throws IOException {
        long kept = (rowsOf(found, writer.label) - rowsOf(expected, writer.label)) / writer.rows.rows();
        if (kept != writer.acknowledged && kept != writer.acknowledged + 1L) {
            throw new IllegalStateException(writer.acknowledged + " requests were acknowledged, and " + kept + " kept");
        }
        for (int i = 0; i < kept; i++) {
            expected.train(writer.rows);
        }
        return (long) writer.acknowledged * writer.rows.rows();
    }

    private static long rowsOf(Pipeline pipeline, String label) {
        return pipeline.describe().get("classes") instanceof Map<?, ?> classes
                        && classes.get(label) instanceof Number rows
                ? rows.longValue()
                : 0;
    }

    private static Table rows(int count, String label, Random random) {
        return Table.builder()
                .numbers("x", random.ints(count, 0, 1000).asDoubleStream().toArray())
                .numbers("y", random.ints(count, 0, 1000).asDoubleStream().toArray())
                .categories("label", Collections.nCopies(count, label).toArray(new String[0]))
                .build();
    }
}
