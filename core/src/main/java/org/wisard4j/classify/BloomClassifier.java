package org.wisard4j.classify;

import java.util.List;
import java.util.Map;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.store.BloomClasses;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.memory.bloom.BloomFilters;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.Explainable;
import org.wisard4j.model.Ranking;
import org.wisard4j.model.Saturable;
import org.wisard4j.model.Saturation;
import org.wisard4j.model.lookup.Lookups;

/** What {@link BloomWisard} and {@link FrozenBloom} share: they answer from one bit for each entry of a Bloom filter. */
public abstract sealed class BloomClassifier implements Classifier, Explainable, Saturable, Lookups.Source
        permits BloomWisard, FrozenBloom {
    BloomClasses classes;
    int threads;

    BloomClassifier(BloomClasses classes, int threads) {
        this.classes = classes;
        this.threads = threads;
    }

    abstract BloomFilters filters();

    /** The bleaching level: an entry votes when its count is, or was at freezing, above this. */
    public abstract int level();

    @Override
    public List<String> labels() {
        return classes.labels();
    }

    @Override
    public List<String> classify(BitMatrix rows) {
        return classes.classify(filters(), rows, threads);
    }

    @Override
    public List<Ranking> rank(BitMatrix rows) {
        return classes.rank(filters(), level(), rows, threads);
    }

    @Override
    public Lookups lookups() {
        return classes.lookups(filters());
    }

    @Override
    public int width() {
        return filters().mapping().width();
    }

    @Override
    public int base() {
        return filters().base();
    }

    @Override
    public void threads(int count) {
        threads = Workers.check(count);
    }

    @Override
    public List<Saturation> saturation() {
        return classes.saturation(filters());
    }

    @Override
    public Map<String, Object> describe() {
        return classes.describe(filters(), level());
    }

    @Override
    public String toString() {
        return summary();
    }
}
