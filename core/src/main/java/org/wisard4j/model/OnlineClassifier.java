package org.wisard4j.model;

import java.util.Collections;
import java.util.List;
import org.wisard4j.bits.BitMatrix;

/** A classifier that learns and unlearns labelled rows at any time. */
public interface OnlineClassifier extends Classifier, OnlineModel {
    void train(BitMatrix rows, List<String> labels);

    default void train(byte[] row, String label) {
        train(BitMatrix.of(new byte[][] {row}, base()), Collections.singletonList(label));
    }

    void untrain(BitMatrix rows, List<String> labels);
}
