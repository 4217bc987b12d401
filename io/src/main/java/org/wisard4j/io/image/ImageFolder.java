package org.wisard4j.io.image;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.source.Batches;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.source.Limits;
import org.wisard4j.io.source.ModelNames;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Layout;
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
    private static final Set<String> SPLITS = Set.of("train", "training", "test", "testing", "val", "valid");
    private static final int IMAGES_TO_INSPECT = 24;
    private static final int LARGEST_SIDE_KEPT = 128;
    private static final int SIDE_OF_SCALED = 64;

    private final boolean folder;
    /** Relative to the folder. */
    private final List<Path> files = new ArrayList<>();

    private final Shape shape;
    private final Schema schema;

    public ImageFolder(Input input) throws IOException {
        super(input);
        folder = Files.isDirectory(input.path());
        if (folder) {
            list();
        } else {
            files.add(input.unpackedFile());
        }
        boolean labelled = folder && files.stream().anyMatch(file -> file.getNameCount() > 1);
        shape = chooseShape();
        List<Field> fields = List.of(
                new Field("file", ColumnType.ID),
                new Field("image", ColumnType.IMAGE, shape),
                new Field(ModelNames.label(input, "label"), ColumnType.CATEGORY));
        schema = retyped(new Schema(fields.subList(0, labelled ? 3 : 2), true));
    }

    private void list() throws IOException {
        Path root = input.path();
        List<Path> others = new ArrayList<>();
        Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
                return !path.equals(root) && isClutter(path) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
                if (!isClutter(path)) {
                    (isImage(path) ? files : others).add(root.relativize(path));
                }
                return FileVisitResult.CONTINUE;
            }
        });
        files.sort(Comparator.comparing(ImageFolder::portable));
        others.sort(null);
        List<Path> unread = others.stream()
                .filter(file -> UNREAD_EXTENSIONS.contains(extension(file)))
                .toList();
        others.removeIf(file -> UNREAD_EXTENSIONS.contains(extension(file)));
        if (files.isEmpty() && !unread.isEmpty()) {
            throw input.error(CONVERT);
        }
        if (files.isEmpty()) {
            throw input.error("this is a folder with no PNG or JPEG images in it"
                    + (others.isEmpty() ? "" : "; name one file, such as " + root.resolve(others.get(0))));
        }
        if (files.stream().allMatch(file -> file.getNameCount() > 2 && SPLITS.contains(labelOf(file)))) {
            throw input.error("its folders are parts of a data set, not classes; name one, such as "
                    + root.resolve(files.get(files.size() - 1).getName(0)));
        }
        if (!unread.isEmpty()) {
            input.note("left out " + unread.size() + " pictures, such as " + unread.get(0) + ": " + CONVERT);
        }
        if (!others.isEmpty()) {
            input.note("left out " + others.size() + " files that are not images, such as " + others.get(0));
        }
    }

    public static boolean isImage(Path path) {
        return EXTENSIONS.contains(extension(path));
    }

    private static String extension(Path path) {
        String name = path.toString().toLowerCase(Locale.ROOT);
        return name.substring(name.lastIndexOf('.') + 1);
    }

    private static boolean isClutter(Path path) {
        String name = String.valueOf(path.getFileName());
        return name.startsWith(".") || name.equals("__MACOSX") || name.equals("Thumbs.db");
    }

    private static String portable(Path file) {
        return file.toString().replace(file.getFileSystem().getSeparator(), "/");
    }

    private static String labelOf(Path file) {
        return file.getNameCount() > 1 ? file.getName(0).toString() : "";
    }

    private String place(Path file) {
        return folder ? input.path().resolve(file).toString() : input.name;
    }

    private ImageFile decode(Path file) throws IOException {
        return ImageFile.read(folder ? input.path().resolve(file) : file, place(file));
    }

    private Shape chooseShape() throws IOException {
        Layout expected = input.options.expected;
        if (expected != null) {
            Field image = expected.inputs().field(0);
            if (image.type() != ColumnType.IMAGE
                    || (image.shape().channels() != 1 && image.shape().channels() != 3)) {
                throw input.error("it holds images, but the model was not trained on grey or colour images");
            }
            return image.shape();
        }
        return input.options.imageShape != null ? input.options.imageShape : usualShape();
    }

    /** The median size of a few images, made smaller if it is large; in colour if any of them is. */
    private Shape usualShape() throws IOException {
        int count = Math.min(files.size(), IMAGES_TO_INSPECT);
        int[] widths = new int[count];
        int[] heights = new int[count];
        boolean colour = false;
        for (int i = 0; i < count; i++) {
            ImageFile image = decode(files.get((int) ((long) i * files.size() / count)));
            widths[i] = image.width();
            heights[i] = image.height();
            colour |= image.hasColour();
        }
        int width = IntStream.of(widths).sorted().toArray()[count / 2];
        int height = IntStream.of(heights).sorted().toArray()[count / 2];
        int side = Math.max(width, height);
        double scale = side > LARGEST_SIDE_KEPT ? SIDE_OF_SCALED / (double) side : 1;
        Shape usual = new Shape(
                (int) Math.max(1, Math.round(height * scale)),
                (int) Math.max(1, Math.round(width * scale)),
                colour ? 3 : 1);
        input.note("images are read at " + usual.width() + "x" + usual.height() + ", in " + (colour ? "colour" : "grey")
                + " (--image-size)");
        return usual;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public int defaultLabel() {
        if (input.options.label != null) {
            return find(schema, input.options.label);
        }
        return schema.size() == 3 ? 2 : Layout.NO_LABEL;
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

    private Table table(List<Path> batch, boolean withPixels) {
        byte[] pixels = new byte[batch.size() * shape.size()];
        IntStream rows = IntStream.range(0, withPixels ? batch.size() : 0);
        (input.options.threads > 1 ? rows.parallel() : rows).forEach(row -> {
            try {
                decode(batch.get(row)).scaleInto(shape, pixels, row * shape.size());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        List<Column> columns = List.of(
                TextColumn.of(batch.stream()
                        .map(file -> folder ? portable(file) : input.name)
                        .toList()),
                new ImageColumn(shape, pixels),
                TextColumn.of(batch.stream().map(ImageFolder::labelOf).toList()));
        return new Table(schema, columns.subList(0, schema.size()), row -> place(batch.get(row)));
    }
}
