package org.wisard4j.pipeline;

import java.util.List;
import java.util.Map;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.model.Calibration;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.Ranking;

/** A view of a model whose answers go by class weights. Saved alone, it is the model without them. */
record WeightedClassifier(Classifier model, Calibration calibration, ClassWeights weights) implements Classifier {
    @Override
    public List<Ranking> rank(BitMatrix rows) {
        return weights.apply(model.rank(rows), model, calibration);
    }

    @Override
    public List<String> classify(BitMatrix rows) {
        return rank(rows).stream().map(Ranking::label).toList();
    }

    @Override
    public List<String> labels() {
        return model.labels();
    }

    @Override
    public int width() {
        return model.width();
    }

    @Override
    public int base() {
        return model.base();
    }

    @Override
    public void threads(int threads) {
        model.threads(threads);
    }

    @Override
    public Map<String, Object> describe() {
        return model.describe();
    }

    @Override
    public long sizeInBytes() {
        return model.sizeInBytes();
    }

    @Override
    public String kind() {
        return model.kind();
    }

    @Override
    public void write(ModelOutput out) {
        model.write(out);
    }
}
