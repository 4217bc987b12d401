package org.wisard4j.model;

/** A model whose pools of discriminators grow as it learns. */
public interface Growing {
    /** The rule by which they grow. */
    Growth growth();

    /** Changes the rule for the rows to come. A pool that is past a lowered limit keeps its discriminators. */
    void growth(Growth rule);
}
