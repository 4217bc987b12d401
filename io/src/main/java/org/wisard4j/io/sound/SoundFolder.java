package org.wisard4j.io.sound;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.sound.SoundFile.Form;
import org.wisard4j.io.source.Batches;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.FolderFiles;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.source.Limits;
import org.wisard4j.io.source.ModelNames;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Notation;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.SeriesColumn;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

/**
 * WAV files in the order of their paths, as the columns file, sound and, from their folder's name, label. All are read
 * at one rate, which a model remembers as the unit of its sound.
 */
public final class SoundFolder extends FileSource {
    /** What to do about sound in another format. */
    public static final String CONVERT = "only WAV sound is read; convert MP3, FLAC, Ogg and the like to WAV";

    private static final String SOUND = "sound";
    private static final Set<String> EXTENSIONS = Set.of("wav", "wave");
    private static final Set<String> UNREAD_EXTENSIONS =
            Set.of("mp3", "flac", "ogg", "oga", "opus", "m4a", "aac", "wma", "aif", "aiff");

    /** Their headers decide the rate and the channels. */
    private static final int FILES_TO_INSPECT = 64;

    final FolderFiles folder;
    final List<Path> files;
    final Form form;
    final boolean labelled;
    private final Schema schema;

    public SoundFolder(Input input, FolderFiles folder) throws IOException {
        super(input);
        this.folder = folder;
        this.files = folder.choose(SoundFolder::isWav, "recordings", SoundFolder::isUnread, CONVERT);
        this.form = input.options.expected != null ? modelsForm() : usualForm();
        this.labelled = folder.areLabelled(files);
        List<Field> fields = List.of(
                new Field("file", ColumnType.ID),
                new Field(ModelNames.series(input, SOUND), ColumnType.SERIES, new Shape(0, 0, form.channels())),
                new Field(ModelNames.label(input, "label"), ColumnType.CATEGORY));
        Notation rate = new Notation(List.of(), null, null, Map.of(SOUND, form.rate() + " Hz"));
        schema = retyped(new Schema(fields.subList(0, labelled ? 3 : 2), true, rate));
    }

    /** Whether a file's name is that of a WAV file. */
    public static boolean isWav(Path file) {
        return EXTENSIONS.contains(FolderFiles.extension(file));
    }

    /** Whether a file's name is that of sound in another format. */
    public static boolean isUnread(Path file) {
        return UNREAD_EXTENSIONS.contains(FolderFiles.extension(file));
    }

    private Form modelsForm() {
        Field series = ModelNames.first(input.options, ColumnType.SERIES);
        String unit = input.options.notation.units().getOrDefault(SOUND, "");
        if (series == null
                || !unit.matches("[1-9]\\d{0,6} Hz")
                || series.shape().channels() > SoundFile.MOST_CHANNELS) {
            throw input.error("it holds sound, but the model was not trained on WAV files");
        }
        return new Form(
                Integer.parseInt(unit.substring(0, unit.indexOf(' '))),
                series.shape().channels());
    }

    /**
     * The lowest rate, since a model would tell files apart by the tones that only some can hold. Likewise one channel,
     * unless all have the same.
     */
    private Form usualForm() throws IOException {
        int count = Math.min(files.size(), FILES_TO_INSPECT);
        List<Form> forms = new ArrayList<>();
        for (int turn = 0; turn < count; turn++) {
            Path file = files.get((int) ((long) turn * files.size() / count));
            forms.add(SoundFile.formOf(folder.path(file), folder.place(file)));
        }
        forms.sort(Comparator.comparingInt(Form::rate));
        boolean alike = forms.stream().map(Form::channels).distinct().count() == 1;
        Form usual = new Form(forms.get(0).rate(), alike ? forms.get(0).channels() : 1);
        input.note("sound is read at " + usual.rate() + " Hz, in "
                + (usual.channels() == 1 ? "one channel" : usual.channels() + " channels"));
        return usual;
    }

    /** The same files as a table with a line for each step, to be cut into pieces. */
    public FileSource lines() {
        return new SoundLines(this);
    }

    SoundFile open(Path file) throws IOException {
        return new SoundFile(folder.path(file), folder.place(file), form);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public int defaultLabel() {
        return folder.labelColumn(this, labelled);
    }

    @Override
    public Batches open(Selection selection) {
        return open(selection, () -> true);
    }

    @Override
    public Batches open(Selection selection, BooleanSupplier wanted) {
        boolean withSound = IntStream.range(0, selection.schema().size()).anyMatch(i -> selection.position(i) == 1);
        return new Batches() {
            private int done;

            @Override
            public @Nullable Table next() throws IOException {
                List<Path> batch = new ArrayList<>();
                List<double[][]> sounds = new ArrayList<>();
                for (long bytes = 0; done < files.size() && bytes < Limits.BATCH_BYTES; done++) {
                    if (wanted.getAsBoolean()) {
                        double[][] sound = withSound ? whole(files.get(done)) : new double[1][0];
                        batch.add(files.get(done));
                        sounds.add(sound);
                        bytes += (long) Double.BYTES * sound.length * sound[0].length;
                    }
                }
                input.progress(done / (double) files.size());
                return batch.isEmpty() ? null : select(table(batch, sounds), selection);
            }
        };
    }

    private double[][] whole(Path file) throws IOException {
        try (SoundFile sound = open(file)) {
            return sound.whole();
        }
    }

    private Table table(List<Path> batch, List<double[][]> sounds) {
        List<Column> columns = List.of(
                TextColumn.of(batch.stream().map(folder::name).toList()),
                new SeriesColumn(sounds),
                TextColumn.of(batch.stream().map(folder::label).toList()));
        return new Table(schema, columns.subList(0, schema.size()), row -> folder.place(batch.get(row)));
    }
}
