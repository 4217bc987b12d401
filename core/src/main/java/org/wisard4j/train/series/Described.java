package org.wisard4j.train.series;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.wisard4j.encode.series.SeriesFeatures;
import org.wisard4j.encode.series.Signals;
import org.wisard4j.evaluate.split.Repeats;
import org.wisard4j.evaluate.split.Splitter;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.table.Column;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.data.TrainingRows;
import org.wisard4j.train.option.Options;

/** Training rows as their features and their answers. The series themselves are let go. */
final class Described {
    /** Sums are fitted to about this many rows, since the time grows with their cube. The cells count every row. */
    static final int MOST_ROWS = 3000;

    final List<FeatureRows> kinds = new ArrayList<>();
    final Answers answers;
    private final int threads;

    /** From features by row, then by kind. */
    private Described(List<SeriesFeatures> kinds, List<float[][]> rows, Answers answers, int threads) {
        for (SeriesFeatures kind : kinds) {
            int index = this.kinds.size();
            this.kinds.add(
                    new FeatureRows(kind, rows.stream().map(row -> row[index]).toArray(float[][]::new)));
        }
        this.answers = answers;
        this.threads = threads;
    }

    /** The rows that have an answer, and a series with a value. */
    static Examples usable(Examples rows) {
        int[] kept = IntStream.range(0, rows.rows())
                .filter(row -> isUsable(rows.inputs(), rows.answers().column(0), row))
                .toArray();
        return kept.length == rows.rows() ? rows : rows.select(kept);
    }

    private static boolean isUsable(Table series, Column answers, int row) {
        return !answers.isMissing(row) && Signals.hasValue(series, row);
    }

    /** Describes rows that are all {@link #usable}. */
    static Described of(Examples rows, List<SeriesFeatures> kinds, Options options) {
        return new Described(
                kinds,
                describe(rows.inputs(), kinds, options.threads()),
                new Answers(rows.answers().column(0), rows.splitter(), options.seed()),
                options.threads());
    }

    /** Reads the source again, for more rows than the sample had room for. Repeats are left out. */
    static Described ofSource(TrainingRows rows, List<SeriesFeatures> kinds, Options options) throws IOException {
        double share = Math.min(1, (double) MOST_ROWS / rows.examples.allRows());
        SeededRandom random = new SeededRandom(options.seed(), MOST_ROWS);
        Layout layout = rows.layout;
        Selection selection = layout.inputsIn(rows.all).and(layout.labelAt(rows.all, layout.label()));
        Set<Long> seen = new LinkedHashSet<>();
        List<float[][]> features = new ArrayList<>();
        List<Table> answers = new ArrayList<>();
        rows.all.read(selection, () -> random.nextDouble() < share, batch -> {
            long[] hashes = Repeats.hashes(batch);
            int[] kept = IntStream.range(0, batch.rows())
                    .filter(row -> isUsable(batch, batch.column(1), row) && seen.add(hashes[row]))
                    .toArray();
            features.addAll(describe(batch.selectRows(kept), kinds, options.threads()));
            answers.add(batch.selectColumns(1).selectRows(kept));
        });
        Column column = Table.concat(answers).column(0);
        long[] hashes = seen.stream().mapToLong(Long::longValue).toArray();
        Splitter splitter = Splitter.of(hashes, column, rows.examples.inputs(), share);
        return new Described(kinds, features, new Answers(column, splitter, options.seed()), options.threads());
    }

    private static List<float[][]> describe(Table series, List<SeriesFeatures> kinds, int threads) {
        float[][][] features = new float[series.rows()][][];
        Workers.forEach(threads, features.length, row -> {
            double[][] steps = Signals.at(series, row, kinds.get(0).channels());
            features[row] = kinds.stream().map(kind -> kind.of(steps)).toArray(float[][]::new);
        });
        return Arrays.asList(features);
    }

    /** For each kind, the products of its rows with each other. */
    List<float[][]> products() {
        return kinds.stream().map(kind -> kind.products(threads)).toList();
    }
}
