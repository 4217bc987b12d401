package org.wisard4j.train;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.wisard4j.WisardException;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.ClassWeights;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.TextColumn;
import org.wisard4j.train.data.TrainingRows;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;
import org.wisard4j.train.search.Families;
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

    /**
     * Trains with every setting chosen from the data, and the source's own label column.
     *
     * @throws WisardException if there is nothing to learn, or a row is bad
     * @throws IOException if the source cannot be read
     */
    public static Training train(TableSource source) throws IOException {
        return train(source, new TrainOptions());
    }

    /**
     * Trains with the given settings, and the rest chosen from the data.
     *
     * @throws IllegalArgumentException if the options do not go together, or do not suit the data
     * @throws WisardException if there is nothing to learn, or a row is bad
     * @throws IOException if the source cannot be read
     */
    public static Training train(TableSource source, TrainOptions options) throws IOException {
        Options given = options.given();
        checkWeightedClasses(source, given);
        return given.searches()
                ? Search.train(source, given)
                : Families.train(TrainingRows.sample(source, given), given);
    }

    /** Reads the labels of all rows, since a sample may lack the very class that needs a weight. */
    private static void checkWeightedClasses(TableSource source, Options options) throws IOException {
        ClassWeights weights = options.classWeights(ClassWeights.NONE);
        int label = weights.isNone()
                ? Layout.NO_LABEL
                : options.get(Option.LABEL, TableSource::defaultLabel).applyAsInt(source);
        if (label != Layout.NO_LABEL && !weights.equals(ClassWeights.BALANCED)) {
            Set<String> classes = new TreeSet<>();
            source.read(
                    Selection.of(source.schema(), label, ColumnType.CATEGORY),
                    batch -> classes.addAll(((TextColumn) batch.column(0)).values()));
            classes.remove("");
            weights.requireAmong(List.copyOf(classes));
        }
    }

    /**
     * The pipeline that {@link #train} would choose, calibrated, but with nothing learned. Shards can each fill a copy.
     *
     * @throws IllegalArgumentException if a search for the best model is asked for, or the options do not go together
     * @throws IOException if the source cannot be read
     */
    public static Pipeline recipe(TableSource source, TrainOptions options) throws IOException {
        Options given = options.given();
        if (given.searches()) {
            throw new IllegalArgumentException("a search may choose a multi-pass model, which has no recipe to fill");
        }
        return Families.recipe(TrainingRows.sample(source, given), given);
    }

    /**
     * The task that {@link #train} would take.
     *
     * @throws IOException if the source cannot be read
     */
    public static Task taskOf(TableSource source, TrainOptions options) throws IOException {
        Task task = options.given().task();
        return task != null ? task : TrainingRows.sample(source, options.given()).task;
    }
}
