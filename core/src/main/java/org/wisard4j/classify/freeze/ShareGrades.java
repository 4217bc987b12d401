package org.wisard4j.classify.freeze;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.wisard4j.classify.freeze.ShareVote.Grading;
import org.wisard4j.classify.score.FreezeEvaluator;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.address.AddressKernel;
import org.wisard4j.model.Ranking;

/** The grades that each RAM gives the classes for some rows, with a row that the model has learned left out. */
public final class ShareGrades {
    final ShareCells cells;
    final List<Grading> gradings;
    final int rows;
    private final Graded[][] byGradingAndRam;

    /** One RAM's graded classes, row after row, and within a row by rising grade. */
    static final class Graded {
        /** How many each row has. */
        final char[] lengths;

        /** Each is its grade times {@link ShareCells#MOST_CLASSES}, plus its class. */
        char[] entries;

        private int size;

        Graded(int rows) {
            lengths = new char[rows];
            entries = new char[rows + 1];
        }

        static int gradeOf(char entry) {
            return entry / ShareCells.MOST_CLASSES;
        }

        static int labelOf(char entry) {
            return entry % ShareCells.MOST_CLASSES;
        }

        private void add(int row, int grade, int label) {
            if (size == entries.length) {
                entries = Arrays.copyOf(entries, size + size / 2 + 1);
            }
            char entry = (char) (grade * ShareCells.MOST_CLASSES + label);
            int at = size++;
            for (int before = lengths[row]++; before > 0 && entries[at - 1] > entry; before--, at--) {
                entries[at] = entries[at - 1];
            }
            entries[at] = entry;
        }
    }

    /** For the rows of a trial of the same model. */
    public ShareGrades(ShareCells cells, FreezeEvaluator trial, List<Grading> gradings) {
        this.cells = cells;
        this.gradings = gradings;
        this.rows = trial.rows().rows();
        this.byGradingAndRam = new Graded[gradings.size()][cells.backoff.rams()];
        for (Graded[] byRam : byGradingAndRam) {
            Arrays.setAll(byRam, ram -> new Graded(rows));
        }
        Workers.forEach(cells.threads, cells.backoff.chains(), chain -> grade(chain, trial));
    }

    private void grade(int chain, FreezeEvaluator trial) {
        int last = cells.backoff.end(chain) - 1;
        long[] finest = new AddressKernel(rows, 2).compute(cells.bank.mapping().tuple(last), trial.rows(), 0, rows);
        ShareCells.Reader reader = cells.new Reader();
        for (int index = 0; index < rows; index++) {
            int row = index;
            reader.read(
                    finest[row],
                    cells.backoff.start(chain),
                    last,
                    trial.ownerOf(row),
                    (ram, label, count, share, overall) -> {
                        for (int way = 0; way < gradings.size(); way++) {
                            if (count > gradings.get(way).level()) {
                                byGradingAndRam[way][ram].add(
                                        row, gradings.get(way).of(share, overall), label);
                            }
                        }
                    });
        }
    }

    Graded of(Grading grading, int ram) {
        return byGradingAndRam[gradings.indexOf(grading)][ram];
    }

    /** Adds a vote to the scores, in which row {@code i} starts at {@code i} times the classes. */
    void cast(ShareVote vote, int[] scores) {
        Graded graded = of(vote.grading(), vote.ram());
        int classes = cells.members.size();
        for (int row = 0, at = 0; row < rows; row++) {
            for (int end = at + graded.lengths[row]; at < end; at++) {
                char entry = graded.entries[at];
                scores[row * classes + Graded.labelOf(entry)] += Graded.gradeOf(entry) >= vote.grade() ? 1 : 0;
            }
        }
    }

    /** The rankings that the model frozen with these votes gives, but for the lots that it draws among equals. */
    public List<Ranking> rank(List<ShareVote> votes) {
        List<String> labels = cells.members.stream().map(member -> member.label).toList();
        int[] scores = new int[rows * labels.size()];
        votes.forEach(vote -> cast(vote, scores));
        int level = ShareCells.levelOf(votes);
        return IntStream.range(0, rows)
                .mapToObj(row -> ranking(
                                labels,
                                Arrays.stream(scores, row * labels.size(), (row + 1) * labels.size())
                                        .asDoubleStream()
                                        .toArray(),
                                row)
                        .atLevel(level))
                .toList();
    }

    private Ranking ranking(List<String> labels, double[] scores, int row) {
        double[] sorted = DoubleStream.of(scores).sorted().toArray();
        double top = sorted[scores.length - 1];
        int winner = IntStream.range(0, scores.length)
                .filter(label -> scores[label] == top)
                .boxed()
                .max(Comparator.comparingLong(
                        label -> top == 0 ? cells.members.get(label).rows : Hashes.combine(row, labels.get(label))))
                .orElseThrow();
        double rival = scores.length > 1 ? sorted[scores.length - 2] : 0;
        return new Ranking(labels, scores, winner, top == 0 ? 0 : (top - rival) / top, top > 0);
    }
}
