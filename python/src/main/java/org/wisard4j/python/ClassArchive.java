package org.wisard4j.python;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Turns the list of classes that a Python process has loaded into an archive, in a process that nobody waits for. */
public final class ClassArchive {
    /** Each takes about 13 MB, and a new Java or a new release needs a new one. */
    private static final int FILES_TO_KEEP = 6;

    private ClassArchive() {}

    /** {@code stem} starts the archive's path, and {@code options} are those that it will be used with. */
    public static void makeLater(String listing, String stem, String[] options) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(ClassArchive.class.getName(), listing, stem));
        arguments.addAll(List.of(options));
        java(arguments);
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path listing = Path.of(arguments[0]);
        Path scratch = Path.of(arguments[1] + "." + ProcessHandle.current().pid());
        List<String> dump = new ArrayList<>(List.of(arguments).subList(2, arguments.length));
        dump.addAll(List.of("-Xshare:dump", "-XX:SharedClassListFile=" + listing, "-XX:SharedArchiveFile=" + scratch));
        try {
            if (java(dump).waitFor() == 0) {
                // Java trusts an archive whose header is sound, so the name holds the size to check it by.
                sync(scratch);
                Path archive = Path.of(arguments[1] + "-" + Files.size(scratch) + ".jsa");
                Files.move(scratch, archive, StandardCopyOption.ATOMIC_MOVE);
                Files.deleteIfExists(listing);
            }
        } finally {
            Files.deleteIfExists(scratch);
            dropOldFiles(listing.toFile().getParentFile());
        }
    }

    private static void sync(Path file) throws IOException {
        file.toFile().setWritable(true);
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
    }

    private static void dropOldFiles(File folder) {
        Arrays.stream(Objects.requireNonNull(folder.listFiles()))
                .sorted(Comparator.comparing(File::lastModified).reversed())
                .skip(FILES_TO_KEEP)
                .forEach(File::delete);
    }

    private static Process java(List<String> arguments) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of(java, "-cp", System.getProperty("java.class.path")));
        command.addAll(arguments);
        return new ProcessBuilder(command)
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
    }
}
