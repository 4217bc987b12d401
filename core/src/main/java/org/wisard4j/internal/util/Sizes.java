package org.wisard4j.internal.util;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes of files as people write them. */
public final class Sizes {
    private static final Pattern SIZE = Pattern.compile("(\\d+(?:\\.\\d+)?) ?(?:([kmg])(i?))?b?");

    private Sizes() {}

    /** The bytes in {@code 500}, {@code 100KB} or {@code 1.5MiB}. A KB is 1,000 bytes and a KiB 1,024. */
    public static long parse(String text) {
        Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            throw new IllegalArgumentException("'" + text + "' is no size; write it as in 100KB, 64KiB or 1.5MB");
        }
        int power = size.group(2) == null ? 0 : "kmg".indexOf(size.group(2)) + 1;
        return Math.round(Double.parseDouble(size.group(1)) * Math.pow("i".equals(size.group(3)) ? 1024 : 1000, power));
    }
}
