package org.wisard4j.classify;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.memory.Bank;
import org.wisard4j.model.Ranking;

/**
 * Shows on labelled rows how a model would do when frozen. They may be its training rows: one whose class holds all of
 * its addresses is scored with its own counts taken off.
 */
public final class FreezingTrial {
    private final Contest contest;
    private final BitMatrix rows;
    private final List<String> labels;
    private final int[] owners;
    private final Salience salience;
    private final int threads;

    private FreezingTrial(
            Contest contest, BitMatrix rows, List<String> labels, int[] owners, Salience salience, int threads) {
        this.contest = contest;
        this.rows = rows;
        this.labels = labels;
        this.owners = owners;
        this.salience = salience;
        this.threads = threads;
    }

    /** For a contest with one discriminator a class. */
    static FreezingTrial of(Contest contest, BitMatrix rows, List<String> labels, int threads) {
        FrozenWisard.checkFreezable(contest.scoring());
        Lesson lesson = new Lesson(rows, labels);
        List<String> classes =
                contest.members().stream().map(member -> member.label).toList();
        int[] indices = lesson.labels.stream().mapToInt(classes::indexOf).toArray();
        int[] owners = new int[rows.rows()];
        Scoring everyAddress = new Scoring(Decision.none(), false, false, 0);
        new Contest(contest.members(), everyAddress).judge(rows, row -> Votes.NOBODY, threads, (judge, row) -> {
            int index = indices[lesson.classOfRow[row]];
            boolean learned =
                    index >= 0 && IntStream.of(judge.votes.counts(index)).allMatch(count -> count > 0);
            owners[row] = learned ? index : Votes.NOBODY;
        });
        return new FreezingTrial(
                contest, rows, List.copyOf(labels), owners, Salience.of(Profiles.of(contest.members())), threads);
    }

    /** How many of the rows are taken for training rows. */
    public int rowsLeftOut() {
        return (int) IntStream.of(owners).filter(owner -> owner != Votes.NOBODY).count();
    }

    /** The most RAMs that a class has. */
    public int rams() {
        return contest.members().stream()
                .mapToInt(member -> member.bank.mapping().rams())
                .max()
                .orElseThrow();
    }

    /** The same trial of the model's first RAMs alone. */
    public FreezingTrial firstRams(int count) {
        Map<Bank, Bank> shorter = new HashMap<>();
        List<Member> members = new ArrayList<>();
        for (Member member : contest.members()) {
            Member cut = new Member(
                    member.label, shorter.computeIfAbsent(member.bank, bank -> bank.firstRams(count)), member.id);
            cut.rows = member.rows;
            members.add(cut);
        }
        return new FreezingTrial(new Contest(members, contest.scoring()), rows, labels, owners, salience, threads);
    }

    /** The lowest level that gets the most rows right. */
    public int bestLevel() {
        return LevelSearch.best(deciding(Decision.none()), rows, labels::get, row -> owners[row], threads);
    }

    /** The rankings with the model's own way to decide. */
    public List<Ranking> rank() {
        return contest.rank(rows, row -> owners[row], threads);
    }

    /** The rankings that it would give when frozen at a level. */
    public List<Ranking> rank(int level) {
        return deciding(Decision.fixed(level)).rank(rows, row -> owners[row], threads);
    }

    public FrozenWisard freeze(int level) {
        return FrozenWisard.of(contest, level, salience, threads);
    }

    private Contest deciding(Decision way) {
        return new Contest(contest.members(), contest.scoring().with(way));
    }
}
