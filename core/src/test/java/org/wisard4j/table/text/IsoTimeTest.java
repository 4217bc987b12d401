package org.wisard4j.table.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class IsoTimeTest {
    private static final Pattern GRAMMAR = Pattern.compile("(?:(\\d{4})-(\\d\\d?)-(\\d\\d?)(?:[Tt ]|$))?"
            + "(?:(\\d\\d?):([0-5]\\d)(?::([0-5]\\d(?:\\.\\d+)?))? ?(?:Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?)?)?");

    private static int part(Matcher parts, int group) {
        return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
    }

    private static double oracle(String text) {
        Matcher parts = GRAMMAR.matcher(text.matches("\\d{4}-\\d\\d") ? text + "-01" : text);
        if (text.isEmpty() || !parts.matches() || part(parts, 4) > 24) {
            return Double.NaN;
        }
        try {
            long day = parts.group(1) == null
                    ? 0
                    : LocalDate.of(part(parts, 1), part(parts, 2), part(parts, 3))
                            .toEpochDay();
            double seconds = parts.group(6) == null ? 0 : Double.parseDouble(parts.group(6));
            return (double) (day * 86_400 + part(parts, 4) * 3600L + part(parts, 5) * 60L) + seconds;
        } catch (DateTimeException e) {
            return Double.NaN;
        }
    }

    @Test
    void agreesWithTheGrammarOnAlteredTimes() {
        String[] sound = {
            "2024-02-29T23:59:30.25+01:00", "1969-1-3 4:05 UTC", "2023-12-31", "9:30-0330", "24:00:00Z", "7", "2011-09"
        };
        String marks = "0123456789-:.+ TtZ";
        Random random = new Random(1);
        int times = 0;
        for (int run = 0; run < 50_000; run++) {
            StringBuilder text = new StringBuilder(sound[run % sound.length]);
            for (int changes = random.nextInt(4); changes > 0 && !text.isEmpty(); changes--) {
                int at = random.nextInt(text.length());
                int mark = random.nextInt(marks.length());
                text.replace(at, at + random.nextInt(3), marks.substring(mark, mark + random.nextInt(2)));
            }
            double expected = oracle(text.toString());
            assertThat(Double.valueOf(Values.time(text.toString())))
                    .as("%s", text)
                    .isEqualTo(Double.valueOf(expected));
            times += Double.isNaN(expected) ? 0 : 1;
        }
        assertThat(times).isBetween(10_000, 40_000);
    }
}
