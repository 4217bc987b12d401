package org.wisard4j.train.search;

import java.io.IOException;
import org.wisard4j.model.OnlineClassifier;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Trainer;
import org.wisard4j.train.Training;
import org.wisard4j.train.cluster.Clustering;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.data.TrainingRows;
import org.wisard4j.train.regression.RegressionSearch;
import org.wisard4j.train.wisard.BloomTraining;
import org.wisard4j.train.wisard.ClassifierSearch;
import org.wisard4j.train.wisard.ClusSearch;
import org.wisard4j.train.wisard.WindowSearch;

/** Hands the sample to the search that suits the task and options, and teaches the chosen model every row. */
public final class OnePassTraining {
    private final TrainingRows rows;
    private final TrainOptions options;

    public OnePassTraining(TableSource source, TrainOptions options) throws IOException {
        this.rows = TrainingRows.sample(source, options);
        this.options = options;
    }

    public Training train() throws IOException {
        if (options.window != 0) {
            WindowSearch search = new WindowSearch(rows.all, rows.layout, options);
            Choice choice = search.choose(rows.examples, this::search);
            Pipeline pipeline = assemble(choice);
            return new Training(pipeline, pipeline.train(rows.all), choice.summary(), search.estimate(pipeline));
        }
        if (options.bloom) {
            BloomTraining.check(rows.task, options);
            Choice choice = BloomTraining.convert(search(rows.examples, options), rows.examples, options);
            return BloomTraining.train(assemble(choice), rows.all, rows.examples.allRows(), options);
        }
        if (rows.task == Task.CLUSTER) {
            Clustering clustering = new Clustering(rows.examples, options);
            return clustering.train(assemble(clustering.choice()), rows.all);
        }
        Choice choice = search(rows.examples, options);
        Pipeline pipeline = assemble(choice);
        long learned = pipeline.train(rows.all);
        return new Training(
                pipeline,
                learned,
                choice.summary(),
                rows.task == Task.REGRESS
                        ? RegressionSearch.estimate(pipeline, rows.examples, options)
                        : Estimates.of(pipeline, choice, rows.examples, options.threads));
    }

    /** See {@link Trainer#recipe}. */
    public Pipeline recipe() throws IOException {
        if (options.bloom || options.window != 0) {
            return train().pipeline().emptyCopy();
        }
        Choice choice = search(rows.examples, options);
        Pipeline recipe = assemble(choice);
        if (rows.task == Task.CLASSIFY && recipe.emptyCopy().model() instanceof OnlineClassifier model) {
            Pipeline trial = new Pipeline(recipe.layout(), recipe.encoder(), model);
            model.train(recipe.encoder().encode(rows.examples.inputs(), options.threads), rows.examples.labels());
            Estimates.of(trial, choice, rows.examples, options.threads);
            recipe.calibration(trial.calibration());
        }
        return recipe;
    }

    private Choice search(Examples examples, TrainOptions settings) {
        return switch (rows.task) {
            case CLASSIFY ->
                settings.grows() ? ClusSearch.choose(examples, settings) : ClassifierSearch.choose(examples, settings);
            case REGRESS -> RegressionSearch.choose(examples, settings);
            case CLUSTER -> new Clustering(examples, settings).choice();
        };
    }

    private Pipeline assemble(Choice choice) {
        Pipeline pipeline = new Pipeline(rows.layout, choice.encoder(), choice.model());
        pipeline.threads(options.threads);
        return pipeline;
    }
}
