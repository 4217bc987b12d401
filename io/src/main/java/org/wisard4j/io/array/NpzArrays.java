package org.wisard4j.io.array;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.source.Archive;
import org.wisard4j.io.source.Input;
import org.wisard4j.table.text.Values;

/** Picks the rows and their labels among the arrays of an .npz file, by their usual names. */
public final class NpzArrays {
    private static final String SUFFIX = ".npy";
    private static final List<String> LABEL_NAMES = List.of("y", "Y", "labels", "label", "target", "targets", "arr_1");

    private final Input input;
    private final List<String> names;

    private NpzArrays(Input input, Archive archive) {
        this.input = input;
        names = archive.names().stream()
                .filter(name -> name.endsWith(SUFFIX))
                .map(name -> name.substring(0, name.length() - SUFFIX.length()))
                .toList();
    }

    public static boolean isNpz(Archive archive) {
        return !archive.names().isEmpty() && archive.names().stream().allMatch(name -> name.endsWith(SUFFIX));
    }

    /** Makes the input read the array of rows, and returns the array of labels, if there is one. */
    public static @Nullable Input unpack(Input input, Archive archive) throws IOException {
        NpzArrays arrays = new NpzArrays(input, archive);
        String rows = arrays.rows();
        String labels = arrays.labels(rows);
        if (arrays.names.size() > 1) {
            input.note("read the array '" + rows + "'" + (labels == null ? "" : " with the labels '" + labels + "'")
                    + " (`array`, `label`)");
        }
        Path labelFile = labels == null ? null : archive.extract(labels + SUFFIX);
        input.replaceWith(archive.extract(rows + SUFFIX), null);
        return labelFile == null ? null : new Input(input.name + ", array " + labels, labelFile, input.forLabels());
    }

    private String rows() {
        String wanted = input.options.sheet;
        if (wanted != null) {
            return existing(wanted);
        }
        if (names.contains("indptr")) {
            throw input.error("it holds a SciPy sparse matrix; save it with sklearn's dump_svmlight_file instead");
        }
        List<String> candidates = new ArrayList<>(names);
        candidates.removeIf(
                name -> name.equals(input.options.label) || (names.size() > 1 && LABEL_NAMES.contains(name)));
        if (candidates.size() > 1) {
            candidates.removeIf(name -> LabelFiles.candidates(name).isEmpty());
        }
        if (candidates.size() > 1 && input.options.expected == null) {
            candidates.removeIf(name -> !name.contains("train"));
        }
        if (candidates.size() != 1) {
            throw input.error("name the array of rows with `array`; the arrays are " + String.join(", ", names));
        }
        return candidates.get(0);
    }

    private @Nullable String labels(String rows) {
        String wanted = input.options.label;
        if (wanted != null) {
            boolean elsewhere = !names.contains(wanted) && (wanted.matches("\\d+") || Files.exists(Path.of(wanted)));
            return elsewhere ? null : existing(wanted);
        }
        List<String> candidates = new ArrayList<>(LabelFiles.candidates(rows));
        candidates.addAll(LABEL_NAMES);
        candidates.removeIf(name -> name.equals(rows) || !names.contains(name));
        return candidates.isEmpty() ? null : candidates.get(0);
    }

    private String existing(String name) {
        if (!names.contains(name)) {
            throw input.error(
                    "there is no array " + Values.quote(name) + "; the arrays are " + String.join(", ", names));
        }
        return name;
    }
}
