package org.wisard4j.spark;

import java.io.Serializable;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.jspecify.annotations.Nullable;
import org.wisard4j.pipeline.Pipeline;

/** A model file's bytes, which each JVM loads once for all of its tasks to read. */
final class SharedModel implements Serializable {
    private static final long serialVersionUID = 1L;

    private final byte[] bytes;
    private transient @Nullable Pipeline pipeline;

    SharedModel(byte[] bytes) {
        this.bytes = bytes;
    }

    byte[] bytes() {
        return bytes;
    }

    synchronized Pipeline pipeline() {
        if (pipeline == null) {
            pipeline = Pipeline.fromBytes(bytes);
            // Spark already runs a task on each core.
            pipeline.threads(1);
        }
        return pipeline;
    }

    Broadcast<SharedModel> broadcast(Dataset<?> data) {
        return JavaSparkContext.fromSparkContext(data.sparkSession().sparkContext())
                .broadcast(this);
    }
}
