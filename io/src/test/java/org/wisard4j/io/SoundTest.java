package org.wisard4j.io;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.wisard4j.io.Read.refusal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wisard4j.table.Segments;
import org.wisard4j.table.SeriesColumn;

class SoundTest {
    private static final int PCM = 1;

    private static double tone(double seconds) {
        return Math.sin(2 * Math.PI * 440 * seconds) / 2;
    }

    /** Half a second of the same wave in every channel. */
    static byte[] wav(int rate, int bits, int format, int channels, DoubleUnaryOperator wave) {
        int bytes = rate / 2 * channels * bits / 8;
        ByteBuffer file = ByteBuffer.allocate(44 + bytes).order(ByteOrder.LITTLE_ENDIAN);
        file.put("RIFF".getBytes(US_ASCII)).putInt(36 + bytes).put("WAVEfmt ".getBytes(US_ASCII));
        file.putInt(16).putShort((short) format).putShort((short) channels).putInt(rate);
        file.putInt(rate * channels * bits / 8).putShort((short) (channels * bits / 8));
        file.putShort((short) bits).put("data".getBytes(US_ASCII)).putInt(bytes);
        for (int at = 0; file.hasRemaining(); at++) {
            int step = at / channels;
            double value = wave.applyAsDouble((double) step / rate);
            long sample = format == PCM
                    ? Math.round(value * (1L << (bits - 1))) + (bits == 8 ? 128 : 0)
                    : bits == 32 ? Float.floatToIntBits((float) value) : Double.doubleToLongBits(value);
            for (int shift = 0; shift < bits; shift += 8) {
                file.put((byte) (sample >> shift));
            }
        }
        return file.array();
    }

    private static byte[] plain() {
        return wav(8000, 16, PCM, 1, SoundTest::tone);
    }

    private static double[][] forAModel(byte[] file) {
        return ((SeriesColumn) Read.bytes(file, Read.bytes(plain(), Read.with()).expected())
                        .table()
                        .column(0))
                .get(0);
    }

    @ParameterizedTest
    @CsvSource({
        "8000, 8, 1, 1",
        "8000, 16, 1, 2",
        "44100, 24, 1, 2",
        "48000, 32, 1, 6",
        "11025, 32, 3, 1",
        "4000, 64, 3, 1"
    })
    void anyRateDepthAndChannelsGiveTheModelTheSameWave(int rate, int bits, int format, int channels) {
        double[][] sound = forAModel(wav(rate, bits, format, channels, SoundTest::tone));
        assertThat(sound).hasDimensions(1, 4000);
        assertThat(Arrays.copyOfRange(sound[0], 100, 3900))
                .containsExactly(
                        IntStream.range(100, 3900)
                                .mapToDouble(step -> tone(step / 8000.0))
                                .toArray(),
                        within(bits == 8 ? 0.01 : 0.001));
    }

    @Test
    void aToneTooHighForTheModelDoesNotFoldDown() {
        double[][] sound = forAModel(wav(44100, 16, PCM, 1, seconds -> tone(12 * seconds)));
        assertThat(Arrays.copyOfRange(sound[0], 100, 3900)).containsExactly(new double[3800], within(0.002));
    }

    @Test
    void foldersNameTheClassesAndLongSoundIsCut(@TempDir Path root) throws IOException {
        Files.write(
                Files.createDirectory(root.resolve("hum")).resolve("1.WAV"), wav(16000, 16, PCM, 2, SoundTest::tone));
        Files.write(Files.createDirectory(root.resolve("buzz")).resolve("1.wav"), plain());
        Files.writeString(root.resolve("buzz/2.mp3"), "");
        Read whole = Read.file(root, Read.with());
        assertThat(whole.columns()).isEqualTo("file:id sound:series label:category");
        assertThat(whole.notes()).contains("8000 Hz, in one channel", "2.mp3");
        assertThat(Read.file(root, Read.with().segment(new Segments(2000, 1500))).rows().stream()
                        .map(row -> row.replaceAll("\\[.*]", "")))
                .containsExactly(
                        "buzz/1.wav|1|2000||buzz",
                        "buzz/1.wav|1501|3500||buzz",
                        "hum/1.WAV|1|2000||hum",
                        "hum/1.WAV|1501|3500||hum");
    }

    @Test
    void whatCannotBeReadIsRefusedWithTheCause() {
        assertThat(refusal(() -> Read.bytes(wav(8000, 16, 2, 1, SoundTest::tone), Read.with())))
                .contains("compressed");
        assertThat(refusal(() -> Read.bytes(Arrays.copyOf(plain(), 30), Read.with())))
                .contains("damaged");
        assertThat(refusal(() -> Read.bytes(Arrays.copyOf(plain(), 44), Read.with())))
                .contains("no sound");
        assertThat(refusal(
                        () -> Read.bytes(plain(), Read.text("x,y\n1,a\n2,b\n").expected())))
                .contains("not trained on WAV files");
        Read stereo = Read.bytes(wav(8000, 16, PCM, 2, SoundTest::tone), Read.with());
        assertThat(refusal(() -> Read.bytes(wav(8000, 16, PCM, 3, SoundTest::tone), stereo.expected())))
                .contains("3 channels, but the model takes 2 or 1");
    }
}
