package org.wisard4j.internal.file;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;

/** A stream whose failures say what was being written. Java's own say only "No space left on device". */
public final class NamedOutput extends FilterOutputStream {
    private final String name;

    /** For a stream that has no buffer of its own. */
    public NamedOutput(OutputStream out, String name) {
        super(out);
        this.name = name;
    }

    public static IOException failure(String name, IOException cause) {
        if (cause instanceof FileSystemException system && system.getReason() == null) {
            return cause;
        }
        String reason = cause instanceof FileSystemException system ? system.getReason() : cause.getMessage();
        return new IOException(name + ": cannot write it (" + (reason == null ? cause : reason) + ")", cause);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
        try {
            out.write(bytes, start, length);
        } catch (IOException e) {
            throw failure(name, e);
        }
    }
}
