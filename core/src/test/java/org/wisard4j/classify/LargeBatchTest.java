package org.wisard4j.classify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.model.RowException;
import org.wisard4j.testing.RandomRows;

/** A large batch is counted before it is learned, in a way that depends on its addresses. Single rows are the oracle. */
class LargeBatchTest {
    @ParameterizedTest
    @CsvSource({
        "few keys, 6, 3, 0.3",
        "many repeats, 24, 5, 0.02",
        "a full table of keys, 20, 40, 0.14",
        "hardly any repeats, 30, 2, 0.5",
        "the widest key, 42, 4, 0.01",
        "too wide for a key, 43, 4, 0.01"
    })
    void aBatchIsItsRowsOneByOne(String name, int tupleSize, int classes, double noise) {
        RandomRows all = RandomRows.of(new Random(tupleSize), 63_000, 60, classes, 2, noise);
        WisardBuilder settings = Wisard.builder().tupleSize(tupleSize).rams(2);
        Wisard single = settings.build();
        for (int row = 0; row < all.rows.length; row++) {
            single.train(all.rows[row], all.labels.get(row));
        }
        Wisard batch = settings.build();
        batch.train(all.matrix(), all.labels);
        byte[] whole = ModelFile.toBytes(single);
        assertThat(ModelFile.toBytes(batch)).as(name).isEqualTo(whole);

        RandomRows most = all.slice(0, 50_000);
        List<String> twice = new ArrayList<>(most.labels);
        twice.addAll(most.labels);
        int refused = untrainUntilRefused(single, most);
        assertThatThrownBy(() -> batch.untrain(BitMatrix.concat(List.of(most.matrix(), most.matrix())), twice))
                .isInstanceOfSatisfying(
                        RowException.class, error -> assertThat(error.row()).isEqualTo(refused));
        assertThat(ModelFile.toBytes(batch)).isEqualTo(whole);

        RandomRows rest = all.slice(50_000, all.rows.length);
        Wisard onRest = settings.build();
        onRest.train(rest.matrix(), rest.labels);
        batch.untrain(most.matrix(), most.labels);
        assertThat(ModelFile.toBytes(batch)).isEqualTo(ModelFile.toBytes(onRest));
    }

    private static int untrainUntilRefused(Wisard model, RandomRows rows) {
        for (int turn = 0; ; turn++) {
            try {
                model.untrain(rows.rows[turn % rows.rows.length], rows.labels.get(turn % rows.rows.length));
            } catch (RowException refusal) {
                return turn;
            }
        }
    }

    @Test
    void oneRowMayRepeatMillionsOfTimes() {
        int rows = 2_500_000;
        Wisard model = Wisard.builder().tupleSize(24).build();
        model.train(BitMatrix.builder(rows, 24, 2).build(), Collections.nCopies(rows, "a"));
        assertThat(model.discriminator("a").votes(new byte[24])).containsExactly(rows);
    }
}
