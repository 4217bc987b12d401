package org.wisard4j.io.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wisard4j.io.source.Lines;
import org.wisard4j.table.text.Values;

/** The words of one line of ARFF. Commas and spaces both separate them, and % starts a comment. */
final class ArffTokens {
    /** A character by its number, in hexadecimal or in octal. */
    private static final Pattern CODE = Pattern.compile("u(\\p{XDigit}{4})|[0-3][0-7]{2}");

    private final Lines lines;
    private final String line;
    private int at;
    private boolean quoted;

    ArffTokens(Lines lines, String line) {
        this.lines = lines;
        this.line = line;
    }

    boolean hasMore() {
        while (at < line.length() && isSeparator(line.charAt(at))) {
            at++;
        }
        return at < line.length() && line.charAt(at) != '%';
    }

    /** Passes over a brace, if that is what comes next. */
    boolean skip(char brace) {
        boolean found = hasMore() && line.charAt(at) == brace;
        at += found ? 1 : 0;
        return found;
    }

    String word() {
        if (!hasMore() || isBrace(line.charAt(at))) {
            throw lines.error("a name or value is missing");
        }
        int start = at;
        quoted = line.charAt(at) == '\'' || line.charAt(at) == '"';
        if (quoted) {
            return enclosed(line.charAt(at++));
        }
        while (at < line.length()
                && !isSeparator(line.charAt(at))
                && !isBrace(line.charAt(at))
                && line.charAt(at) != '%') {
            at++;
        }
        return line.substring(start, at);
    }

    /** A word of a row, where a bare question mark is the missing value. */
    String value() {
        String word = word();
        return !quoted && word.equals("?") ? "" : word;
    }

    private String enclosed(char quote) {
        StringBuilder word = new StringBuilder();
        while (at < line.length()) {
            char c = line.charAt(at++);
            if (c == quote) {
                return word.toString();
            }
            if (c == '\\' && at < line.length()) {
                c = escaped();
            }
            word.append(c);
        }
        throw lines.error("a quote is not closed");
    }

    /** The character that the text after a backslash stands for. */
    private char escaped() {
        Matcher code = CODE.matcher(line).region(at, line.length());
        if (code.lookingAt()) {
            at = code.end();
            return (char)
                    (code.group(1) != null ? Integer.parseInt(code.group(1), 16) : Integer.parseInt(code.group(), 8));
        }
        char c = line.charAt(at++);
        return c == 'n' ? '\n' : c == 'r' ? '\r' : c == 't' ? '\t' : c;
    }

    private static boolean isSeparator(char c) {
        return c == ',' || Values.isPadding(c);
    }

    private static boolean isBrace(char c) {
        return c == '{' || c == '}';
    }
}
