package org.wisard4j.io.image;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.io.source.Batches;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.FolderFiles;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.source.Limits;
import org.wisard4j.io.source.ModelNames;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Notation;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

/** Image files in the order of their paths, as the columns file, image and, from their folder's name, label. */
public final class ImageFolder extends FileSource {
    private static final Set<String> EXTENSIONS = Set.of("png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff");
    private static final Set<String> UNREAD_EXTENSIONS = Set.of("heic", "heif", "avif", "webp");
    public static final String CONVERT = "HEIC, AVIF and WebP pictures are not read; convert them to JPEG or PNG";
    private static final int IMAGES_TO_INSPECT = 24;
    private static final int LARGEST_SIDE_KEPT = 128;
    private static final int SIDE_OF_SCALED = 64;

    private final FolderFiles folder;
    private final List<Path> files;

    private final Shape shape;
    private final Schema schema;
    /** Black and white for wide samples, or null if they are those of their kind. */
    private @Nullable SampleRange scale;

    public ImageFolder(Input input, FolderFiles folder) throws IOException {
        super(input);
        this.folder = folder;
        files = folder.choose(
                ImageFolder::isImage,
                "images",
                file -> UNREAD_EXTENSIONS.contains(FolderFiles.extension(file)),
                CONVERT);
        boolean labelled = folder.areLabelled(files);
        List<Inspected> sample = input.options.expected == null ? inspect() : List.of();
        shape = chooseShape(sample);
        scale = chooseScale(sample);
        List<Field> fields = List.of(
                new Field("file", ColumnType.ID),
                new Field("image", ColumnType.IMAGE, shape),
                new Field(ModelNames.label(input, "label"), ColumnType.CATEGORY));
        // A model remembers the scale as the unit of its images.
        Notation unit =
                new Notation(List.of(), null, null, scale == null ? Map.of() : Map.of("image", scale.toString()));
        schema = retyped(new Schema(fields.subList(0, labelled ? 3 : 2), true, unit));
    }

    public static boolean isImage(Path path) {
        return EXTENSIONS.contains(FolderFiles.extension(path));
    }

    private ImageFile decode(Path file) throws IOException {
        return ImageFile.read(folder.path(file), folder.place(file), scale);
    }

    /** What one image shows of the others. */
    private record Inspected(int width, int height, boolean colour, ImageFile.@Nullable Wide wide) {}

    private List<Inspected> inspect() throws IOException {
        int count = Math.min(files.size(), IMAGES_TO_INSPECT);
        List<Inspected> sample = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            ImageFile image = decode(files.get((int) ((long) i * files.size() / count)));
            sample.add(new Inspected(image.width(), image.height(), image.hasColour(), image.wide()));
        }
        return sample;
    }

    /** The model's scale; else, if the files' own scale does not fit their values, the range of all those values. */
    private @Nullable SampleRange chooseScale(List<Inspected> sample) throws IOException {
        if (input.options.expected != null) {
            return SampleRange.parse(input.options.notation.units().getOrDefault("image", ""));
        }
        List<ImageFile.Wide> wide = new ArrayList<>();
        sample.stream().map(Inspected::wide).filter(Objects::nonNull).forEach(wide::add);
        if (wide.size() < sample.size() || ImageFile.Wide.fitOwnScale(wide)) {
            return null;
        }
        SampleRange all = wide.get(0).values();
        for (Path file : files) {
            ImageFile.Wide one = decode(file).wide();
            all = one == null ? all : all.and(one.values());
        }
        if (!(all.least() < all.most())) {
            return null;
        }
        input.note("the images' values, from " + all + ", are read as 256 levels from black to white");
        return all;
    }

    private Shape chooseShape(List<Inspected> sample) {
        Layout expected = input.options.expected;
        if (expected != null) {
            Field image = expected.inputs().field(0);
            if (image.type() != ColumnType.IMAGE
                    || (image.shape().channels() != 1 && image.shape().channels() != 3)) {
                throw input.error("it holds images, but the model was not trained on grey or colour images");
            }
            return image.shape();
        }
        return input.options.imageShape != null ? input.options.imageShape : usualShape(sample);
    }

    /** The median size of a few images, made smaller if it is large; in colour if any of them is. */
    private Shape usualShape(List<Inspected> sample) {
        boolean colour = sample.stream().anyMatch(Inspected::colour);
        int width = sample.stream().mapToInt(Inspected::width).sorted().toArray()[sample.size() / 2];
        int height = sample.stream().mapToInt(Inspected::height).sorted().toArray()[sample.size() / 2];
        int side = Math.max(width, height);
        double factor = side > LARGEST_SIDE_KEPT ? SIDE_OF_SCALED / (double) side : 1;
        Shape usual = new Shape(
                (int) Math.max(1, Math.round(height * factor)),
                (int) Math.max(1, Math.round(width * factor)),
                colour ? 3 : 1);
        input.note("images are read at " + usual.width() + "x" + usual.height() + ", in " + (colour ? "colour" : "grey")
                + " (`imageSize`)");
        return usual;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public int defaultLabel() {
        return folder.labelColumn(this, schema.size() == 3);
    }

    @Override
    public Batches open(Selection selection) {
        boolean pixels = IntStream.range(0, selection.schema().size()).anyMatch(i -> selection.position(i) == 1);
        return new Batches() {
            private int done;

            @Override
            public @Nullable Table next() {
                List<Path> batch = files.subList(done, Math.min(files.size(), done + Limits.batchRows(shape.size())));
                done += batch.size();
                input.progress(done / (double) files.size());
                return batch.isEmpty() ? null : select(table(batch, pixels), selection);
            }
        };
    }

    private boolean isClipped(ImageFile image, Path file) {
        ImageFile.Wide wide = image.wide();
        if (wide != null && scale == null && !wide.ownScale().covers(wide.values())) {
            throw new WisardException(folder.place(file) + ": its values run from " + wide.values()
                    + ", but black to white is " + wide.ownScale() + " here; scale it to that, or save it with 8 bits");
        }
        return wide != null && scale != null && !scale.covers(wide.values());
    }

    private Table table(List<Path> batch, boolean withPixels) {
        byte[] pixels = new byte[batch.size() * shape.size()];
        boolean[] clipped = {false};
        IntStream rows = IntStream.range(0, withPixels ? batch.size() : 0);
        (input.options.threads > 1 ? rows.parallel() : rows).forEach(row -> {
            try {
                ImageFile image = decode(batch.get(row));
                if (isClipped(image, batch.get(row))) {
                    clipped[0] = true;
                }
                image.scaleInto(shape, pixels, row * shape.size());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        if (clipped[0]) {
            input.note("values outside the model's range of " + scale + " are read as black or white");
        }
        List<Column> columns = List.of(
                TextColumn.of(batch.stream().map(folder::name).toList()),
                new ImageColumn(shape, pixels),
                TextColumn.of(batch.stream().map(folder::label).toList()));
        return new Table(schema, columns.subList(0, schema.size()), row -> folder.place(batch.get(row)));
    }
}
