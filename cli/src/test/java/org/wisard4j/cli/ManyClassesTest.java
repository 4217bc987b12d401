package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManyClassesTest {
    @TempDir
    Path folder;

    private Cli train(int rows, int classes) throws IOException {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder("x,y,who\n");
        for (int row = 0; row < rows; row++) {
            text.append(random.nextFloat() + "," + random.nextFloat() + ",user" + row % classes + "\n");
        }
        Path data = Files.writeString(folder.resolve("rows.csv"), text);
        return Cli.ok("train", data, "--rams", 20, "-o", folder.resolve("model.wisard"));
    }

    @Test
    void aClassForEveryRowIsDoubtedAndJudgedOnFewRows() throws IOException {
        Cli result = train(10_000, 10_000);
        assertThat(result.err()).contains("the label may be wrong");
        assertThat(result.out()).contains("10,000 classes", "accuracy 0.0000", "on 500 rows");
    }

    @Test
    void manyClassesOfSeveralRowsAreNot() throws IOException {
        assertThat(train(600, 150).err()).doesNotContain("may be wrong");
    }
}
