package org.wisard4j.io.wisardpkg;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.model.Model;
import org.wisard4j.testing.Shared;

/** A folder with a model that wisardpkg saved, its training rows, and its answers for test rows. */
record Case(Path folder) {
    static List<Case> all() throws IOException {
        try (Stream<Path> entries = Files.list(Shared.path("conformance"))) {
            return entries.filter(Files::isDirectory).sorted().map(Case::new).toList();
        }
    }

    Model model() throws IOException {
        return Wisardpkg.read(folder.resolve("model.json"));
    }

    List<String[]> lines(String file) throws IOException {
        return Files.readAllLines(folder.resolve(file)).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList();
    }

    BitMatrix rows(String file, Model model) throws IOException {
        List<String[]> lines = lines(file);
        byte[][] rows = new byte[lines.size()][model.width()];
        for (int row = 0; row < rows.length; row++) {
            for (int position = 0; position < model.width(); position++) {
                rows[row][position] = Byte.parseByte(lines.get(row)[position]);
            }
        }
        return BitMatrix.of(rows, model.base());
    }

    List<String> labels() throws IOException {
        return lines("train.csv").stream().map(line -> line[line.length - 1]).toList();
    }

    @Override
    public String toString() {
        return folder.getFileName().toString();
    }
}
