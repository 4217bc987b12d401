package org.wisard4j.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A model that this release saved, {@code ROWS-NAME.wisard}, beside generated rows and its answers for them. */
record SavedModel(Path file) {
    static final Path FOLDER = Path.of("src/test/resources/models");

    static List<SavedModel> all() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            return files.filter(file -> file.toString().endsWith(".wisard"))
                    .sorted()
                    .map(SavedModel::new)
                    .toList();
        }
    }

    Path rows() {
        String name = toString().substring(0, toString().indexOf('-'));
        return FOLDER.resolve(name + (name.equals("series") ? ".ts" : ".csv"));
    }

    /** What {@code predict --scores} printed. */
    String expected() throws IOException {
        return Files.readString(FOLDER.resolve(toString().replace(".wisard", ".expected")));
    }

    byte[] bytes() throws IOException {
        return Files.readAllBytes(file);
    }

    @Override
    public String toString() {
        return String.valueOf(file.getFileName());
    }
}
