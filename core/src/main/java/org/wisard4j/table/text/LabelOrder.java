package org.wisard4j.table.text;

import java.util.Comparator;
import java.util.regex.Pattern;

/** The order in which people look for labels: numbers by size, and then words, with "size 9" before "size 10". */
public final class LabelOrder {
    public static final Comparator<String> NATURAL = Comparator.comparingDouble(Values::number)
            .thenComparing(LabelOrder::withPaddedDigits)
            .thenComparing(Comparator.naturalOrder());

    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final int PADDED_LENGTH = 20;

    private LabelOrder() {}

    private static String withPaddedDigits(String label) {
        return DIGITS.matcher(label)
                .replaceAll(run ->
                        "0".repeat(Math.max(0, PADDED_LENGTH - run.group().length())) + run.group());
    }
}
