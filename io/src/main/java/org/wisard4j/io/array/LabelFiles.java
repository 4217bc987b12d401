package org.wisard4j.io.array;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.source.Input;

/** Finds the labels of an array by the usual naming: train-labels for train-images, y_test for X_test. */
public final class LabelFiles {
    private static final String DATA_WORD = "(?<![A-Za-z])(?:[Xx]|[Ii]mages?|imgs?|data|features|inputs)(?![A-Za-z])";

    private LabelFiles() {}

    /** The names that the labels of {@code name} could have, likeliest first. */
    static List<String> candidates(String name) {
        List<String> names = new ArrayList<>();
        for (String word : List.of("labels", "y", "Y", "label", "Labels", "targets", "target")) {
            String candidate = name.replaceFirst(DATA_WORD, word);
            if (!candidate.equals(name)) {
                names.add(candidate.replaceFirst("idx[2-4]", "idx1"));
            }
        }
        return names;
    }

    /** The file that the user named, or else the one beside the array; null if there is none, or a column is named. */
    public static @Nullable Input of(Input array, boolean hasColumns) throws IOException {
        String label = array.options.label;
        if (label != null && hasColumns && label.matches("(column)?\\d+")) {
            return null;
        }
        boolean named = label != null && (!label.equals("label") || Files.exists(Path.of(label)));
        Path path = named ? Path.of(label) : beside(array);
        return path == null ? null : new Input(path, array.forLabels());
    }

    private static @Nullable Path beside(Input input) {
        Path labels = beside(Path.of(input.name));
        if (labels != null) {
            input.note("its labels are read from " + labels.getFileName() + " (`label`)");
        }
        return labels;
    }

    public static @Nullable Path beside(Path array) {
        for (String name : candidates(String.valueOf(array.getFileName()))) {
            String plain = name.replaceFirst("\\.gz$", "");
            for (String spelling : List.of(name, plain, plain + ".gz")) {
                if (Files.isRegularFile(array.resolveSibling(spelling))) {
                    return array.resolveSibling(spelling);
                }
            }
        }
        return null;
    }
}
