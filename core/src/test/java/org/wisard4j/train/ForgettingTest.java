package org.wisard4j.train;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.WisardException;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;

/** What untraining leaves behind, and what it refuses. */
class ForgettingTest {
    private static final double SALARY = 987_654.32;

    private final Random random = new Random(3);

    private Table people(int count, boolean regress) {
        return people(
                random.doubles(count, 20_000, 90_000).toArray(),
                random.ints(count, 0, 5).mapToObj(id -> "Town" + id).toArray(String[]::new),
                random.doubles(count, 0.1, 900).toArray(),
                regress);
    }

    private static Table people(double[] salaries, String[] towns, double[] spent, boolean regress) {
        Table.Builder table = Table.builder().numbers("salary", salaries).categories("town", towns);
        String[] labels = IntStream.range(0, spent.length)
                .mapToObj(row -> spent[row] > 450 ? "much" : "little")
                .toArray(String[]::new);
        return (regress ? table.numbers("spent", spent) : table.categories("spent", labels)).build();
    }

    private static TrainOptions options(String list) {
        TrainOptions options = new TrainOptions();
        for (String option : list.split(" ", -1)) {
            options.set(option.substring(0, option.indexOf('=')), option.substring(option.indexOf('=') + 1));
        }
        return options;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "task=classify",
                "task=regress",
                "encoder=quantile:400",
                "encoder=thermometer:8",
                "encoder=gaussian:8",
                "decision=bleaching",
                "mean=median",
                "model=cluswisard"
            })
    void noTraceOfAnUntrainedValueIsLeft(String list) throws IOException {
        boolean regress = list.contains("regress") || list.contains("mean");
        Table others = people(300, regress);
        List<byte[]> files = new ArrayList<>();
        for (double salary : new double[] {SALARY, 555_555.55}) {
            Table person = people(new double[] {salary}, new String[] {"Llanfairpwll"}, new double[] {612.3}, regress);
            Pipeline pipeline = Trainer.train(Table.concat(List.of(others, person)), options(list))
                    .pipeline();
            pipeline.untrain(person);
            files.add(pipeline.toBytes());
        }
        assertThat(new String(files.get(0), ISO_8859_1)).doesNotContain("Llanfairpwll", "Town");
        assertThat(files.get(1)).as("the file, had the salary been another").isEqualTo(files.get(0));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRowThatIsNotHeldIsRefused(boolean regress) throws IOException {
        Table learned = people(200, regress);
        Pipeline pipeline = Trainer.train(learned).pipeline();
        pipeline.train(people(20_000, regress));
        byte[] before = pipeline.toBytes();
        int accepted = 0;
        for (int i = 0; i < 1000; i++) {
            Table stranger = people(1, regress);
            try {
                pipeline.untrain(stranger);
                pipeline.train(stranger);
                accepted++;
            } catch (WisardException e) {
                assertThat(e).hasMessageContaining("has not learned this row");
            }
        }
        assertThat(accepted).isLessThanOrEqualTo(10);
        assertThat(pipeline.toBytes()).isEqualTo(before);

        Pipeline loaded = Pipeline.fromBytes(before);
        assertThatThrownBy(() -> loaded.untrain(learned.selectRows(new int[] {3, 4, 3})))
                .hasMessageContaining("row 4");
        assertThat(loaded.toBytes()).isEqualTo(before);
        loaded.untrain(learned);
        assertThatThrownBy(() -> loaded.untrain(learned)).hasMessageContaining("already untrained");
    }

    @Test
    void aSourceThatFailsLateChangesNoFingerprint() throws IOException {
        Table learned = people(300, false);
        Pipeline pipeline = Trainer.train(learned).pipeline();
        byte[] before = pipeline.toBytes();
        Batches failing = new Batches(
                IntStream.range(0, 3)
                        .mapToObj(row -> learned.selectRows(new int[] {row}))
                        .toList(),
                true,
                new ArrayList<>());
        assertThatThrownBy(() -> pipeline.train(failing)).hasMessage("broken");
        assertThatThrownBy(() -> pipeline.untrain(failing)).hasMessage("broken");
        assertThat(pipeline.toBytes()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"task=regress", "mean=median"})
    void regressionIsExactToTheByte(String list) throws IOException {
        Table first = people(300, true);
        Table second = people(300, true);
        Pipeline pipeline = Trainer.train(first, options(list)).pipeline();
        byte[] before = pipeline.toBytes();
        Table huge = people(new double[] {50_000}, new String[] {"Town1"}, new double[] {1e18}, true);
        pipeline.train(huge);
        pipeline.train(second);
        pipeline.untrain(huge);

        Pipeline merged = pipeline.emptyCopy();
        merged.train(second);
        merged.merge(Pipeline.fromBytes(before));
        assertThat(merged.toBytes()).isEqualTo(pipeline.toBytes());
        pipeline.untrain(second);
        assertThat(pipeline.toBytes()).isEqualTo(before);
    }

    @Test
    void aRecipeThatNeverSawTheRowsGivesTheFileThatNeverHadThem() throws IOException {
        Pipeline recipe = Trainer.train(people(200, false)).pipeline().emptyCopy();
        Table staying = people(500, false);
        Table leaving = people(new double[] {SALARY}, new String[] {"Llanfairpwll"}, new double[] {1}, false);
        Pipeline forgot = recipe.emptyCopy();
        forgot.train(Table.concat(List.of(leaving, staying)));
        forgot.untrain(leaving);
        recipe.train(staying);
        assertThat(forgot.toBytes()).isEqualTo(recipe.toBytes());
    }

    @Test
    void trainingSaysWhenTheRowsAreTooManyForFingerprints() throws IOException {
        Batches source = new Batches(List.of(people(100, false)), false, new ArrayList<>());
        Pipeline pipeline =
                Trainer.train(source, new TrainOptions().sampleOf(3_000_000)).pipeline();
        assertThat(source.notes()).singleElement().asString().contains("too many", "untrain");
        assertThat(pipeline.describe()).containsEntry("rowFingerprints", false);
    }

    private record Batches(List<Table> batches, boolean fails, List<String> notes) implements TableSource {
        @Override
        public String name() {
            return "batches";
        }

        @Override
        public Schema schema() {
            return batches.get(0).schema();
        }

        @Override
        public void note(String note) {
            notes.add(note);
        }

        @Override
        public void read(Selection selection, Consumer<Table> sink) throws IOException {
            batches.forEach(batch -> batch.read(selection, sink));
            if (fails) {
                throw new IOException("broken");
            }
        }
    }
}
