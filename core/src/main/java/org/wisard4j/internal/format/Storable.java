package org.wisard4j.internal.format;

import java.io.IOException;
import java.nio.file.Path;

/** Something that can be written to a model file, alone or as a part of a pipeline. */
public interface Storable {
    /** The name that tells a reader what follows, such as {@code wisard}. */
    String kind();

    /** Writes the content, whose bytes depend on nothing but the content. */
    void write(ModelOutput out);

    /** Saves to a file of its own. A failure leaves an existing file as it was. */
    default void save(Path file) throws IOException {
        ModelFile.save(this, file);
    }
}
