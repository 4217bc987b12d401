package org.wisard4j.cli.print;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.wisard4j.internal.file.AtomicFile;
import org.wisard4j.internal.file.WriterLock;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.io.DataFiles;
import org.wisard4j.pipeline.Pipeline;

/** Guards the files that commands write. */
public final class Outputs {
    private Outputs() {}

    /** Refuses, before any work is done, an output that cannot be written or that is one of the inputs. */
    public static void check(@Nullable Path output, @Nullable Path... inputs) throws IOException {
        if (output == null) {
            return;
        }
        for (Path input : inputs) {
            if (input != null && Files.isRegularFile(output) && DataFiles.reads(input, output)) {
                throw new IllegalArgumentException("-o " + output + " would overwrite an input; name another file");
            }
        }
        AtomicFile.checkWritable(output);
    }

    /** Saves a new model, no more open than its {@code sources}. It may replace one that another command is changing. */
    public static void save(Pipeline pipeline, Path output, int threads, Path... sources) throws IOException {
        try (WriterLock unused = lockIfPresent(output)) {
            ModelFile.save(pipeline, output, threads, sources);
        }
    }

    /** A file that is not there has no other writer, and needs no lock file beside it. */
    public static @Nullable WriterLock lockIfPresent(Path model) throws IOException {
        return Files.isRegularFile(model) ? WriterLock.forChange(model) : null;
    }
}
