package org.wisard4j.cli.print;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Standard output that reports its failures, which {@code System.out} hides, and tells a closed pipe from them. */
public final class StandardOutput extends OutputStream {
    private final FileOutputStream out = new FileOutputStream(FileDescriptor.out);

    /** The reader has gone, as {@code head} does once it has its lines. */
    public static final class ClosedPipe extends IOException {
        private static final long serialVersionUID = 1L;

        ClosedPipe(IOException cause) {
            super(cause);
        }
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
            throw isPipe() ? new ClosedPipe(e) : new IOException("standard output: " + e.getMessage(), e);
        }
    }

    /** The error's text is in the user's language, but only a pipe has no position. */
    private boolean isPipe() {
        try {
            return out.getChannel().position() < 0;
        } catch (IOException e) {
            return true;
        }
    }
}
