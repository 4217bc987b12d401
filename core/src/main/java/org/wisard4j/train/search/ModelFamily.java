package org.wisard4j.train.search;

import java.io.IOException;
import java.util.Set;
import java.util.function.BiPredicate;
import org.wisard4j.train.data.TrainingRows;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;

/**
 * A kind of model that a trainer can return. To add one, put it in the list in {@link Families}.
 *
 * @param name the family in a message, such as "Bloom RAMs"
 * @param options the options of a model that it takes; it is never handed another
 * @param accepts whether it suits the task and the columns, and is wanted
 * @param chooser chooses its settings, and says in the {@link Choice} how the model is fitted and tested
 */
public record ModelFamily(
        String name, Set<Option<?>> options, BiPredicate<TrainingRows, Options> accepts, Chooser chooser) {
    /** Chooses an encoder and an empty model on {@code rows.examples}. */
    @FunctionalInterface
    public interface Chooser {
        Choice choose(TrainingRows rows, Options options) throws IOException;
    }
}
