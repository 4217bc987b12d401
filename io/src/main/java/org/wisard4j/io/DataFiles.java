package org.wisard4j.io;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import org.wisard4j.WisardException;
import org.wisard4j.table.Layout;
import org.wisard4j.table.TableSource;

/**
 * Opens a data file of any {@link Format}, gzipped or not, as a stream of typed columns.
 *
 * <pre>{@code
 * ReadOptions options = ReadOptions.builder().label("species").notes(System.err::println).build();
 * try (TableSource penguins = DataFiles.open(Path.of("penguins.csv"), options)) {
 *     penguins.read(Selection.all(penguins.schema()), batch -> System.out.println(batch.rows()));
 * }
 * }</pre>
 */
public final class DataFiles {
    private DataFiles() {}

    /** Opens a file with every option left to be guessed. */
    public static TableSource open(Path path) throws IOException {
        return open(path, ReadOptions.DEFAULTS);
    }

    /**
     * Opens a file, a folder of images, or with the path "-", standard input. That and any other pipe is copied to a
     * temporary file, which closing the source deletes.
     */
    public static TableSource open(Path path, ReadOptions options) throws IOException {
        return source(new Input(path, options));
    }

    /** The position of the label column in a source that was opened with these options. */
    public static int labelColumn(TableSource source, ReadOptions options) {
        int label = options.label == null
                        || (source instanceof FileSource file && options.label.equals(file.input.options.label))
                ? source.defaultLabel()
                : source.schema().find(options.label);
        if (label == Layout.NO_LABEL) {
            throw new WisardException(source.name() + ": it has no labels; name their column or file with --label");
        }
        return label;
    }

    /** Takes over the input, and closes it on failure. */
    private static FileSource source(Input input) throws IOException {
        FileSource source = null;
        try {
            source = reader(input);
            return source;
        } catch (CharacterCodingException e) {
            throw input.wrongEncoding();
        } finally {
            if (source == null) {
                input.close();
            }
        }
    }

    private static FileSource reader(Input input) throws IOException {
        byte[] head = input.head(16);
        if (ArrayHeader.isIdx(head) || ArrayHeader.isNpy(head)) {
            return withLabels(new ArraySource(input));
        }
        return new GridSource(input, DialectGuess.of(input));
    }

    private static FileSource withLabels(ArraySource array) throws IOException {
        Path path = LabelFiles.of(array.input, array.schema().size() > 1);
        if (path == null) {
            return array;
        }
        Input labels = new Input(
                path, ReadOptions.builder().notes(array.input.options.notes).build());
        try {
            byte[] head = labels.head(16);
            boolean binary = ArrayHeader.isIdx(head) || ArrayHeader.isNpy(head);
            return new LabelledSource(array, binary ? new ArraySource(labels) : LabelList.of(labels, array.rows()));
        } catch (IOException | RuntimeException e) {
            labels.close();
            throw e;
        }
    }
}
