package org.wisard4j.train.chain;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sampled rows' answers, their scores under the weights so far, and how far the two are apart. */
interface Loss {
    /** The cells of a model that has learned more rows than the sample, the sample's among them. */
    interface Learned {
        /** The count of one class, or for regression of all rows, in a cell of the chain's RAM with this number. */
        int count(int ram, long address, int label);

        /** The sum of the targets in such a cell. */
        default double sum(int ram, long address) {
            return 0;
        }
    }

    /**
     * A term for each RAM of a chain. Several threads may call this at once.
     *
     * @param learned where the counts come from; null for the sample itself
     */
    List<Term> terms(List<Partition> rams, @Nullable Learned learned);

    /** Brings what terms measure up to date with the scores, after some have moved. */
    void refresh();

    /** All terms so far, as one; null if the loss cannot scale them together. Its weight is not kept. */
    default @Nullable Term whole() {
        return null;
    }

    /** The variance that scales a penalty on the weights into the loss's unit. */
    double noise();

    /** How many scores a row has. */
    int outputs();

    /** Each row's answer less its prediction, output by output within each row. */
    float[] errors();
}
