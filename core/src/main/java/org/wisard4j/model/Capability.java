package org.wisard4j.model;

import org.wisard4j.WisardException;

/** Something that only some models can do. Ask with {@link Model#can}, or insist with {@link Model#require}. */
public enum Capability {
    /** Learning further rows. A model that can is an {@link OnlineModel}. */
    UPDATE("learn more rows"),
    /** Learning rows with no label among labelled ones, each as the class that the model gives it. */
    SELF_TRAIN("learn rows that have no label"),
    /** Taking learned rows out. */
    UNTRAIN("untrain"),
    /** Adding what another model with the same recipe has learned. */
    MERGE("merge"),
    /** Making a copy with one bit a cell. */
    FREEZE("be frozen"),
    /** Answering for a learned row as if that row had been left out of training. */
    LEAVE_ONE_OUT("leave a row out");

    private final String action;

    Capability(String action) {
        this.action = action;
    }

    WisardException refusal(Model model) {
        return new WisardException("a " + model.kind() + " model cannot " + action + ", because "
                + model.whyNot(this).orElse("it has no way to"));
    }
}
