package org.wisard4j.classify.score;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Decision;
import org.wisard4j.classify.FrozenWisard;
import org.wisard4j.classify.store.DiscriminatorSlot;
import org.wisard4j.classify.store.LabelledBatch;
import org.wisard4j.memory.counts.CountBank;
import org.wisard4j.model.Ranking;

/**
 * Shows on labelled rows how a model would do when frozen. They may be its training rows: one whose class holds all of
 * its addresses is scored with its own counts taken off.
 */
public final class FreezeEvaluator {
    private final BatchScorer scorer;
    private final BitMatrix rows;
    private final List<String> labels;
    private final int[] owners;
    private final BiFunction<BatchScorer, Integer, FrozenWisard> freezer;
    private final int threads;

    private FreezeEvaluator(
            BatchScorer scorer,
            BitMatrix rows,
            List<String> labels,
            int[] owners,
            BiFunction<BatchScorer, Integer, FrozenWisard> freezer,
            int threads) {
        this.scorer = scorer;
        this.rows = rows;
        this.labels = labels;
        this.owners = owners;
        this.freezer = freezer;
        this.threads = threads;
    }

    /** For a model with one discriminator a class. */
    public static FreezeEvaluator of(
            BatchScorer scorer,
            BitMatrix rows,
            List<String> labels,
            BiFunction<BatchScorer, Integer, FrozenWisard> freezer,
            int threads) {
        LabelledBatch labelled = new LabelledBatch(rows, labels);
        List<String> classes =
                scorer.members().stream().map(member -> member.label).toList();
        int[] indices = labelled.labels.stream().mapToInt(classes::indexOf).toArray();
        int[] owners = new int[rows.rows()];
        ScoringOptions everyAddress = new ScoringOptions(Decision.none(), false, false, 0);
        new BatchScorer(scorer.members(), everyAddress)
                .score(rows, row -> RowScores.NOBODY, threads, (bleacher, row) -> {
                    int index = indices[labelled.classOfRow[row]];
                    boolean learned = index >= 0
                            && IntStream.of(bleacher.votes.counts(index)).allMatch(count -> count > 0);
                    owners[row] = learned ? index : RowScores.NOBODY;
                });
        return new FreezeEvaluator(scorer, rows, List.copyOf(labels), owners, freezer, threads);
    }

    /** How many of the rows are taken for training rows. */
    public int rowsLeftOut() {
        return (int)
                IntStream.of(owners).filter(owner -> owner != RowScores.NOBODY).count();
    }

    /** The same trial for rows that the model is known not to have learned, however much they look so. */
    public FreezeEvaluator asNewRows() {
        int[] none = new int[owners.length];
        Arrays.fill(none, RowScores.NOBODY);
        return new FreezeEvaluator(scorer, rows, labels, none, freezer, threads);
    }

    public BitMatrix rows() {
        return rows;
    }

    /** The place among the {@link #members} of the class that a row is left out of, or {@link RowScores#NOBODY}. */
    public int ownerOf(int row) {
        return owners[row];
    }

    public List<DiscriminatorSlot> members() {
        return scorer.members();
    }

    public int threads() {
        return threads;
    }

    /** The most RAMs that a class has. */
    public int rams() {
        return scorer.members().stream()
                .mapToInt(member -> member.bank.mapping().rams())
                .max()
                .orElseThrow();
    }

    /** The same trial of the model's first RAMs alone. */
    public FreezeEvaluator firstRams(int count) {
        Map<CountBank, CountBank> shorter = new HashMap<>();
        List<DiscriminatorSlot> members = new ArrayList<>();
        for (DiscriminatorSlot member : scorer.members()) {
            DiscriminatorSlot cut = new DiscriminatorSlot(
                    member.label, shorter.computeIfAbsent(member.bank, bank -> bank.firstRams(count)), member.id);
            cut.rows = member.rows;
            members.add(cut);
        }
        return new FreezeEvaluator(new BatchScorer(members, scorer.scoring()), rows, labels, owners, freezer, threads);
    }

    /** The lowest level that gets the most rows right. */
    public int bestLevel() {
        return LevelSearch.best(deciding(Decision.none()), rows, labels::get, row -> owners[row], threads);
    }

    /** The rankings with the model's own way to decide. */
    public List<Ranking> rank() {
        return scorer.rank(rows, row -> owners[row], threads);
    }

    /** The rankings with another way to decide. A fixed level gives those of the model frozen at it. */
    public List<Ranking> rank(Decision way) {
        return Scorer.of(members(), scorer.scoring().with(way)).rank(rows, row -> owners[row], threads);
    }

    public FrozenWisard freeze(int level) {
        return freezer.apply(scorer, level);
    }

    /** Freezes other cells as this model's own. They must be for the same classes and bits. */
    public FrozenWisard freeze(List<DiscriminatorSlot> others, int level) {
        return freezer.apply(new BatchScorer(others, scorer.scoring()), level);
    }

    private BatchScorer deciding(Decision way) {
        return new BatchScorer(scorer.members(), scorer.scoring().with(way));
    }
}
