package org.wisard4j.cli.print;

import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites the options that the library's messages name, such as {@code `tupleSize=8`}, as command-line flags. */
public final class Flags {
    /** It must start a word, so that quoted text from a user's file is left alone. */
    private static final Pattern OPTION = Pattern.compile("(?<![^ (])`([a-z][a-zA-Z]*)(?:=([^`]*))?`");

    private Flags() {}

    /** The flag of an option: {@code --tuple-size} for {@code tupleSize}. */
    public static String of(String option) {
        return option.equals("decision")
                ? "--decide"
                : "--" + option.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
    }

    /** The message as a user of the command line should read it. */
    public static String in(String message) {
        return OPTION.matcher(message).replaceAll(option -> Matcher.quoteReplacement(spell(option)));
    }

    private static String spell(MatchResult option) {
        String flag = of(option.group(1));
        String value = option.group(2);
        if (value == null || value.equals("true")) {
            return flag;
        }
        return value.equals("false") ? "--no-" + flag.substring(2) : flag + " " + value;
    }
}
