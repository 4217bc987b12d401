package org.wisard4j.io.sound;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioFormat.Encoding;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.UnsupportedAudioFileException;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;

/** One WAV file, read in blocks as values from -1 to 1, at any wanted rate and with any wanted channels. */
public final class SoundFile implements Closeable {
    static final int LOWEST_RATE = 1;
    static final int HIGHEST_RATE = 4_000_000;
    static final int MOST_CHANNELS = 256;

    /** A file that is held whole takes a gigabyte at this many values. */
    private static final int MOST_VALUES = 1 << 27;

    /** Rates that differ more belong to different kinds of recording, and converting would blow a file up. */
    private static final int WIDEST_RATIO = 64;

    private static final int BLOCK_VALUES = 1 << 14;
    private static final int HEAD_BYTES = 12;

    private final String place;
    private final AudioInputStream samples;
    private final int channels;
    private final byte[] block;

    /** One for each channel, or none if the file has the wanted rate. */
    private final Resampler[] resamplers;

    /** Steps a second, and channels. */
    record Form(int rate, int channels) {}

    SoundFile(Path file, String place, Form wanted) throws IOException {
        this.place = place;
        this.channels = wanted.channels;
        AudioInputStream stored = open(file, place);
        try {
            samples = converted(stored, wanted);
        } catch (RuntimeException e) {
            stored.close();
            throw e;
        }
        int stride = samples.getFormat().getChannels();
        block = new byte[BLOCK_VALUES / stride * stride * Float.BYTES];
        int rate = formOf(stored.getFormat()).rate;
        resamplers = new Resampler[rate == wanted.rate ? 0 : channels];
        Arrays.setAll(resamplers, channel -> new Resampler(rate, wanted.rate));
    }

    /** Whether a file that starts with these bytes is a WAV file. */
    public static boolean isWav(byte[] head) {
        String start = new String(head, StandardCharsets.ISO_8859_1);
        return start.matches("(?s)(RIFF|RIFX|RF64)....WAVE.*");
    }

    static Form formOf(Path file, String place) throws IOException {
        try (AudioInputStream stored = open(file, place)) {
            return formOf(stored.getFormat());
        }
    }

    private static Form formOf(AudioFormat format) {
        return new Form(Math.round(format.getSampleRate()), format.getChannels());
    }

    private static AudioInputStream open(Path file, String place) throws IOException {
        try (InputStream head = new BufferedInputStream(Files.newInputStream(file), HEAD_BYTES)) {
            if (!isWav(head.readNBytes(HEAD_BYTES))) {
                throw new WisardException(place + ": this is no WAV file, whatever its name; convert it to WAV");
            }
        }
        try {
            AudioInputStream stored = AudioSystem.getAudioInputStream(file.toFile());
            Form form = formOf(stored.getFormat());
            if (form.rate < LOWEST_RATE || form.rate > HIGHEST_RATE || form.channels > MOST_CHANNELS) {
                stored.close();
                throw new WisardException(place + ": it has " + form.channels + " channels at " + form.rate
                        + " Hz; the limits are " + MOST_CHANNELS + " channels and 1 to " + HIGHEST_RATE + " Hz");
            }
            return stored;
        } catch (UnsupportedAudioFileException e) {
            throw unreadable(place, e);
        }
    }

    private static WisardException unreadable(String place, Exception cause) {
        return new WisardException(
                place + ": this WAV file is damaged or compressed; save it as plain PCM or floating point", cause);
    }

    private AudioInputStream converted(AudioInputStream stored, Form wanted) {
        Form own = formOf(stored.getFormat());
        if (own.channels != wanted.channels && own.channels != 1 && wanted.channels != 1) {
            throw new WisardException(
                    place + ": it has " + own.channels + " channels, but the model takes " + wanted.channels + " or 1");
        }
        if (Math.max(own.rate, wanted.rate) > WIDEST_RATIO * Math.min(own.rate, wanted.rate)) {
            throw new WisardException(place + ": its rate of " + own.rate + " Hz is too far from the " + wanted.rate
                    + " Hz at which sound is read");
        }
        try {
            Encoding encoding = stored.getFormat().getEncoding();
            AudioInputStream linear = encoding.equals(Encoding.ALAW) || encoding.equals(Encoding.ULAW)
                    ? AudioSystem.getAudioInputStream(Encoding.PCM_SIGNED, stored)
                    : stored;
            float rate = stored.getFormat().getSampleRate();
            return AudioSystem.getAudioInputStream(
                    new AudioFormat(
                            Encoding.PCM_FLOAT,
                            rate,
                            Float.SIZE,
                            own.channels,
                            own.channels * Float.BYTES,
                            rate,
                            false),
                    linear);
        } catch (IllegalArgumentException e) {
            throw unreadable(place, e);
        }
    }

    /** The next block by channel, which is never empty, or null after the last. */
    double @Nullable [][] next() throws IOException {
        while (true) {
            double[][] values = decode();
            boolean ended = values[0].length == 0;
            for (int channel = 0; channel < resamplers.length; channel++) {
                values[channel] = resamplers[channel].convert(values[channel]);
            }
            if (values[0].length > 0 || ended) {
                return values[0].length > 0 ? values : null;
            }
        }
    }

    /** A block at the file's own rate. Channels are averaged into one, or one is repeated. */
    private double[][] decode() throws IOException {
        int stride = samples.getFormat().getChannels();
        int steps = samples.readNBytes(block, 0, block.length) / Float.BYTES / stride;
        FloatBuffer floats =
                ByteBuffer.wrap(block).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
        double[][] values = new double[channels][steps];
        for (int turn = 0; turn < Math.max(stride, channels); turn++) {
            double[] channel = values[turn % channels];
            double share = stride > channels ? 1.0 / stride : 1;
            for (int step = 0, at = turn % stride; step < steps; step++, at += stride) {
                channel[step] += share * floats.get(at);
            }
        }
        return values;
    }

    /** All that is left, by channel. */
    double[][] whole() throws IOException {
        List<double[][]> blocks = new ArrayList<>();
        int steps = 0;
        for (double[][] some = next(); some != null; some = next()) {
            blocks.add(some);
            steps += some[0].length;
            if ((long) steps * channels > MOST_VALUES) {
                throw new WisardException(place + ": it has more than " + MOST_VALUES
                        + " values, which is the limit for one series; cut it into pieces with `segment`");
            }
        }
        if (steps == 0) {
            throw new WisardException(place + ": this WAV file holds no sound");
        }
        double[][] all = new double[channels][steps];
        int at = 0;
        for (double[][] some : blocks) {
            for (int channel = 0; channel < channels; channel++) {
                System.arraycopy(some[channel], 0, all[channel], at, some[0].length);
            }
            at += some[0].length;
        }
        return all;
    }

    @Override
    public void close() throws IOException {
        samples.close();
    }
}
