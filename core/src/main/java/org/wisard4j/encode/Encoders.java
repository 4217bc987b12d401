package org.wisard4j.encode;

import java.io.IOException;
import java.nio.file.Path;
import org.wisard4j.WisardException;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.table.Column;
import org.wisard4j.table.Table;

/** Reads any kind of saved encoder. */
public final class Encoders {
    private Encoders() {}

    /**
     * Reads an encoder that was saved alone.
     *
     * @throws IOException if the file cannot be read
     * @throws WisardException if it is damaged, or holds something else
     */
    public static Encoder load(Path file) throws IOException {
        return ModelFile.load(file, 1, Encoders::read);
    }

    /** For the library itself: reads its part of a model file. */
    public static Encoder read(ModelInput in) {
        String kind = in.readString();
        return kind.equals(Concatenation.KIND) ? Concatenation.read(in) : Encoder.readPart(kind, in);
    }

    /** A table's column, which must be held in this class. */
    static <C extends Column> C column(Table values, int position, Class<C> type) {
        if (!type.isInstance(values.column(position))) {
            throw new WisardException("the encoder cannot read the "
                    + values.schema().field(position).type() + " column '"
                    + values.schema().field(position).name() + "'");
        }
        return type.cast(values.column(position));
    }
}
