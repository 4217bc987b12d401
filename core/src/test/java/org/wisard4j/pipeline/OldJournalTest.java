package org.wisard4j.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wisard4j.table.Table;

/** Release 0.1.0 wrote these files: apples and plums, then a journal that adds melons and untrains the plums. */
class OldJournalTest {
    @Test
    void aJournalOfFormat1IsReplayedAndContinued(@TempDir Path folder) throws IOException {
        for (String name : List.of("fruit.wisard", "fruit.wisard-journal")) {
            Files.copy(Path.of("src/test/resources/format1", name), folder.resolve(name));
        }
        Path model = folder.resolve("fruit.wisard");
        assertThat(Pipeline.load(model).describe()).containsEntry("classes", Map.of("apple", 2, "melon", 2));
        try (LivePipeline live = LivePipeline.open(model, 1)) {
            live.train(Table.builder()
                    .numbers("grams", 5)
                    .categories("skin", "red")
                    .categories("kind", "cherry")
                    .build());
        }
        assertThat(Pipeline.load(model).describe())
                .containsEntry("classes", Map.of("apple", 2, "cherry", 1, "melon", 2));
    }
}
