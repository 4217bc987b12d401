package org.wisard4j.export;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Source code as it is being written. */
final class Source {
    private static final int LINE_LENGTH = 110;
    private static final String PLAIN_SIGNS = " !#%&'()+,-./:;<=>[]^_{|}~";

    private final StringBuilder text = new StringBuilder();

    /**
     * A user's text as a string literal of C, which is as harmless in a comment of C or Verilog. Every byte that could
     * end either, or begin a trigraph, directive or placeholder, is written in octal.
     */
    static String quote(String words) {
        return quote(words.getBytes(StandardCharsets.UTF_8));
    }

    static String quote(byte[] bytes) {
        StringBuilder quoted = new StringBuilder("\"");
        for (byte each : bytes) {
            if (each > 0 && (Character.isLetterOrDigit(each) || PLAIN_SIGNS.indexOf(each) >= 0)) {
                quoted.append((char) each);
            } else {
                quoted.append('\\').append(each >> 6 & 3).append(each >> 3 & 7).append(each & 7);
            }
        }
        return quoted.append('"').toString();
    }

    /** Adds a formatted line. */
    @SuppressWarnings("AnnotateFormatMethod")
    Source line(String format, Object... values) {
        text.append(values.length == 0 ? format : String.format(Locale.ROOT, format, values))
                .append('\n');
        return this;
    }

    /** Adds items with commas between them, on indented lines. */
    Source list(Iterable<String> items) {
        int start = text.length();
        text.append("   ");
        for (String item : items) {
            if (text.length() - start + item.length() > LINE_LENGTH && text.length() - start > 3) {
                start = text.append('\n').length();
                text.append("   ");
            }
            text.append(' ').append(item).append(',');
        }
        text.append('\n');
        return this;
    }

    /** Adds a comment of several lines. */
    Source comment(List<String> lines) {
        line("/*");
        lines.forEach(each -> line(each.isEmpty() ? " *" : " * " + each));
        return line(" */");
    }

    /** Adds a piece of fixed code from this package's resources. */
    Source piece(String name) {
        try (InputStream in = Objects.requireNonNull(Source.class.getResourceAsStream(name), name)) {
            return line("").line(new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .replace("\r", "")
                    .stripTrailing());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
