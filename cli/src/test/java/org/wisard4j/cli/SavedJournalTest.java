package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wisard4j.pipeline.LivePipeline;
import org.wisard4j.pipeline.Pipeline;

/** The files of a server of release 0.1.0 that was killed after it learned two plums and a fig, and unlearned the fig. */
class SavedJournalTest {
    @Test
    void aJournalOfFormat1IsReplayedAndFolded(@TempDir Path folder) throws IOException {
        for (String name : List.of("format1.wisard", "format1.wisard-journal")) {
            try (InputStream in = getClass().getResourceAsStream("/journal/" + name)) {
                Files.copy(in, folder.resolve(name));
            }
        }
        Path model = folder.resolve("format1.wisard");
        Map<String, Integer> classes = Map.of("apple", 2, "melon", 2, "plum", 2);
        assertThat(Pipeline.load(model).describe()).containsEntry("classes", classes);
        LivePipeline.open(model, 1).close();
        assertThat(folder).isDirectoryNotContaining("glob:**-journal*");
        assertThat(Pipeline.load(model).describe()).containsEntry("classes", classes);
    }
}
