package org.wisard4j.io.source;

import java.io.Closeable;
import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The lines of a text, with any line end and up to a limit on their length, as ranges of one buffer. */
public final class LineBuffer implements Closeable {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7f * EACH_BYTE;

    private final Input input;
    private final Reader reader;
    private char[] text = new char[1 << 15];
    /** The same characters, because a string is searched with vector instructions. */
    private String block = "";

    /** And as one byte each, to be looked at eight at a time; made when first needed. */
    private byte @Nullable [] bytes;

    private boolean unusual;
    private int from;
    private int to;
    private int next;
    private int nextFeed = -1;
    private int nextReturn = -1;
    private int nextQuote = -1;
    private boolean ended;
    private long number;

    public LineBuffer(Input input) throws IOException {
        this(input, input.text());
    }

    /** The lines of a text that stands for the input's own. */
    public LineBuffer(Input input, Reader reader) {
        this.input = input;
        this.reader = reader;
    }

    /** Moves to the next line, or returns false. */
    public boolean advance() throws IOException {
        from = next;
        to = lineEnd();
        // One character more is needed to tell CR from CRLF.
        while (to + 1 >= block.length() && !ended) {
            refill();
            to = lineEnd();
        }
        if (from == block.length()) {
            return false;
        }
        boolean both = to == nextReturn && to + 1 == nextFeed;
        next = Math.min(block.length(), to + (both ? 2 : 1));
        number++;
        return true;
    }

    private int lineEnd() {
        nextFeed = nextFeed < from ? find('\n') : nextFeed;
        nextReturn = nextReturn < from ? find('\r') : nextReturn;
        return Math.min(nextFeed, nextReturn);
    }

    private int find(char c) {
        int at = block.indexOf(c, from);
        return at < 0 ? block.length() : at;
    }

    private void refill() throws IOException {
        int end = block.length() - from;
        if (end > Limits.LINE_CHARACTERS) {
            throw input.error(
                    number + 1, "it is longer than " + Limits.LINE_CHARACTERS + " characters, which is the limit");
        }
        System.arraycopy(text, from, text, 0, end);
        if (end > text.length / 2) {
            text = Arrays.copyOf(text, Math.min(2 * text.length, Limits.LINE_CHARACTERS + 2));
        }
        while (end < text.length && !ended) {
            int read = reader.read(text, end, text.length - end);
            ended = read < 0;
            end += Math.max(0, read);
        }
        block = new String(text, 0, end);
        bytes = null;
        from = 0;
        nextFeed = -1;
        nextReturn = -1;
        nextQuote = -1;
    }

    /** The number of the line, from 1. */
    public long number() {
        return number;
    }

    public char[] text() {
        return text;
    }

    public int from() {
        return from;
    }

    public int to() {
        return to;
    }

    String line() {
        return block.substring(from, to);
    }

    public boolean hasQuote() {
        nextQuote = nextQuote < from ? find('"') : nextQuote;
        return nextQuote < to;
    }

    /** Whether {@link #cut} can be used here: the delimiter is ASCII, and each character nearby has one byte. */
    public boolean canFind(char delimiter) {
        return delimiter < 0x7f && delimiter != '?' && bytes().length == block.length() + Long.BYTES;
    }

    private byte[] bytes() {
        if (bytes == null) {
            // Characters beyond Latin-1 become '?'.
            byte[] narrow = block.getBytes(StandardCharsets.ISO_8859_1);
            bytes = Arrays.copyOf(narrow, narrow.length + Long.BYTES);
        }
        return bytes;
    }

    /** Notes where each cell of the line starts, and where one more would; returns how many there are. */
    public int cut(char delimiter, int[] starts) {
        byte[] line = bytes();
        int end = to;
        int count = 0;
        long odd = 0;
        starts[0] = from;
        for (int at = from; at < end; at += Long.BYTES) {
            long word = (long) WORDS.get(line, at);
            long inLine = -1L >>> (Byte.SIZE * Math.max(0, at + Long.BYTES - end));
            long delimiters = bytesEqualTo(delimiter, word) & inLine;
            odd |= (bytesOutsideText(word) | bytesEqualTo('?', word)) & inLine & ~delimiters;
            for (; delimiters != 0; delimiters &= delimiters - 1) {
                starts[++count] = at + (Long.numberOfTrailingZeros(delimiters) >>> 3) + 1;
            }
        }
        unusual = odd != 0;
        starts[++count] = end + 1;
        return count;
    }

    /** The top bit of each byte that equals {@code c}. */
    private static long bytesEqualTo(char c, long word) {
        long difference = word ^ c * EACH_BYTE;
        return ~((difference & LOW_BITS) + LOW_BITS | difference | LOW_BITS);
    }

    /** The top bit of each byte that is not ASCII, or comes before '(' as spaces and quotes do. */
    private static long bytesOutsideText(long word) {
        return (word | ~((word & LOW_BITS) + (0x80 - '(') * EACH_BYTE)) & ~LOW_BITS;
    }

    /** False if the line that was last cut is sure to have no spaces or quotes. */
    public boolean mayHavePadding() {
        return unusual;
    }

    /** The text from the start of this line on. This buffer is then only good for closing. */
    public Reader rest() throws IOException {
        PushbackReader rest = new PushbackReader(reader, block.length() - from);
        rest.unread(text, from, block.length() - from);
        return rest;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
