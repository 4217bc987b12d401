package org.wisard4j.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wisard4j.model.lookup.VoteCount;
import org.wisard4j.multipass.LutClassifier;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

class LutSearchTest {
    private static final Table TEST = rows(2, 600, 0.5, false);

    /** The class is whether just one of the first two of twenty numbers is above the cut. */
    private static Table rows(long seed, int count, double cut, boolean numbers) {
        Random random = new Random(seed);
        double[][] columns = new double[20][];
        Table.Builder table = Table.builder();
        for (int column = 0; column < columns.length; column++) {
            columns[column] = random.doubles(count).toArray();
            table.numbers("x" + column, columns[column]);
        }
        return numbers
                ? table.numbers("answer", columns[0]).build()
                : table.categories(
                                "answer",
                                IntStream.range(0, count)
                                        .mapToObj(
                                                row -> columns[0][row] > cut != columns[1][row] > cut ? "one" : "even")
                                        .toArray(String[]::new))
                        .build();
    }

    private static Training train(Table rows, SearchOptions search, int threads) throws IOException {
        return Trainer.train(rows, new TrainOptions().threads(threads).search(search));
    }

    private static double accuracy(Pipeline pipeline) throws IOException {
        List<String> answers = pipeline.classify(TEST);
        List<String> truths = ((TextColumn) TEST.column(20)).values();
        return IntStream.range(0, answers.size())
                        .filter(row -> answers.get(row).equals(truths.get(row)))
                        .count()
                / (double) answers.size();
    }

    @Test
    void findsTheColumnsThatMatterWithAsManyRamsAsFit() throws IOException {
        Pipeline pipeline = train(
                        rows(1, 2000, 0.5, false),
                        new SearchOptions().maxLuts(60).trials(1),
                        1)
                .pipeline();
        int each = (Integer) pipeline.describe().get("rams") / 2;
        assertThat(((LutClassifier) pipeline.model()).luts()).isLessThanOrEqualTo(60);
        assertThat(VoteCount.lutsOfClassifier(2, each + 1)).isGreaterThan(60);
        assertThat(accuracy(pipeline)).isGreaterThan(0.92);
    }

    @Test
    void itsSettingsRebuildTheFileOnAnyThreads() throws IOException {
        Table rows = rows(1, 300, 0.5, false);
        Training found = train(rows, new SearchOptions().maxLuts(30).trials(3), 1);
        String method = found.settings().replaceFirst(".*(luts:[^ `]*).*", "$1");
        assertThat(train(rows, new SearchOptions().method(method), 3).pipeline().toBytes())
                .isEqualTo(found.pipeline().toBytes());
    }

    @Test
    void aPriorOfOneFavoursTheSmallClass() throws IOException {
        Table rare = rows(1, 1000, 0.95, false);
        long[] found = new long[2];
        for (int prior = 0; prior < found.length; prior++) {
            SearchOptions search = new SearchOptions().method("luts:rams=8,levels=2,refit=0,prior=" + prior);
            found[prior] = train(rare, search, 1).pipeline().classify(TEST).stream()
                    .filter("one"::equals)
                    .count();
        }
        assertThat(found[1]).isGreaterThan(2 * found[0] + 20);
    }

    @ParameterizedTest
    @CsvSource({"luts,false,800", "luts,false,1500", "boost,false,800", "boost,true,800"})
    void aTinyFileIsFoundAndMostlyFilled(String method, boolean numbers, int bytes) throws IOException {
        byte[] file = train(
                        rows(1, 300, 0.5, numbers),
                        new SearchOptions().method(method).maxBytes(bytes),
                        1)
                .pipeline()
                .toBytes();
        assertThat(file.length).isBetween(bytes / 2, bytes);
        assertThat(Pipeline.fromBytes(file).toBytes()).isEqualTo(file);
    }

    @Test
    void saysWhatCannotBeBuilt() {
        Table rows = rows(1, 60, 0.5, false);
        assertThatThrownBy(() -> train(rows, new SearchOptions().maxLuts(5), 1))
                .hasMessageContaining("2 classes takes 6 LUTs");
        assertThatThrownBy(() -> train(rows, new SearchOptions().maxLuts(50).method("boost"), 1))
                .hasMessageContaining("is for the method luts");
        assertThatThrownBy(() -> train(rows(1, 60, 0.5, true), new SearchOptions().maxLuts(50), 1))
                .hasMessageContaining("count votes for classes");
    }
}
