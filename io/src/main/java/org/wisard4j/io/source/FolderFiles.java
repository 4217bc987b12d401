package org.wisard4j.io.source;

import java.io.IOException;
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
import java.util.function.Predicate;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Schema;

/** Files that are each one row: those under a folder, labelled by the folder in it that they lie in, or a single one. */
public final class FolderFiles {
    private static final Set<String> SPLITS = Set.of("train", "training", "test", "testing", "val", "valid");

    private final Input input;
    private final boolean folder;

    /** Relative to the folder, in the order of their paths. */
    private final List<Path> files = new ArrayList<>();

    /** Lists every file but those that operating systems leave about. */
    public FolderFiles(Input input) throws IOException {
        this.input = input;
        this.folder = Files.isDirectory(input.path());
        if (folder) {
            list(input.path());
        } else {
            files.add(input.unpackedFile());
        }
    }

    private void list(Path root) throws IOException {
        Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
                return !path.equals(root) && isClutter(path) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
                if (!isClutter(path)) {
                    files.add(root.relativize(path));
                }
                return FileVisitResult.CONTINUE;
            }
        });
        files.sort(Comparator.comparing(FolderFiles::portable));
    }

    private static boolean isClutter(Path path) {
        String name = String.valueOf(path.getFileName());
        return name.startsWith(".") || name.equals("__MACOSX") || name.equals("Thumbs.db");
    }

    private static String portable(Path file) {
        return file.toString().replace(file.getFileSystem().getSeparator(), "/");
    }

    /** What follows the last dot, in lower case. */
    public static String extension(Path path) {
        String name = path.toString().toLowerCase(Locale.ROOT);
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /** The files that pass a test. */
    public List<Path> those(Predicate<Path> test) {
        return files.stream().filter(test).toList();
    }

    /**
     * The files to read, with a note on those left out. A single file is read whatever its name.
     *
     * @param what such files, in the plural
     * @param unread files of the same kind in a format that is not read
     * @param advice what to do about those
     */
    public List<Path> choose(Predicate<Path> readable, String what, Predicate<Path> unread, String advice) {
        if (!folder) {
            return files;
        }
        List<Path> chosen = those(readable);
        List<Path> toConvert = those(unread);
        List<Path> others = those(readable.or(unread).negate());
        if (chosen.isEmpty() && !toConvert.isEmpty()) {
            throw input.error(advice);
        }
        if (chosen.isEmpty()) {
            throw input.error("this is a folder with no PNG or JPEG images in it, and no WAV files"
                    + (others.isEmpty() ? "" : "; name one file, such as " + path(others.get(0))));
        }
        if (chosen.stream().allMatch(file -> file.getNameCount() > 2 && SPLITS.contains(label(file)))) {
            throw input.error("its folders are parts of a data set, not classes; name one, such as "
                    + path(chosen.get(chosen.size() - 1).getName(0)));
        }
        if (!toConvert.isEmpty()) {
            input.note("left out " + toConvert.size() + " " + what + ", such as " + toConvert.get(0) + ": " + advice);
        }
        if (!others.isEmpty()) {
            input.note("left out " + others.size() + " files that are not " + what + ", such as " + others.get(0));
        }
        return chosen;
    }

    /** Whether any of these files has a label. */
    public boolean areLabelled(List<Path> some) {
        return some.stream().anyMatch(file -> !label(file).isEmpty());
    }

    /** The column that the user names as the label, else the last one if the files have labels. */
    public int labelColumn(FileSource source, boolean labelled) {
        Schema schema = source.schema();
        if (input.options.label != null) {
            return source.find(schema, input.options.label);
        }
        return labelled ? schema.size() - 1 : Layout.NO_LABEL;
    }

    /** A file's label, or an empty string. */
    public String label(Path file) {
        return folder && file.getNameCount() > 1 ? file.getName(0).toString() : "";
    }

    /** Where to read a file. */
    public Path path(Path file) {
        return folder ? input.path().resolve(file) : file;
    }

    /** What to call a file in the output. */
    public String name(Path file) {
        return folder ? portable(file) : input.name;
    }

    /** What to call a file in a message. */
    public String place(Path file) {
        return folder ? path(file).toString() : input.name;
    }
}
