package org.wisard4j.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.WisardException;
import org.wisard4j.classify.Wisard;
import org.wisard4j.encode.EncoderSpec;
import org.wisard4j.internal.file.WriterLock;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Table;

class LivePipelineTest {
    @TempDir
    Path folder;

    private Path file;
    private Path journal;
    private Pipeline expected;

    private static Table rows(int seed, int count) {
        Random random = new Random(seed);
        String[] labels = new String[count];
        Arrays.setAll(labels, row -> "class " + random.nextInt(4));
        return Table.builder()
                .numbers("x", random.doubles(count).toArray())
                .numbers("y", random.doubles(count).toArray())
                .categories("label", labels)
                .build();
    }

    @BeforeEach
    void saveModel() throws IOException {
        Table first = rows(0, 20);
        expected = new Pipeline(
                new Layout(first.schema(), 2),
                EncoderSpec.parse("thermometer:16").fit(first.selectColumns(0, 1)),
                Wisard.builder().tupleSize(8).build());
        expected.train(first);
        file = folder.resolve("m.wisard");
        journal = folder.resolve("m.wisard-journal");
        expected.save(file);
    }

    private void assertOnDisk(Pipeline wanted) throws IOException {
        assertThat(Pipeline.load(file).toBytes()).isEqualTo(wanted.toBytes());
    }

    /** Leaves the files as a kill would after these batches were acknowledged. */
    private void trainAndDie(Table... batches) throws IOException {
        byte[] model;
        byte[] records;
        try (LivePipeline live = LivePipeline.open(file, 1)) {
            for (Table batch : batches) {
                live.train(batch);
            }
            model = Files.readAllBytes(file);
            records = Files.readAllBytes(journal);
        }
        Files.write(file, model);
        Files.write(journal, records);
    }

    @Test
    void changesAreSeenAtOnceAndFoldedOnClose() throws IOException {
        byte[] before = Files.readAllBytes(file);
        try (LivePipeline live = LivePipeline.open(file, 1)) {
            assertThat(live.train(rows(1, 5))).isEqualTo(5);
            live.train(rows(2, 1));
            live.untrain(rows(1, 5));
            expected.train(rows(2, 1));
            assertOnDisk(expected);
            assertThat(file).hasBinaryContent(before);
        }
        assertThat(file).hasBinaryContent(expected.toBytes());
        assertThat(journal).doesNotExist();
    }

    @Test
    void aRefusedChangeLeavesNoRecord() throws IOException {
        try (LivePipeline live = LivePipeline.open(file, 1)) {
            assertThatThrownBy(() -> live.untrain(Table.concat(List.of(rows(0, 20), rows(9, 30)))))
                    .isInstanceOf(WisardException.class);
            assertThat(live.<byte[]>read(Pipeline::toBytes)).isEqualTo(expected.toBytes());
            assertOnDisk(expected);
        }
    }

    @Test
    void aChangeThatMissesTheDiskIsForgotten() throws IOException {
        try (LivePipeline live = LivePipeline.open(file, 1)) {
            // An interrupt closes the journal's channel, which fails the write as a full disk would.
            Thread.currentThread().interrupt();
            assertThatThrownBy(() -> live.train(rows(1, 3))).isInstanceOf(IOException.class);
            assertThat(Thread.interrupted()).isTrue();
            live.train(rows(2, 3));
            expected.train(rows(2, 3));
            assertThat(live.<byte[]>read(Pipeline::toBytes)).isEqualTo(expected.toBytes());
            assertOnDisk(expected);
        }
    }

    @Test
    void aJournalCutAnywhereGivesItsWholeRecords() throws IOException {
        trainAndDie(rows(1, 1), rows(2, 1));
        byte[] whole = Files.readAllBytes(journal);
        List<Object> counts = new ArrayList<>();
        for (int length = 16; length <= whole.length; length++) {
            Files.write(journal, Arrays.copyOf(whole, length));
            counts.add(Pipeline.load(file).describe().get("rows"));
        }
        assertThat(counts.stream().distinct()).containsExactly(20L, 21L, 22L);
        assertThat(counts).containsOnlyOnce(22L);

        Files.write(journal, Arrays.copyOf(whole, whole.length + 4096));
        trainAndDie(rows(3, 1));
        assertThat(Pipeline.load(file).describe()).containsEntry("rows", 23L);
    }

    @Test
    void damageBeforeTheLastRecordIsReported() throws IOException {
        trainAndDie(rows(1, 1), rows(2, 1));
        byte[] whole = Files.readAllBytes(journal);
        for (int at = 16; at < 16 + (whole.length - 16) / 2; at++) {
            byte[] damaged = whole.clone();
            damaged[at] ^= 0x40;
            Files.write(journal, damaged);
            assertThatThrownBy(() -> Pipeline.load(file)).hasMessageContaining("change 1 of its journal is damaged");
        }
    }

    @Test
    void anUpdateAfterAKillNeitherLosesNorDoublesRows() throws IOException {
        trainAndDie(rows(1, 4));
        byte[] records = Files.readAllBytes(journal);
        Pipeline updated = Pipeline.load(file);
        updated.train(rows(2, 3));
        updated.save(file);
        expected.train(Table.concat(List.of(rows(1, 4), rows(2, 3))));
        assertOnDisk(expected);

        // As if the update had been killed between saving the model and deleting the journal.
        Files.write(journal, records);
        assertOnDisk(expected);
    }

    @Test
    void savingTheSameBytesStillDropsTheJournal() throws IOException {
        trainAndDie(rows(1, 4));
        Pipeline pipeline = Pipeline.load(file);
        pipeline.untrain(rows(1, 4));
        pipeline.save(file);
        assertOnDisk(expected);
    }

    @Test
    void otherWritersAreRefused() throws IOException {
        try (LivePipeline live = LivePipeline.open(file, 1)) {
            live.train(rows(1, 1));
            assertThatThrownBy(() -> LivePipeline.open(file, 1)).hasMessageContaining("another writer");
            assertThatThrownBy(() -> WriterLock.forChange(file)).hasMessageContaining("another writer");
            assertThatThrownBy(() -> expected.save(file)).hasMessageContaining("another writer");
        }
        assertThat(Pipeline.load(file).describe()).containsEntry("rows", 21L);
    }

    @Test
    void aBareModelIsNotLoadedWithoutItsJournal() throws IOException {
        Wisard bare = Wisard.builder().tupleSize(2).build();
        bare.train(new byte[] {0, 1}, "a");
        bare.save(file);
        trainAndDie(Table.of(new double[] {1, 1, 7}));
        assertThat(Pipeline.load(file).classifier().labels()).containsExactly("7", "a");
        assertThatThrownBy(() -> Wisard.load(file)).hasMessageContaining("Pipeline.load");
    }

    @Test
    void aFileThatIsNoJournalIsLeftAlone() throws IOException {
        Files.writeString(journal, "Dear diary, today I trained a model.");
        expected.save(file);
        assertThatThrownBy(() -> LivePipeline.open(file, 1)).hasMessageContaining("move the file away");
        assertThat(journal).content().startsWith("Dear diary");
    }

    @Test
    void theJournalIsAsPrivateAsTheModel() throws IOException {
        assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        try (LivePipeline unused = LivePipeline.open(file, 1)) {
            assertThat(Files.getPosixFilePermissions(journal)).isEqualTo(Files.getPosixFilePermissions(file));
        }
    }

    @Test
    void readersSeeEveryAcknowledgedRowWhileTheJournalIsFolded() throws IOException {
        Table batch = Table.builder()
                .numbers("x", 0.5)
                .numbers("y", 0.5)
                .categories("label", "a")
                .categories("ballast", "z".repeat(900_000))
                .build();
        AtomicInteger acknowledged = new AtomicInteger(20);
        try (LivePipeline live = LivePipeline.open(file, 1)) {
            CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
                for (int i = 0; i < 40; i++) {
                    acknowledged.addAndGet(train(live, batch));
                }
            });
            while (!writer.isDone()) {
                long least = acknowledged.get();
                assertThat((Long) Pipeline.load(file).describe().get("rows")).isBetween(least, acknowledged.get() + 1L);
            }
            writer.join();
            assertThat(Files.size(journal)).isLessThan(9 << 20);
            assertThat(Pipeline.load(file).describe()).containsEntry("rows", 60L);
        }
    }

    private Path only(String prefix) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            List<Path> found = files.filter(
                            each -> each.getFileName().toString().startsWith(prefix))
                    .toList();
            assertThat(found).hasSize(1);
            return found.get(0);
        }
    }

    private byte[] deploy() throws IOException {
        Pipeline newcomer = expected.emptyCopy();
        newcomer.train(rows(7, 9));
        Files.move(Files.write(folder.resolve("new"), newcomer.toBytes()), file, StandardCopyOption.ATOMIC_MOVE);
        return newcomer.toBytes();
    }

    @Test
    void closingNeverOverwritesANewcomer() throws IOException {
        byte[] newcomer;
        try (LivePipeline live = LivePipeline.open(file, 1)) {
            live.train(rows(1, 4));
            newcomer = deploy();
        }
        expected.train(rows(1, 4));
        assertThat(file).hasBinaryContent(newcomer);
        assertThat(only("m.wisard-rescued-")).hasBinaryContent(expected.toBytes());
        assertThat(journal).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"moved over", "copied over", "removed", "both removed"})
    void nothingIsAcknowledgedOnceTheModelFileIsGone(String how) throws IOException {
        try (LivePipeline live = LivePipeline.open(file, 1)) {
            live.train(rows(1, 4));
            switch (how) {
                case "moved over" -> deploy();
                case "copied over" -> Files.write(file, expected.emptyCopy().toBytes());
                case "removed" -> Files.delete(file);
                default -> {
                    Files.delete(journal);
                    Files.delete(file);
                }
            }
            assertThatThrownBy(() -> live.train(rows(2, 1))).hasMessageContaining("replaced or removed");
            expected.train(rows(1, 4));
            assertThat(live.<byte[]>read(Pipeline::toBytes)).isEqualTo(expected.toBytes());
        }
        assertThat(only("m.wisard-rescued-")).hasBinaryContent(expected.toBytes());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aJournalThatIsRemovedOrEmptiedLosesNoRow(boolean removed) throws IOException {
        try (LivePipeline live = LivePipeline.open(file, 1)) {
            live.train(rows(1, 4));
            if (removed) {
                Files.delete(journal);
            } else {
                Files.write(journal, Arrays.copyOf(Files.readAllBytes(journal), 16));
            }
            live.train(rows(2, 3));
            expected.train(Table.concat(List.of(rows(1, 4), rows(2, 3))));
            assertOnDisk(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anotherModelsJournalIsSetAside(boolean serving) throws IOException {
        trainAndDie(rows(1, 4));
        byte[] records = Files.readAllBytes(journal);
        deploy();
        if (serving) {
            LivePipeline.open(file, 1).close();
        } else {
            expected.save(file);
        }
        assertThat(only("m.wisard-journal")).hasBinaryContent(records);
    }

    @Test
    void aJournalLeftByACrashDuringASaveIsNotTakenForAnothers() throws IOException {
        trainAndDie(rows(1, 4));
        Path survivor = Files.createLink(folder.resolve("survivor"), journal);
        Pipeline.load(file).save(file);
        Files.move(survivor, journal);
        expected.train(rows(1, 4));
        assertOnDisk(expected);
        LivePipeline.open(file, 1).close();
        assertThat(folder).isDirectoryNotContaining("glob:**-journal*");
    }

    @Test
    @Timeout(60)
    void anUntrainedRowSoonLeavesTheJournal() throws Exception {
        try (LivePipeline live = LivePipeline.open(file, 1)) {
            live.train(rows(1, 4));
            live.untrain(rows(1, 4));
            while (journal.toFile().length() != 16) {
                Thread.sleep(20);
            }
            assertOnDisk(expected);
        }
    }

    @Test
    void theJournalFollowsAChangeOfPermissions() throws IOException {
        assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
        try (LivePipeline live = LivePipeline.open(file, 1)) {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
            live.train(rows(1, 1));
            assertThat(Files.getPosixFilePermissions(journal)).isEqualTo(Files.getPosixFilePermissions(file));
        }
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aChangeInsideAReadIsRefused() throws IOException {
        try (LivePipeline live = LivePipeline.open(file, 1)) {
            assertThatThrownBy(() -> live.read(pipeline -> live.train(rows(1, 1))))
                    .isInstanceOf(IllegalStateException.class);
            assertThat(live.train(rows(1, 1))).isOne();
        }
    }

    private static int train(LivePipeline live, Table batch) {
        try {
            return (int) live.train(batch);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
