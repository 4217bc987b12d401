package org.wisard4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.evaluate.split.Repeats;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.testing.Shared;
import org.wisard4j.train.Trainer;
import org.wisard4j.train.Training;

/** Training with no options on public tables: its accuracy, and the truth of its estimate. */
class DefaultModelTest {
    private static Table read(String file) throws IOException {
        try (TableSource source = DataFiles.open(Shared.path(file))) {
            Layout layout = new Layout(source.schema(), source.defaultLabel());
            List<Table> batches = new ArrayList<>();
            Selection label = layout.labelIn(source);
            layout.read(source, label, batches::add);
            return Table.concat(batches);
        }
    }

    /** The figure that the training estimates, measured on these rows. */
    private static double measure(Training training, Table test) throws IOException {
        return Evaluation.of(training.pipeline(), test)
                .figures()
                .get(training.estimates().get(0).metric());
    }

    private static void assertTrueEstimate(Training training, Table test) throws IOException {
        Training.Estimate estimate = training.estimates().get(0);
        assertThat(estimate.value()).isCloseTo(measure(training, test), within(Math.max(0.05, estimate.margin())));
    }

    @ParameterizedTest
    @CsvSource({"vehicle, 0.72", "wine, 0.95", "satimage, 0.89", "concrete, 0.89"})
    void keepsItsAccuracy(String set, double least) throws IOException {
        Training training = Trainer.train(read("data/" + set + "/train.csv"));
        assertThat(measure(training, read("data/" + set + "/test.csv"))).isGreaterThan(least);
    }

    @ParameterizedTest
    @CsvSource({"abalone", "concrete"})
    void doublingEveryRowNeitherHurtsNorFlatters(String set) throws IOException {
        Table once = read("data/" + set + "/train.csv");
        Table test = read("data/" + set + "/test.csv");
        Training doubled = Trainer.train(Table.concat(List.of(once, once)));
        assertThat(measure(doubled, test)).isGreaterThan(measure(Trainer.train(once), test) - 0.01);
        assertTrueEstimate(doubled, test);
    }

    @Test
    void aTablesOwnRepeatsDoNotFlatter() throws IOException {
        Table wines = read("data/wine-quality/winequality-white.csv");
        long[] hashes = Repeats.hashes(wines);
        Set<Long> seen = new HashSet<>();
        Table known = wines.selectRows(IntStream.range(0, hashes.length)
                .filter(row -> hashes[row] % 4 != 0)
                .toArray());
        Table fresh = wines.selectRows(IntStream.range(0, hashes.length)
                .filter(row -> hashes[row] % 4 == 0 && seen.add(hashes[row]))
                .toArray());
        assertTrueEstimate(Trainer.train(known), fresh);
    }

    @Test
    void foldsDoNotMeetTheMonths() throws IOException {
        assertThat(Trainer.train(read("cases/monthly-folds.csv"))
                        .estimates()
                        .get(0)
                        .value())
                .isGreaterThan(0.93);
    }
}
