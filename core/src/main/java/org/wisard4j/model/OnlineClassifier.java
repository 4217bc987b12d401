package org.wisard4j.model;

import java.util.List;
import org.wisard4j.bits.BitMatrix;

/** A classifier that learns and unlearns labelled rows at any time. */
public interface OnlineClassifier extends Classifier, OnlineModel {
    void train(BitMatrix rows, List<String> labels);

    void untrain(BitMatrix rows, List<String> labels);
}
