package org.wisard4j.classify;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.attribute.BackoffExplainer;
import org.wisard4j.classify.attribute.CountExplainer;
import org.wisard4j.classify.score.BackoffScorer;
import org.wisard4j.classify.score.BatchScorer;
import org.wisard4j.classify.score.RowScores;
import org.wisard4j.classify.score.Scorer;
import org.wisard4j.classify.score.ScoringOptions;
import org.wisard4j.classify.store.ClassMappings;
import org.wisard4j.classify.store.DiscriminatorSlot;
import org.wisard4j.classify.store.DiscriminatorStore;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.model.Explainable;
import org.wisard4j.model.Imaging;
import org.wisard4j.model.MentalImage;
import org.wisard4j.model.OnlineClassifier;
import org.wisard4j.model.Ranking;
import org.wisard4j.model.Saturable;
import org.wisard4j.model.Saturation;

/** What {@link Wisard} and {@link ClusWisard} share: discriminators of exact counts, and a way to decide among them. */
public abstract sealed class CountingClassifier implements OnlineClassifier, Explainable, Imaging, Saturable
        permits Wisard, ClusWisard {
    ScoringOptions scoring;
    int threads;
    private final DiscriminatorStore storage;
    private volatile @Nullable Scorer scorer;

    CountingClassifier(DiscriminatorStore storage, ScoringOptions scoring, int threads) {
        this.storage = storage;
        this.scoring = scoring;
        this.threads = threads;
    }

    /** Every discriminator, in the order of {@link #labels}. */
    abstract List<DiscriminatorSlot> members();

    abstract ClassMappings mappings();

    /** To be called before the cells change, since the scorer holds a view of them. */
    final void changing() {
        scorer = null;
    }

    final Scorer scorer() {
        Scorer current = scorer;
        if (current == null) {
            current = Scorer.of(members(), scoring);
            scorer = current;
        }
        return current;
    }

    /** A scorer by votes: the model's own, or plain bleaching if it decides by back-off. */
    final BatchScorer votes() {
        return scorer() instanceof BatchScorer own
                ? own
                : new BatchScorer(members(), scoring.with(Decision.bleaching()));
    }

    /** Refuses a way to decide that the model's mappings do not suit. */
    void check(Decision way) {
        if (way.backoff().isPresent()) {
            throw new IllegalArgumentException("back-off needs one discriminator a class, and one mapping for all");
        }
    }

    @Override
    public String classify(byte[] row) {
        return scorer().classify(row);
    }

    @Override
    public List<String> classify(BitMatrix rows) {
        return scorer().classify(rows, row -> RowScores.NOBODY, threads);
    }

    /** A class's score is that of its best discriminator. */
    @Override
    public Ranking rank(byte[] row) {
        return scorer().rank(row);
    }

    @Override
    public List<Ranking> rank(BitMatrix rows) {
        return scorer().rank(rows, row -> RowScores.NOBODY, threads);
    }

    @Override
    public Explainer explainer() {
        return scorer() instanceof BackoffScorer shares ? new BackoffExplainer(shares) : new CountExplainer(votes());
    }

    /** How counts become an answer. */
    public Decision decision() {
        return scoring.decision();
    }

    /**
     * Changes the way to decide, which leaves the cells as they are.
     *
     * @throws IllegalArgumentException if it is by back-off, and the model's tuples are not its chains
     */
    public void decision(Decision way) {
        check(way);
        scoring = scoring.with(way);
        changing();
    }

    /** Whether address 0 is left out of every score. */
    public boolean ignoreZero() {
        return scoring.ignoreZero();
    }

    /** Whether each class is scored as if it had been cut to the size of the smallest. */
    public boolean balanced() {
        return scoring.balanced();
    }

    /** The seed that draws mappings and breaks ties. */
    public long seed() {
        return scoring.seed();
    }

    @Override
    public List<MentalImage> mentalImages() {
        return DiscriminatorStore.mentalImages(members());
    }

    @Override
    public int width() {
        return mappings().width();
    }

    @Override
    public int base() {
        return storage.base();
    }

    @Override
    public void threads(int count) {
        threads = Workers.check(count);
    }

    @Override
    public List<Saturation> saturation() {
        return DiscriminatorStore.saturation(members());
    }

    @Override
    public long sizeInBytes() {
        return storage.sizeInBytes();
    }

    @Override
    public String toString() {
        return summary();
    }
}
