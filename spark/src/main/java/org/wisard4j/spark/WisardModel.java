package org.wisard4j.spark;

import java.util.Arrays;
import java.util.List;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.Model;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.wisard4j.pipeline.Pipeline;

/** A fitted model, which is broadcast to predict. {@link #toPipeline} gives it as an ordinary model. */
public abstract class WisardModel<M extends WisardModel<M>> extends Model<M>
        implements WisardParams, DefaultParamsWritable {
    private static final long serialVersionUID = 1L;

    private final String uid;
    private SharedModel shared = new SharedModel(new byte[0]);

    WisardModel(String uid) {
        this.uid = uid;
    }

    /** The columns that {@link #transform} adds. */
    abstract List<StructField> outputs();

    /** What computes those columns. It travels with each task, so it must not hold this model. */
    abstract Answers answers();

    public M setFeaturesCol(String name) {
        return with(featuresCol(), name);
    }

    public M setPredictionCol(String name) {
        return with(predictionCol(), name);
    }

    /** A copy for use without Spark. Its {@code save} writes an ordinary model file. */
    public Pipeline toPipeline() {
        return Pipeline.fromBytes(shared.bytes());
    }

    final SharedModel shared() {
        return shared;
    }

    final void setFile(byte[] bytes) {
        shared = new SharedModel(bytes);
    }

    @SuppressWarnings("unchecked")
    final <T> M with(Param<T> param, T value) {
        set(param, value);
        return (M) this;
    }

    @Override
    public Dataset<Row> transform(Dataset<?> data) {
        StructType schema = transformSchema(data.schema());
        RowReader reader = new RowReader(this, data.schema(), false, Fitting.zoneOf(data));
        Broadcast<SharedModel> model = shared.broadcast(data);
        Answers answers = answers();
        MapPartitionsFunction<Row, Row> answering =
                rows -> new AnsweredRows(rows, reader, model.value().pipeline(), answers);
        Dataset<Row> answered = data.toDF().mapPartitions(answering, Encoders.row(schema));
        if (data.isStreaming()) {
            // A second branch would renumber the state in a query's checkpoint.
            return answered.to(schema);
        }
        // mapPartitions makes new columns, which data.col(name) cannot find and which lack their metadata. A union has
        // those of its first branch, and Spark drops that branch because it is empty. A UDF would keep them too, but it
        // sees one row at a time, and each call would take time for every place of a sparse vector.
        Dataset<Row> noAnswers = data.sparkSession().createDataFrame(List.of(), DataTypes.createStructType(outputs()));
        return data.crossJoin(noAnswers).union(answered);
    }

    @Override
    public StructType transformSchema(StructType schema) {
        RowReader.check(this, schema, false);
        StructType result = schema;
        for (StructField output : outputs()) {
            if (Arrays.stream(result.fieldNames()).anyMatch(output.name()::equalsIgnoreCase)) {
                throw new IllegalArgumentException("there is already a column '" + output.name() + "'");
            }
            result = result.add(output);
        }
        return result;
    }

    @Override
    public M copy(ParamMap extra) {
        M copy = defaultCopy(extra);
        ((WisardModel<M>) copy).shared = shared;
        return copy.setParent(parent());
    }

    @Override
    public MLWriter write() {
        return Persistence.modelWriter(DefaultParamsWritable.super.write(), shared.bytes());
    }

    @Override
    public String uid() {
        return uid;
    }
}
