package org.wisard4j.train;

import java.io.IOException;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.data.TrainingRows;
import org.wisard4j.train.search.OnePassTraining;
import org.wisard4j.train.search.Search;

/**
 * From raw rows to a trained pipeline, in one pass, with the settings chosen on a sample of those rows.
 *
 * <pre>{@code
 * Pipeline pipeline = Trainer.train(table, new TrainOptions().label("kind")).pipeline();
 * }</pre>
 */
public final class Trainer {
    private Trainer() {}

    public static Training train(TableSource source) throws IOException {
        return train(source, new TrainOptions());
    }

    public static Training train(TableSource source, TrainOptions options) throws IOException {
        return options.search == null
                ? new OnePassTraining(source, options).train()
                : Search.train(source, options, options.search);
    }

    /**
     * The pipeline that {@link #train} would choose, before it has learned anything, calibrated on the sampled rows.
     * Shards can each fill a copy.
     */
    public static Pipeline recipe(TableSource source, TrainOptions options) throws IOException {
        if (options.search != null) {
            throw new IllegalArgumentException("a search may choose a multi-pass model, which has no recipe to fill");
        }
        return new OnePassTraining(source, options).recipe();
    }

    /** The task that {@link #train} would take. */
    public static Task taskOf(TableSource source, TrainOptions options) throws IOException {
        return options.task != null ? options.task : TrainingRows.sample(source, options).task;
    }
}
