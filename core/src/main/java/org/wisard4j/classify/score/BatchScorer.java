package org.wisard4j.classify.score;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.store.DiscriminatorSlot;
import org.wisard4j.classify.store.DiscriminatorStore;
import org.wisard4j.internal.util.Checks;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.address.AddressKernel;
import org.wisard4j.model.Ranking;

/** Scores discriminators by the votes of their RAMs. Several may have one label. */
public final class BatchScorer implements Scorer {
    /** Bounds the scratch space of a run, its rows times the RAMs, for each thread and for all together. */
    private static final int CELLS_PER_RUN = 1 << 21;

    private static final long CELLS_IN_ALL = Runtime.getRuntime().maxMemory() / 128;

    private final List<DiscriminatorSlot> members;
    private final ScoringOptions scoring;
    private final int width;
    private final int base;
    private final long rams;
    private final List<String> labels;
    private final int[] labelOf;
    private final AtomicReference<@Nullable Bleacher> spareBleacher = new AtomicReference<>();

    /** A scorer of these discriminators, in which those of one label are adjacent. */
    public BatchScorer(List<DiscriminatorSlot> members, ScoringOptions scoring) {
        if (members.isEmpty()) {
            throw Checks.untrained();
        }
        this.members = members;
        this.scoring = scoring;
        this.width = members.get(0).bank.mapping().width();
        this.base = members.get(0).bank.base();
        this.rams = DiscriminatorStore.byBank(members).keySet().stream()
                .mapToLong(bank -> bank.mapping().rams())
                .sum();
        this.labels = List.copyOf(
                members.stream().map(member -> member.label).distinct().toList());
        this.labelOf = new int[members.size()];
        for (int i = 1; i < labelOf.length; i++) {
            labelOf[i] = labelOf[i - 1] + (members.get(i).label.equals(members.get(i - 1).label) ? 0 : 1);
        }
    }

    public List<DiscriminatorSlot> members() {
        return members;
    }

    public ScoringOptions scoring() {
        return scoring;
    }

    @Override
    public String classify(byte[] row) {
        Bleacher bleacher = borrowBleacher(row);
        String answer = answer(bleacher, bleacher.decide());
        spareBleacher.lazySet(bleacher);
        return answer;
    }

    @Override
    public Ranking rank(byte[] row) {
        return score(row, this::ranking);
    }

    /** Gives {@code reader} a bleacher that holds the counts of the row. */
    public <T> T score(byte[] row, Function<Bleacher, T> reader) {
        Bleacher bleacher = borrowBleacher(row);
        T result = reader.apply(bleacher);
        spareBleacher.lazySet(bleacher);
        return result;
    }

    /** One bleacher is kept between calls, so that a single row allocates nothing unless threads meet. */
    private Bleacher borrowBleacher(byte[] row) {
        BitMatrix.checkRow(row, width, base);
        Bleacher bleacher = spareBleacher.getAndSet(null);
        if (bleacher == null) {
            bleacher = new Bleacher(new RowScores(members, scoring, 1), scoring);
        }
        bleacher.start(row);
        return bleacher;
    }

    @Override
    public List<String> classify(BitMatrix rows, IntUnaryOperator leftOut, int threads) {
        String[] answers = new String[rows.rows()];
        score(rows, leftOut, threads, (bleacher, row) -> answers[row] = answer(bleacher, bleacher.decide()));
        return Collections.unmodifiableList(Arrays.asList(answers));
    }

    @Override
    public List<Ranking> rank(BitMatrix rows, IntUnaryOperator leftOut, int threads) {
        Ranking[] rankings = new Ranking[rows.rows()];
        score(rows, leftOut, threads, (bleacher, row) -> rankings[row] = ranking(bleacher));
        return List.of(rankings);
    }

    /** Gives {@code reader} a bleacher that holds the counts of each row in turn, on any of the threads. */
    public void score(BitMatrix rows, IntUnaryOperator leftOut, int threads, ObjIntConsumer<Bleacher> reader) {
        rows.checkShape(width, base);
        if (rows.rows() == 0) {
            return;
        }
        if (rows.rows() == 1 && leftOut.applyAsInt(0) == RowScores.NOBODY) {
            Bleacher bleacher = borrowBleacher(rows.row(0));
            reader.accept(bleacher, 0);
            spareBleacher.lazySet(bleacher);
            return;
        }
        int workers = Workers.worthwhile(threads, rows.rows() * rams);
        int run = runLength(rows.rows(), workers);
        Workers.forEachWithState(workers, (rows.rows() - 1) / run + 1, () -> {
            Bleacher bleacher = new Bleacher(new RowScores(members, scoring, run), scoring);
            AddressKernel kernel = new AddressKernel(run, base);
            return task -> {
                int first = task * run;
                int count = Math.min(run, rows.rows() - first);
                bleacher.votes.find(rows, first, count, kernel);
                for (int i = 0; i < count; i++) {
                    bleacher.start(rows, first + i, i, leftOut.applyAsInt(first + i));
                    reader.accept(bleacher, first + i);
                }
            };
        });
    }

    /** Long runs keep a table in cache for more rows; equal runs keep every thread busy to the end. */
    private int runLength(int rows, int workers) {
        long cells = Math.min(CELLS_PER_RUN, CELLS_IN_ALL / workers);
        long longest = Math.max(BitMatrix.BLOCK, Math.min(AddressKernel.RUN, cells / rams));
        long runs = (rows + longest * workers - 1) / (longest * workers) * workers;
        return Math.min(rows, BitMatrix.blocksFor((int) ((rows + runs - 1) / runs)) * BitMatrix.BLOCK);
    }

    /** The label of what {@link Bleacher#decide} returned. */
    public String answer(Bleacher bleacher, int winner) {
        return labels.get(winner == RowScores.NOBODY ? mostTrained(bleacher.votes) : labelOf[winner]);
    }

    private Ranking ranking(Bleacher bleacher) {
        int winner = bleacher.decide();
        double[] byLabel = new double[labels.size()];
        if (winner == RowScores.NOBODY) {
            return new Ranking(labels, byLabel, mostTrained(bleacher.votes), 0, false);
        }
        double[] scores = bleacher.finalScores();
        double rival = 0;
        for (int index = 0; index < scores.length; index++) {
            byLabel[labelOf[index]] = Math.max(byLabel[labelOf[index]], scores[index]);
            rival = labelOf[index] == labelOf[winner] ? rival : Math.max(rival, scores[index]);
        }
        return new Ranking(
                labels, byLabel, labelOf[winner], (scores[winner] - rival) / scores[winner], true, bleacher.level());
    }

    /** The first among equals. */
    private int mostTrained(RowScores votes) {
        int best = 0;
        long most = -1;
        long rows = 0;
        for (int index = 0; index < labelOf.length; index++) {
            rows = votes.rows(index) + (index > 0 && labelOf[index] == labelOf[index - 1] ? rows : 0);
            if (rows > most) {
                most = rows;
                best = labelOf[index];
            }
        }
        return best;
    }
}
