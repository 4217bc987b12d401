package org.wisard4j.cli.print;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.wisard4j.internal.file.AtomicFile;

/** Where a command's words go: results to standard output, notes to standard error. */
public final class Terminal {
    private final Writer out;
    private final PrintWriter err;

    /** Writes a result. */
    @FunctionalInterface
    public interface Result {
        void writeTo(Writer out) throws IOException;
    }

    public Terminal(OutputStream out, PrintWriter err) {
        this.out = writer(out);
        this.err = err;
    }

    public Writer out() {
        return out;
    }

    public PrintWriter err() {
        return err;
    }

    /** One line of the result, for people to read. */
    @SuppressWarnings("AnnotateFormatMethod")
    public void print(String format, Object... values) throws IOException {
        out.write(printable(String.format(Locale.ROOT, format, values)));
        out.write('\n');
    }

    public void note(String text) {
        err.println("note: " + printable(Flags.in(text)));
    }

    /** Writes a result to standard output, or to a file that appears only if all goes well and is as private as its sources. */
    public void write(@Nullable Path file, Result result, Path... sources) throws IOException {
        if (file == null) {
            result.writeTo(out);
            return;
        }
        AtomicFile.write(
                file,
                stream -> {
                    Writer writer = writer(stream);
                    result.writeTo(writer);
                    writer.flush();
                },
                sources);
    }

    /** Labels and names come from files, and must not steer the terminal or break a line. */
    public static String printable(String text) {
        StringBuilder shown = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            shown.append(Character.isISOControl(text.charAt(i)) ? ' ' : text.charAt(i));
        }
        return shown.toString();
    }

    private static Writer writer(OutputStream stream) {
        return new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8), 1 << 16);
    }
}
