package org.wisard4j.model;

import java.util.List;

/** A model that can tell what its discriminators have learned. */
public interface Imaging {
    /** One for each discriminator. Those of one label are adjacent. */
    List<MentalImage> mentalImages();
}
