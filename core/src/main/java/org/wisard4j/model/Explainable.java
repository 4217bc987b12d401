package org.wisard4j.model;

/** A model that can tell what each of its RAMs adds to an answer. */
public interface Explainable extends Model {
    /** For one thread, and valid until the model changes. It may take a while to make, so keep it for many rows. */
    Explainer explainer();

    /** Tells the contributions of one model's RAMs. */
    interface Explainer {
        /**
         * For a classifier, each RAM's vote for the answer less its vote for the closest rival. For a regressor, how
         * far it moves the prediction from the training mean.
         */
        Contributions of(byte[] row);

        /** How much each RAM sways answers in general: none below 0, in any unit. */
        Contributions overall();
    }
}
