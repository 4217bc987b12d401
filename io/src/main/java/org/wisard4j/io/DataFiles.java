package org.wisard4j.io;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.io.array.ArrayHeader;
import org.wisard4j.io.array.ArraySource;
import org.wisard4j.io.array.LabelFiles;
import org.wisard4j.io.array.LabelList;
import org.wisard4j.io.array.LabelledSource;
import org.wisard4j.io.array.NpzArrays;
import org.wisard4j.io.grid.GridSource;
import org.wisard4j.io.image.ImageFolder;
import org.wisard4j.io.image.PixelRowsSource;
import org.wisard4j.io.parquet.ParquetTable;
import org.wisard4j.io.parquet.PartFiles;
import org.wisard4j.io.series.LongFormatSource;
import org.wisard4j.io.series.Recordings;
import org.wisard4j.io.series.SegmentSource;
import org.wisard4j.io.series.TsSource;
import org.wisard4j.io.sound.SoundFolder;
import org.wisard4j.io.source.Archive;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.FolderFiles;
import org.wisard4j.io.source.FormatGuess;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.sparse.LibsvmSource;
import org.wisard4j.io.text.ArffGrid;
import org.wisard4j.io.text.CsvSniffer;
import org.wisard4j.io.text.JsonGrid;
import org.wisard4j.io.workbook.SheetGrid;
import org.wisard4j.io.workbook.XlsWorkbook;
import org.wisard4j.io.workbook.XlsxWorkbook;
import org.wisard4j.io.wpkds.WpkdsSource;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Segments;
import org.wisard4j.table.Shape;
import org.wisard4j.table.TableSource;

/**
 * Opens a data file of any {@link Format}, gzipped or not, as a stream of typed columns. A source is for one thread
 * at a time.
 *
 * <pre>{@code
 * ReadOptions options = ReadOptions.builder().label("species").notes(System.err::println).build();
 * try (TableSource penguins = DataFiles.open(Path.of("penguins.csv"), options)) {
 *     penguins.read(Selection.all(penguins.schema()), batch -> System.out.println(batch.rows()));
 * }
 * }</pre>
 */
public final class DataFiles {
    private static final Pattern ARRAY_NAME = Pattern.compile("(?i)\\.npy|idx|ubyte");
    private static final String PARQUET_DECODER = "org.apache.parquet.column.ColumnReader";

    private DataFiles() {}

    /**
     * Opens a file with every option left to be guessed.
     *
     * @throws WisardException if its format is unknown, or its content or the options do not suit that
     * @throws IOException if it cannot be read
     */
    public static TableSource open(Path path) throws IOException {
        return open(path, ReadOptions.DEFAULTS);
    }

    /**
     * Opens a file for a trained pipeline, which settles its types, the size of images and the columns of series.
     *
     * @throws WisardException if its format is unknown, or its content or the options do not suit that
     * @throws IOException if it cannot be read
     */
    public static TableSource openFor(Pipeline pipeline, Path path) throws IOException {
        return open(path, ReadOptions.builder().expect(pipeline.layout()).build());
    }

    /**
     * Opens a file, a folder of images, of WAV files or of Parquet parts, or with the path "-", standard input. That and any other
     * pipe is copied to a temporary file, which closing the source deletes.
     *
     * @throws WisardException if its format is unknown, or its content or the options do not suit that
     * @throws IOException if it cannot be read
     */
    public static TableSource open(Path path, ReadOptions options) throws IOException {
        Input input = new Input(path, options.settings);
        TableSource source = null;
        try {
            FileSource found = segmented(source(input));
            Shape image = PixelRowsSource.shapeFor(found);
            source = image == null ? found : new PixelRowsSource(found, image);
            return source;
        } catch (CharacterCodingException e) {
            throw input.wrongEncoding();
        } finally {
            if (source == null) {
                input.close();
            }
        }
    }

    /**
     * Whether opening {@code path} may read an existing {@code file}: as itself, as standard input, as the labels beside
     * an array, or as an image, a WAV file or a Parquet part in a folder.
     *
     * @throws IOException if a path cannot be followed
     */
    public static boolean reads(Path path, Path file) throws IOException {
        if (Files.isDirectory(path)) {
            return (ImageFolder.isImage(file) || SoundFolder.isWav(file) || PartFiles.isPart(file))
                    && file.toRealPath().startsWith(path.toRealPath());
        }
        if (path.toString().equals("-")) {
            return isSame(Path.of("/dev/stdin"), file);
        }
        Path labels = ARRAY_NAME.matcher(String.valueOf(path.getFileName())).find() ? LabelFiles.beside(path) : null;
        return isSame(path, file) || (labels != null && isSame(labels, file));
    }

    private static boolean isSame(Path path, Path file) throws IOException {
        return Files.exists(path) && Files.isSameFile(path, file);
    }

    /**
     * The position of the label column: the one that the options name, else the model's, else the last.
     *
     * @throws WisardException if the source has no labels
     */
    public static int labelColumn(TableSource source) {
        int label = source.defaultLabel();
        if (label == Layout.NO_LABEL) {
            throw new WisardException(source.name() + ": it has no labels; name their column or file with `label`");
        }
        return label;
    }

    private static FileSource source(Input input) throws IOException {
        if (Files.isDirectory(input.path())) {
            Format format = input.options.format == Format.PARQUET ? Format.PARQUET : FormatGuess.of(input);
            return format == Format.PARQUET ? table(parquet(input)) : folder(input);
        }
        if (!FormatGuess.isZip(input.head(4))) {
            return plain(input);
        }
        try (Archive archive = new Archive(input)) {
            List<String> names = archive.names();
            if (XlsxWorkbook.isPackage(archive)) {
                return table(SheetGrid.source(input, new XlsxWorkbook(input, archive)));
            }
            if (NpzArrays.isNpz(archive)) {
                return array(input, NpzArrays.unpack(input, archive));
            }
            if (names.size() != 1) {
                throw input.error(
                        names.contains("content.xml")
                                ? "this is an OpenDocument file; save it as .xlsx or as CSV"
                                : "this zip file holds " + names.size()
                                        + " files; unpack it, and name the one to read");
            }
            input.replaceWith(archive.extract(names.get(0)), input.options.encoding);
        }
        return plain(input);
    }

    private static FileSource plain(Input input) throws IOException {
        Format format = input.options.format != null ? input.options.format : FormatGuess.of(input);
        return switch (format) {
            case CSV -> table(new GridSource(input, CsvSniffer.of(input)));
            case ARFF -> table(ArffGrid.source(input));
            case JSONL -> table(JsonGrid.source(input));
            case PARQUET -> table(parquet(input));
            case XLS -> table(SheetGrid.source(input, new XlsWorkbook(input)));
            case LIBSVM -> new LibsvmSource(input);
            case TS -> new TsSource(input);
            case WPKDS -> new WpkdsSource(input);
            case IMAGES -> new ImageFolder(input, new FolderFiles(input));
            case WAV -> new SoundFolder(input, new FolderFiles(input));
            case IDX, NPY -> array(input, null);
            case XLSX, NPZ -> throw input.error("this is not an ." + format + " file");
        };
    }

    /** Apache's Parquet jars share packages, so they cannot be modules: they are optional, and on the class path. */
    private static FileSource parquet(Input input) throws IOException {
        try {
            DataFiles.class.getModule().addReads(Class.forName(PARQUET_DECODER).getModule());
        } catch (ClassNotFoundException e) {
            throw input.error("reading Parquet needs org.apache.parquet:parquet-column on the class path");
        }
        return ParquetTable.source(input);
    }

    /** Sound or images, whichever the folder has more of. */
    private static FileSource folder(Input input) throws IOException {
        FolderFiles files = new FolderFiles(input);
        int sounds = files.those(file -> SoundFolder.isWav(file) || SoundFolder.isUnread(file))
                .size();
        boolean sound = input.options.format == Format.WAV
                || (input.options.format != Format.IMAGES
                        && sounds
                                >= Math.max(1, files.those(ImageFolder::isImage).size()));
        return sound ? new SoundFolder(input, files) : new ImageFolder(input, files);
    }

    /** A model of pieces also takes series that are cut already. */
    private static FileSource segmented(FileSource source) throws IOException {
        Segments segments = source.input.options.segments;
        if (segments == null) {
            return source;
        }
        if (source instanceof SoundFolder sound) {
            return SegmentSource.ofSound(sound.lines(), segments);
        }
        if (!source.schema().hasImagesOrSeries()) {
            return SegmentSource.ofTable(source, segments);
        }
        if (source.input.options.expected == null) {
            throw source.input.error("only sound and tables with a line for each step can be cut; leave out `segment`");
        }
        return source;
    }

    private static FileSource table(FileSource table) throws IOException {
        if (table.input.options.segments != null) {
            return table;
        }
        if (table instanceof GridSource grid && grid.labelsComeInRuns()) {
            Recordings.suggestPieces(table);
        }
        String id = LongFormatSource.idColumn(table.input);
        return id == null ? table : new LongFormatSource(table, id);
    }

    private static FileSource array(Input input, @Nullable Input packedLabels) throws IOException {
        ArraySource array = new ArraySource(input);
        Input labels = packedLabels != null
                ? packedLabels
                : LabelFiles.of(input, array.schema().size() > 1);
        if (labels == null) {
            return array;
        }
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
