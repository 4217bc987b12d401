package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.wisard4j.WisardException;
import org.wisard4j.io.DataFiles;
import org.wisard4j.io.ReadOptions;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;

/** Fuzzes the loader from each saved model. For a longer run, set {@code -Dfuzz.runs} and {@code -Dfuzz.seed}. */
class DamagedModelsTest {
    private static final int RUNS = Integer.getInteger("fuzz.runs", 300);
    private static final long SEED = Long.getLong("fuzz.seed", 1);
    private static final long MOST_ALLOCATED = 200 << 20;
    private static final int HEADER = 12;
    private static final ThreadMXBean THREAD = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @ParameterizedTest
    @MethodSource("org.wisard4j.cli.SavedModel#all")
    void aCutOrChangedFileIsRefused(SavedModel saved) throws IOException {
        byte[] sound = saved.bytes();
        for (int at = 0; at < sound.length; at += at < 2 * HEADER ? 1 : 37) {
            byte[] cut = Arrays.copyOf(sound, at);
            byte[] changed = sound.clone();
            changed[at] ^= (byte) (1 << (at % Byte.SIZE));
            assertThatThrownBy(() -> Pipeline.fromBytes(cut)).isInstanceOf(WisardException.class);
            assertThatThrownBy(() -> Pipeline.fromBytes(changed)).isInstanceOf(WisardException.class);
        }
    }

    @ParameterizedTest
    @MethodSource("org.wisard4j.cli.SavedModel#all")
    void damageBehindARightChecksumGivesAnswersOrARefusal(SavedModel saved) throws IOException {
        byte[] sound = saved.bytes();
        Table rows = rowsOf(saved);
        Random random = new Random(SEED);
        Map<String, String> faults = new TreeMap<>();
        int answered = 0;
        for (int run = 0; run < RUNS; run++) {
            byte[] damaged = sealed(mutated(sound, random));
            long before = THREAD.getCurrentThreadAllocatedBytes();
            try {
                use(Pipeline.fromBytes(damaged), rows);
                answered++;
            } catch (WisardException refused) {
                assertThat(refused.getMessage()).isNotBlank();
            } catch (RuntimeException | OutOfMemoryError e) {
                faults.putIfAbsent(placeOf(e), e + " in run " + run);
            }
            if (THREAD.getCurrentThreadAllocatedBytes() - before > MOST_ALLOCATED) {
                faults.put("allocation in run " + run, "from byte " + Arrays.mismatch(sound, damaged));
            }
        }
        assertThat(faults).isEmpty();
        assertThat(answered).as("files that got as far as answering").isPositive();
    }

    private static Table rowsOf(SavedModel saved) throws IOException {
        Layout layout = Pipeline.load(saved.file()).layout();
        List<Table> batches = new ArrayList<>();
        try (TableSource source = DataFiles.open(
                saved.rows(), ReadOptions.builder().expect(layout).build())) {
            layout.read(source, Selection.NONE, batches::add);
        }
        return batches.get(0);
    }

    private static void use(Pipeline pipeline, TableSource rows) throws IOException {
        pipeline.threads(1);
        assertThat(pipeline.describe()).isNotEmpty();
        if (pipeline.task() == Task.REGRESS) {
            assertThat(pipeline.predict(rows)).isNotEmpty();
        } else {
            assertThat(pipeline.classify(rows)).hasSameSizeAs(pipeline.probabilities(rows));
        }
    }

    private static String placeOf(Throwable fault) {
        return Arrays.stream(fault.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("org.wisard4j"))
                .limit(3)
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .toList()
                .toString();
    }

    private static byte[] mutated(byte[] sound, Random random) {
        int at = HEADER + random.nextInt(sound.length - HEADER - 2 * Long.BYTES);
        return switch (random.nextInt(7)) {
            case 0 -> spliced(sound, at, 1, (byte) random.nextInt(256));
            case 1 -> spliced(sound, at, 1, (byte) random.nextInt(3));
            case 2 -> spliced(sound, at, 1, (byte) (sound[at] + (random.nextBoolean() ? 1 : -1)));
            case 3 -> spliced(sound, at, 1 + random.nextInt(Long.BYTES));
            case 4 -> spliced(sound, at, Long.BYTES, extremeReal(random));
            default -> spliced(sound, at, 1, largeNumber(random));
        };
    }

    private static byte[] extremeReal(Random random) {
        double[] reals = {Double.NaN, Double.POSITIVE_INFINITY, -Double.MAX_VALUE, Double.MAX_VALUE, 0, -1};
        return ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putDouble(reals[random.nextInt(reals.length)])
                .array();
    }

    private static byte[] largeNumber(Random random) {
        byte[] number = new byte[2 + random.nextInt(4)];
        Arrays.fill(number, (byte) -1);
        number[number.length - 1] = (byte) ((2 << random.nextInt(7)) - 1);
        return number;
    }

    private static byte[] spliced(byte[] bytes, int at, int removed, byte... inserted) {
        return ByteBuffer.allocate(bytes.length - removed + inserted.length)
                .put(bytes, 0, at)
                .put(inserted)
                .put(bytes, at + removed, bytes.length - at - removed)
                .array();
    }

    private static byte[] sealed(byte[] bytes) {
        int end = bytes.length - Integer.BYTES;
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, end);
        return ByteBuffer.wrap(bytes)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(end, (int) crc.getValue())
                .array();
    }
}
