package org.wisard4j.cli.option;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.wisard4j.internal.util.Sizes;
import org.wisard4j.train.Metric;
import org.wisard4j.train.SearchOptions;
import picocli.CommandLine.Option;

/** The options of a search for the best model. */
public final class SearchSettings {
    private static final Duration DEFAULT_TIME = Duration.ofSeconds(60);

    @Option(
            names = "--best",
            description = "Search multi-pass models too, for the most accurate. Ctrl-C saves the best so far.")
    private boolean best;

    @Option(names = "--time", paramLabel = "TIME", description = "How long --best runs: 90s, 5m or 1h. Default: 60s.")
    private @Nullable String time;

    @Option(
            names = "--trials",
            paramLabel = "N",
            description = "Try this many models. Without --time, runs are repeatable.")
    private @Nullable Integer trials;

    @Option(
            names = "--metric",
            paramLabel = "NAME",
            description = "accuracy, balanced-accuracy, macro-f1, rmse or mae.")
    private @Nullable String metric;

    @Option(
            names = "--max-size",
            paramLabel = "SIZE",
            description = "The best model whose file fits: 100KB, 64KiB or 2MB.")
    private @Nullable String maxSize;

    @Option(
            names = "--method",
            paramLabel = "SPEC",
            description = "one-pass, boost or votes, with any settings as --best prints them.")
    private @Nullable String method;

    /** Null if no search is asked for. A bad option is refused here, before any data is read. */
    public @Nullable SearchOptions toOptions() {
        if (!best && maxSize == null && method == null) {
            if (time != null || trials != null || metric != null) {
                throw new IllegalArgumentException("--time, --trials and --metric steer a search; add --best");
            }
            return null;
        }
        SearchOptions options = new SearchOptions();
        if (time != null) {
            options.time(duration(time));
        } else if (best && trials == null) {
            options.time(DEFAULT_TIME);
        }
        if (trials != null) {
            options.trials(trials);
        }
        if (metric != null) {
            options.metric(Metric.parse(metric));
        }
        if (maxSize != null) {
            options.maxBytes(Sizes.parse(maxSize));
        }
        return method == null ? options : options.method(method);
    }

    private static Duration duration(String text) {
        Matcher parts = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+) *([a-z]*)")
                .matcher(text.strip().toLowerCase(Locale.ROOT));
        Double unit = parts.matches()
                ? Map.of("", 1.0, "s", 1.0, "m", 60.0, "min", 60.0, "h", 3600.0).get(parts.group(2))
                : null;
        if (unit == null) {
            throw new IllegalArgumentException("--time takes a value such as 90s, 5m or 1h, not '" + text + "'");
        }
        return Duration.ofNanos((long) (1e9 * Double.parseDouble(parts.group(1)) * unit));
    }
}
