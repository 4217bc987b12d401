package org.wisard4j.train.freeze;

import org.wisard4j.model.Model;
import org.wisard4j.pipeline.Pipeline;

/** What a frozen pipeline takes over from its source. */
public final class FrozenPipelines {
    private FrozenPipelines() {}

    /** The source's columns and encoder around a frozen model, with no calibration yet. */
    public static Pipeline around(Pipeline source, Model frozen) {
        Pipeline around = new Pipeline(source.layout(), source.encoder(), frozen);
        around.classWeights(source.classWeights());
        return around;
    }
}
