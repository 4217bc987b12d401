package org.wisard4j.web.http;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** What one server has counted since it started, in Prometheus's text format. Any number of threads may use it. */
public final class Metrics {
    private static final Metric REQUESTS = new Metric("wisard_requests_total", "Requests, by path and status.");
    private static final String SECONDS = "wisard_request_seconds";

    /** The buckets of {@link #SECONDS}. More give finer quantiles, and a line each for every path. */
    private static final double[] BOUNDS = {0.00025, 0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10};

    private final Map<Metric, Map<String, LongAdder>> counters = new ConcurrentHashMap<>();
    private final Map<String, Times> times = new ConcurrentHashMap<>();

    Metrics() {}

    /**
     * A family of series.
     *
     * @param name its name, which for a counter ends in {@code _total}
     * @param help one plain line that says what it measures
     */
    public record Metric(String name, String help) {
        /** The whole text of a gauge with one series, whose labels are made by {@link #label} or empty. */
        public String gauge(String labels, long value) {
            return head("gauge") + line(name, labels, value);
        }

        private String head(String type) {
            return "# HELP " + name + " " + help + "\n# TYPE " + name + " " + type + "\n";
        }
    }

    /** One path's requests: how many fell in each bucket or past the last, and their seconds together. */
    private static final class Times {
        final long[] counts = new long[BOUNDS.length + 1];
        double sum;

        synchronized void add(double seconds) {
            int found = Arrays.binarySearch(BOUNDS, seconds);
            counts[found >= 0 ? found : -found - 1]++;
            sum += seconds;
        }

        synchronized void write(String labels, StringBuilder text) {
            long count = 0;
            for (int bucket = 0; bucket < counts.length; bucket++) {
                count += counts[bucket];
                String bound = bucket < BOUNDS.length ? String.valueOf(BOUNDS[bucket]) : "+Inf";
                text.append(line(SECONDS + "_bucket", labels + "," + label("le", bound), count));
            }
            text.append(line(SECONDS + "_sum", labels, sum)).append(line(SECONDS + "_count", labels, count));
        }
    }

    /** A label, whose value may be any text. */
    public static String label(String name, String value) {
        return name + "=\"" + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + "\"";
    }

    /** Adds to the series of a counter that has these labels, which are made by {@link #label} or empty. */
    public void add(Metric counter, String labels, long amount) {
        counters.computeIfAbsent(counter, absent -> new ConcurrentHashMap<>())
                .computeIfAbsent(labels, absent -> new LongAdder())
                .add(amount);
    }

    void addRequest(String path, int status, long nanos) {
        String labels = label("path", path);
        add(REQUESTS, labels + "," + label("status", String.valueOf(status)), 1);
        times.computeIfAbsent(labels, absent -> new Times()).add(nanos / 1e9);
    }

    /** The answer to a scrape: this text of {@link Metric#gauge}s, then everything that was counted. */
    public Response scrape(String gauges) {
        StringBuilder text = new StringBuilder(gauges);
        counters.keySet().stream().sorted(Comparator.comparing(Metric::name)).forEach(counter -> {
            text.append(counter.head("counter"));
            new TreeMap<>(counters.get(counter)).forEach((labels, sum) -> text.append(line(counter.name, labels, sum)));
        });
        text.append(new Metric(SECONDS, "Seconds from a request's headers to its answer.").head("histogram"));
        new TreeMap<>(times).forEach((labels, path) -> path.write(labels, text));
        return Response.of(
                "text/plain; version=0.0.4; charset=utf-8", text.toString().getBytes(StandardCharsets.UTF_8));
    }

    private static String line(String name, String labels, Number value) {
        return name + (labels.isEmpty() ? "" : "{" + labels + "}") + " " + value + "\n";
    }
}
