package org.wisard4j.cli.print;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Gives each label a file name that is its own on every system, and that stays inside its folder. */
public final class FileNames {
    private static final int LONGEST = 60;
    private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9_-]|^-");
    private static final Pattern WINDOWS_DEVICE = Pattern.compile("(?i)con|prn|aux|nul|(com|lpt)\\d");

    private final Set<String> taken = new HashSet<>();

    /** A name with no dot in it. Names that differ only in case count as the same. */
    public String next(String label) {
        String safe = UNSAFE.matcher(label).replaceAll("_");
        String stem = safe.substring(0, Math.min(LONGEST, safe.length()))
                + (WINDOWS_DEVICE.matcher(safe).matches() ? "_" : "");
        String name = stem;
        for (int number = taken.size(); !taken.add(name.toLowerCase(Locale.ROOT)); number++) {
            name = stem + "-" + number;
        }
        return name;
    }
}
