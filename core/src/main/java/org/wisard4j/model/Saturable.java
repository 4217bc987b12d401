package org.wisard4j.model;

import java.util.List;

/** A model that can tell how full its RAMs are. */
public interface Saturable {
    /** One for each discriminator, or one in all where classes have no cells of their own. */
    List<Saturation> saturation();
}
