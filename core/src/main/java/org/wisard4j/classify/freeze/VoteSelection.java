package org.wisard4j.classify.freeze;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.wisard4j.classify.freeze.ShareVote.Grading;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.model.Ranking;

/** Picks a frozen model's votes one by one: each time, the one that improves the {@link Imitation} most for its cost. */
public final class VoteSelection {
    /** The gradings to choose among. That at level 1 leaves out the cells of one row, which are most of a fine RAM. */
    public static final List<Grading> ALL_GRADINGS =
            List.of(new Grading(false, 0), new Grading(true, 0), new Grading(false, 1));

    /**
     * The most votes, for each try under a limit. More imitate more finely, and answer more slowly. Fewer leave the
     * bytes to large RAMs, which is better where fine cells matter.
     */
    private static final int[] MOST_VOTES = {400, 130, 50};

    /** With no limit, these are tried for as long as the larger model is worth its size. */
    private static final long[] SIZES = {25_000, 250_000, 2_500_000, 25_000_000};

    /** With no limit, a model of e times the size must lower the loss by this: about a tenth of a point of accuracy. */
    private static final double PRICE_OF_SIZE = 0.003;

    /** About what a file takes beside its RAMs, so that a few bytes more or less do not count. */
    private static final int OTHER_BYTES = 10_000;

    /**
     * Each step tries again this many of the candidates that were best when last tried, and as many others in turn.
     * Trying all would be 50 times slower.
     */
    private static final int TRIED = 16;

    private static final Comparator<Candidate> BY_MERIT = Comparator.comparingDouble(candidate -> candidate.merit);

    private final ShareGrades grades;
    private final List<Ranking> model;
    private final int gradeCount;
    private final ShareCells made;
    private final List<Candidate> candidates = new ArrayList<>();
    private final Map<ShareVote, Long> knownBytes = new HashMap<>();

    private List<ShareVote> best = List.of();
    private double bestLoss = Double.POSITIVE_INFINITY;

    /** A RAM with one grading, and its best grade when it was last tried. */
    private static final class Candidate {
        final double likelyBytes;
        ShareVote vote;
        double merit;

        Candidate(ShareVote vote, double likelyBytes) {
            this.vote = vote;
            this.likelyBytes = likelyBytes;
        }
    }

    private VoteSelection(ShareGrades grades, List<Ranking> model, boolean byShares, ShareCells made) {
        this.made = made;
        this.grades = grades;
        this.model = model;
        this.gradeCount = byShares ? ShareVote.GRADES : 1;
        for (Grading grading : grades.gradings) {
            for (int ram = 0; ram < grades.cells.backoff.rams(); ram++) {
                candidates.add(new Candidate(new ShareVote(ram, grading, 0), made.likelyBytes(ram, grading.level())));
            }
        }
    }

    /**
     * The votes, most useful first, that take at most {@code bytes}; none if no RAM fits.
     *
     * @param model the model's own rankings of the graded rows
     * @param byShares false to go by the gradings' levels alone
     * @param made the cells that the votes will be made of, which have the same recipe as the graded ones
     */
    public static List<ShareVote> of(
            ShareGrades grades, List<Ranking> model, boolean byShares, ShareCells made, long bytes) {
        VoteSelection selection = new VoteSelection(grades, model, byShares, made);
        boolean limited = bytes != Long.MAX_VALUE;
        for (int attempt = 0; attempt < (limited ? MOST_VOTES.length : SIZES.length); attempt++) {
            double before = selection.bestLoss;
            if (limited) {
                selection.run(MOST_VOTES[attempt], bytes, 0);
            } else {
                selection.run(MOST_VOTES[0], SIZES[attempt], PRICE_OF_SIZE);
            }
            if (selection.bestLoss == before && !selection.best.isEmpty()) {
                break;
            }
        }
        return selection.best;
    }

    /** Adds votes until they or the bytes run out, and keeps the best model on the way. */
    private void run(int most, long bytes, double priceOfSize) {
        Imitation imitation = new Imitation(grades, model);
        List<ShareVote> votes = new ArrayList<>();
        List<Candidate> open = new ArrayList<>(candidates);
        List<Candidate> inTurn = new ArrayList<>();
        long left = Math.max(0, bytes);
        while (votes.size() < most && !open.isEmpty()) {
            if (inTurn.isEmpty()) {
                inTurn.addAll(open);
            }
            List<Candidate> next = inTurn.subList(0, votes.isEmpty() ? inTurn.size() : Math.min(TRIED, inTurn.size()));
            List<Candidate> tried = Stream.concat(open.stream().limit(TRIED), next.stream())
                    .distinct()
                    .toList();
            next.clear();
            Candidate chosen = bestOf(tried, imitation, (left + 1.0) / (most - votes.size()));
            open.sort(BY_MERIT.reversed());
            long size = knownBytes.computeIfAbsent(chosen.vote, made::bytesOf);
            if (size > left) {
                open.removeIf(candidate -> candidate.likelyBytes >= chosen.likelyBytes);
                inTurn.removeIf(candidate -> candidate.likelyBytes >= chosen.likelyBytes);
                continue;
            }
            left -= size;
            votes.add(chosen.vote);
            imitation.add(chosen.vote);
            double loss = imitation.loss() + priceOfSize * StrictMath.log((double) bytes - left + OTHER_BYTES);
            if (loss < bestLoss) {
                bestLoss = loss;
                best = List.copyOf(votes);
            }
        }
    }

    /** A vote costs one of the places that are left, and its bytes, of which each place has an {@code allowance}. */
    private Candidate bestOf(List<Candidate> tried, Imitation imitation, double allowance) {
        int threads = Workers.worthwhile(grades.cells.threads, (long) tried.size() * grades.rows);
        Workers.forEach(threads, tried.size(), index -> {
            Candidate candidate = tried.get(index);
            ShareVote old = candidate.vote;
            Imitation.Offer offer = imitation.offer(grades.of(old.grading(), old.ram()), gradeCount);
            double cost = 1 + candidate.likelyBytes / allowance;
            candidate.vote = new ShareVote(old.ram(), old.grading(), offer.grade());
            candidate.merit = offer.gain() > 0 ? offer.gain() / cost : offer.gain() * cost;
        });
        return Collections.max(tried, BY_MERIT);
    }
}
