package org.wisard4j.classify;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.model.Ranking;

/**
 * Shows on labelled rows how a model would do when frozen. If the model has learned every one of the rows, they are
 * taken for training rows, and each is scored with its own counts taken off.
 */
public final class FreezingTrial {
    private final Contest contest;
    private final BitMatrix rows;
    private final List<String> labels;
    private final int threads;
    private final int[] owners;
    private final boolean learned;

    FreezingTrial(Contest contest, BitMatrix rows, List<String> labels, int threads) {
        FrozenWisard.checkFreezable(contest.scoring());
        Lesson lesson = new Lesson(rows, labels);
        this.contest = contest;
        this.rows = rows;
        this.labels = List.copyOf(labels);
        this.threads = threads;
        this.owners = new int[rows.rows()];
        Map<String, Integer> indices = new HashMap<>();
        for (int index = 0; index < contest.members().size(); index++) {
            indices.put(contest.members().get(index).label, index);
        }
        int row = 0;
        for (; row < owners.length; row++) {
            owners[row] = indices.getOrDefault(lesson.labels.get(lesson.classOfRow[row]), Votes.NOBODY);
            if (owners[row] == Votes.NOBODY || !holds(contest.members().get(owners[row]), rows.row(row))) {
                break;
            }
        }
        this.learned = row == owners.length;
    }

    private static boolean holds(Member member, byte[] row) {
        return member.bank.holds(row, member.id);
    }

    /** Whether the rows are taken for training rows. */
    public boolean leavesOneOut() {
        return learned;
    }

    /** The lowest level that gets the most rows right. */
    public int bestLevel() {
        return LevelSearch.best(deciding(Decision.none()), rows, labels::get, leftOut(), threads);
    }

    /** The rankings of the model as it is. */
    public List<Ranking> before() {
        return contest.rank(rows, leftOut(), threads);
    }

    public List<Ranking> frozenAt(int level) {
        return deciding(Decision.fixed(level)).rank(rows, leftOut(), threads);
    }

    private Contest deciding(Decision way) {
        return new Contest(contest.members(), contest.scoring().with(way));
    }

    private IntUnaryOperator leftOut() {
        return row -> learned ? owners[row] : Votes.NOBODY;
    }
}
