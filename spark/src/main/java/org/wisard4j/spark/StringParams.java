package org.wisard4j.spark;

import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.apache.spark.ml.util.Identifiable;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** Makes string parameters on any Spark. In 4.0.0, their constructor takes a class tag too. */
final class StringParams {
    private StringParams() {}

    @SuppressWarnings("unchecked")
    static Param<String> of(Params parent, String name, String doc) {
        try {
            return new Param<>(parent, name, doc);
        } catch (NoSuchMethodError missing) {
            try {
                return Param.class
                        .getConstructor(Identifiable.class, String.class, String.class, ClassTag.class)
                        .newInstance(parent, name, doc, ClassTag$.MODULE$.apply(String.class));
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("wisard4j does not support this version of Spark", e);
            }
        }
    }
}
