package org.wisard4j.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.StructType;
import org.wisard4j.pipeline.Pipeline;

/**
 * What {@link WisardClassifier} and {@link WisardRegressor} share: settings are chosen on a sample, partitions are
 * trained apart, and their models are merged in a tree.
 */
public abstract class WisardEstimator<E extends WisardEstimator<E, M>, M extends WisardModel<M>> extends Estimator<M>
        implements WisardParams, DefaultParamsWritable {
    private static final long serialVersionUID = 1L;

    private final String uid;

    WisardEstimator(String uid) {
        this.uid = uid;
    }

    /** A model with these parameters and no cells yet, for data of this schema. */
    abstract M newModel(StructType schema);

    public E setFeaturesCol(String name) {
        return with(featuresCol(), name);
    }

    /** Learns from raw columns, which need no assembling, indexing or filling in. */
    public E setInputCols(String... names) {
        return with(inputCols(), names.clone());
    }

    public E setLabelCol(String name) {
        return with(labelCol(), name);
    }

    public E setPredictionCol(String name) {
        return with(predictionCol(), name);
    }

    public E setEncoder(String spec) {
        return with(encoder(), spec);
    }

    public E setTupleSize(int size) {
        return with(tupleSize(), size);
    }

    public E setRams(int count) {
        return with(rams(), count);
    }

    public E setSeed(long value) {
        return with(seed(), value);
    }

    /** Reuses the recipe of a model file on the driver, so that the result can merge with that model. */
    public E setLike(String modelFile) {
        return with(like(), modelFile);
    }

    @SuppressWarnings("unchecked")
    final <T> E with(Param<T> param, T value) {
        set(param, value);
        return (E) this;
    }

    @Override
    public M fit(Dataset<?> data) {
        transformSchema(data.schema());
        Settings settings = Settings.of(this);
        Fitting fitting = new Fitting(this, data);
        String like = Settings.given(this, like());
        byte[] recipe = like == null ? fitting.recipe(settings) : recipeOf(Path.of(like), settings);
        M model = newModel(data.schema());
        Fitting.Trained trained = fitting.train(recipe);
        model.setFile(trained.file);
        if (model instanceof WisardClassificationModel classifier) {
            classifier.with(classifier.labelSpellings(), trained.commonestLabelsFirst());
        }
        return model.setParent(this);
    }

    private static byte[] recipeOf(Path file, Settings settings) {
        try {
            Pipeline pipeline = Pipeline.load(file);
            if (settings.anyGiven() || pipeline.task() != settings.task()) {
                throw new IllegalArgumentException(
                        "like copies every setting, so set no other, and name a model whose task is "
                                + settings.task());
            }
            return pipeline.emptyCopy().toBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public StructType transformSchema(StructType schema) {
        // A bad setting is refused here, on the driver.
        Settings.of(this).toOptions();
        RowReader.check(this, schema, true);
        return newModel(schema).transformSchema(schema);
    }

    @Override
    public E copy(ParamMap extra) {
        return defaultCopy(extra);
    }

    @Override
    public String uid() {
        return uid;
    }
}
