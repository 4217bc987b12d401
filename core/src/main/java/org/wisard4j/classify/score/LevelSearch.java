package org.wisard4j.classify.score;

import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.wisard4j.bits.BitMatrix;

/** Finds the fixed bleaching level that gets the most validation rows right. */
public final class LevelSearch {
    private LevelSearch() {}

    /** The lowest such level. */
    public static int best(
            BatchScorer scorer, BitMatrix rows, IntFunction<String> labels, IntUnaryOperator leftOut, int threads) {
        Map<Integer, Integer> changeInRight = new ConcurrentSkipListMap<>();
        scorer.score(rows, leftOut, threads, (bleacher, row) -> {
            int[] wasRight = {0};
            bleacher.sweepLevels((level, winner) -> {
                int right = scorer.answer(bleacher, winner).equals(labels.apply(row)) ? 1 : 0;
                if (right != wasRight[0]) {
                    changeInRight.merge(level, right - wasRight[0], Integer::sum);
                    wasRight[0] = right;
                }
            });
        });
        int best = 0;
        int most = 0;
        int right = 0;
        for (Map.Entry<Integer, Integer> change : changeInRight.entrySet()) {
            right += change.getValue();
            if (right > most) {
                most = right;
                best = change.getKey();
            }
        }
        return best;
    }
}
