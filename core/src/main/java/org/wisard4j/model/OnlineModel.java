package org.wisard4j.model;

/** A model that goes on learning after it is made. A call that is refused says why, and changes nothing. */
public interface OnlineModel extends Model {
    /** A model with this one's recipe that has learned nothing. */
    OnlineModel emptyCopy();

    /** Adds what another model with the same recipe has learned. */
    void merge(Model other);
}
