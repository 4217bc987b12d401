package org.wisard4j.spark;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.ml.util.DefaultParamsReadable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.SparkSession;

/** ML persistence: Spark's own metadata, and beside it an ordinary model file. */
final class Persistence {
    private static final String MODEL_FILE = "model.wisard";

    private Persistence() {}

    static <T> MLReader<T> paramsReader() {
        return new DefaultParamsReadable<T>() {}.read();
    }

    static MLWriter modelWriter(MLWriter params, byte[] model) {
        return new MLWriter() {
            @Override
            public void saveImpl(String folder) {
                Path file = new Path(folder, MODEL_FILE);
                try {
                    params.session(sparkSession()).save(folder);
                    try (OutputStream out = fileSystem(file, sparkSession()).create(file)) {
                        out.write(model);
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }

    static <M extends WisardModel<M>> MLReader<M> modelReader() {
        return new MLReader<>() {
            @Override
            public M load(String folder) {
                M model = Persistence.<M>paramsReader().session(sparkSession()).load(folder);
                Path file = new Path(folder, MODEL_FILE);
                try (InputStream in = fileSystem(file, sparkSession()).open(file)) {
                    model.setFile(in.readAllBytes());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                // A damaged file is refused here, not in a later task.
                model.shared().pipeline();
                return model;
            }
        };
    }

    private static FileSystem fileSystem(Path file, SparkSession session) throws IOException {
        return file.getFileSystem(session.sessionState().newHadoopConf());
    }
}
