package org.wisard4j.classify;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.attribute.CountExplainer;
import org.wisard4j.classify.score.BatchScorer;
import org.wisard4j.classify.score.RowScores;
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
    private volatile @Nullable BatchScorer scorer;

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

    final BatchScorer scorer() {
        BatchScorer current = scorer;
        if (current == null) {
            current = new BatchScorer(members(), scoring);
            scorer = current;
        }
        return current;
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
        return new CountExplainer(scorer());
    }

    /** How counts become an answer. */
    public Decision decision() {
        return scoring.decision();
    }

    /** Changes the way to decide, which leaves the cells as they are. */
    public void decision(Decision way) {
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
}
