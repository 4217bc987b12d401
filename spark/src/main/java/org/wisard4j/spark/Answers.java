package org.wisard4j.spark;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Table;

/** Computes the values that a model adds to each row of a batch. */
@FunctionalInterface
interface Answers extends Serializable {
    List<List<Object>> of(Pipeline pipeline, Table rows) throws IOException;
}
