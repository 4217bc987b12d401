package org.wisard4j.io.text;

import org.wisard4j.io.source.Lines;
import org.wisard4j.table.text.Values;

/** The words of one line of ARFF. Commas and spaces both separate them, and % starts a comment. */
final class ArffTokens {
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
                c = line.charAt(at++);
                c = c == 'n' ? '\n' : c == 'r' ? '\r' : c == 't' ? '\t' : c;
            }
            word.append(c);
        }
        throw lines.error("a quote is not closed");
    }

    private static boolean isSeparator(char c) {
        return c == ',' || Values.isPadding(c);
    }

    private static boolean isBrace(char c) {
        return c == '{' || c == '}';
    }
}
