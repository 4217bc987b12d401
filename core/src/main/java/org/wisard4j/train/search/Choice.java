package org.wisard4j.train.search;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.wisard4j.encode.Encoder;
import org.wisard4j.model.Model;
import org.wisard4j.model.Ranking;

/**
 * What a search for settings decided.
 *
 * @param model a model that has learned nothing
 * @param summary the settings in a line, for the user
 * @param blindRankings where plain leave-one-out would flatter the model, an honest ranking of each example
 */
public record Choice(
        Encoder encoder,
        Model model,
        String summary,
        @Nullable Supplier<List<Ranking>> blindRankings) {
    public Choice(Encoder encoder, Model model, String summary) {
        this(encoder, model, summary, null);
    }
}
