package org.wisard4j.classify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.wisard4j.classify.score.FreezeEvaluator;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.Ranking;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.testing.RandomRows;

class FrozenWisardTest {
    static List<String> whole(List<Ranking> rankings) {
        return rankings.stream()
                .map(ranking -> ranking + " " + ranking.confidence() + (ranking.hasEvidence() ? ranking.level() : ""))
                .toList();
    }

    static Classifier reloaded(Classifier model) {
        byte[] bytes = ModelFile.toBytes(model);
        Classifier copy = Pipeline.fromBytes(bytes).classifier();
        assertThat(ModelFile.toBytes(copy)).isEqualTo(bytes);
        return copy;
    }

    @Test
    void answersAsItsSourceDoesAtThatLevelBeforeAndAfterSaving() {
        Random random = new Random(3);
        for (int tupleSize : new int[] {1, 2, 5, 9, 24, 33, 63, 64, 65, 130}) {
            for (int classes : new int[] {1, 3, 70}) {
                int base = random.nextInt(4) == 0 ? 3 : 2;
                RandomRows data = RandomRows.of(random, 400, 131, classes, base, random.nextBoolean() ? 0.02 : 0.5);
                Wisard model = Wisard.builder()
                        .tupleSize(tupleSize)
                        .rams(7)
                        .base(base)
                        .ignoreZero(random.nextBoolean())
                        .mappingPerClass(random.nextInt(4) == 0)
                        .build();
                model.train(data.slice(0, 300).matrix(), data.slice(0, 300).labels);
                int level = random.nextInt(3);
                FrozenWisard frozen = model.freeze(level);
                model.decision(Decision.fixed(level));
                List<String> expected = whole(model.rank(data.matrix()));
                assertThat(whole(frozen.rank(data.matrix()))).isEqualTo(expected);
                assertThat(whole(reloaded(frozen).rank(data.matrix()))).isEqualTo(expected);
                assertThat(frozen.classify(data.rows[399])).isEqualTo(model.classify(data.rows[399]));
            }
        }
    }

    @Test
    void aFullRamTakesOneBitACell() {
        RandomRows data = RandomRows.of(new Random(1), 8000, 100, 8, 2, 1);
        Wisard model = Wisard.builder().tupleSize(10).build();
        model.train(data.matrix(), data.labels);
        int cellBytes = 10 * 8 * 1024 / Byte.SIZE;
        assertThat(ModelFile.toBytes(model.freeze(0))).hasSizeBetween(cellBytes, cellBytes + 400);
    }

    @Test
    void aTrialLeavesOutTheRowsThatWereLearnedAndOnlyThose() {
        RandomRows data = RandomRows.of(new Random(2), 300, 200, 4, 2, 0.6);
        RandomRows learned = data.slice(0, 200);
        Wisard model =
                Wisard.builder().tupleSize(12).decision(Decision.fixed(1)).build();
        model.train(learned.matrix(), learned.labels);
        FreezeEvaluator trial = model.tryFreezing(data.matrix(), data.labels);
        assertThat(trial.rowsLeftOut()).isEqualTo(200);
        List<String> rankings = whole(trial.rank(Decision.fixed(1)));
        assertThat(rankings.subList(0, 200)).isEqualTo(whole(model.leaveOneOut(learned.matrix(), learned.labels)));
        FreezeEvaluator fewer = trial.firstRams(5);
        assertThat(whole(fewer.rank(Decision.fixed(1))).subList(200, 300))
                .isEqualTo(whole(
                        reloaded(fewer.freeze(1)).rank(data.slice(200, 300).matrix())))
                .isNotEqualTo(rankings.subList(200, 300));
    }

    @Test
    void refusesVotesThatOneBitCannotHold() {
        Wisard model = Wisard.builder().tupleSize(2).balanced(true).build();
        model.train(new byte[] {0, 1}, "a");
        assertThatThrownBy(() -> model.freeze(0)).hasMessageContaining("cannot be frozen, because its balanced");
    }
}
