package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wisard4j.cli.print.Progress;
import org.wisard4j.cli.print.Terminal;

class BestTest {
    @TempDir
    Path folder;

    private Path data;
    private Path model;

    @BeforeEach
    void writeRows() throws IOException {
        Random random = new Random(1);
        StringBuilder rows = new StringBuilder("kind,colour,a,b\n");
        for (int row = 0; row < 150; row++) {
            int a = random.nextInt(1000);
            int gap = random.nextInt(-20, 20);
            rows.append(
                    String.join(",", gap < 0 ? "under" : "over", row % 3 == 0 ? "red" : "", "" + a, "" + (a + gap)));
            rows.append('\n');
        }
        data = Files.writeString(folder.resolve("rows.csv"), rows);
        model = folder.resolve("best.wisard");
    }

    private Object[] train(Path output, String options) {
        List<Object> args = new ArrayList<>(List.of("train", data, "--label", "kind", "-o", output));
        args.addAll(List.of(options.split(" ")));
        return args.toArray();
    }

    @Test
    void thePrintedOptionsRebuildTheModel() throws IOException {
        String out = Cli.ok(train(model, "--best --method boost --trials 2 --metric macro-f1 --seed 5 --max-size 20KB"))
                .out();
        assertThat(out).contains("estimated  macro-f1");
        assertThat(Files.size(model)).isLessThanOrEqualTo(20_000);
        String options = out.lines()
                .filter(line -> line.startsWith("settings"))
                .findFirst()
                .orElseThrow();
        Path again = folder.resolve("again.wisard");
        Cli.ok(train(again, options.substring("settings".length()).strip()));
        assertThat(again).hasSameBinaryContentAs(model);

        assertThat(Cli.ok("evaluate", model, data, "--json").number("accuracy")).isGreaterThan(0.9);
        assertThat(Cli.ok("inspect", model).out()).contains("multi-pass");
        assertThat(Cli.fails(1, "update", model, data)).contains("one-pass");
        assertThat(Cli.fails(1, "untrain", model, data)).contains("one-pass");
        assertThat(Cli.fails(1, "merge", model, again, "-o", folder.resolve("both.wisard")))
                .contains("one-pass");
        assertThat(again).hasSameBinaryContentAs(model);
    }

    @Test
    void theProgressBarIsDrawn() {
        StringWriter err = new StringWriter();
        Terminal terminal = new Terminal(OutputStream.nullOutputStream(), new PrintWriter(err));
        Progress.erase(Progress.bar("searching", terminal).stepTo(40), terminal);
        assertThat(err.toString()).contains("searching", "40%");
    }

    @Test
    void wrongOptionsAreNamed() {
        assertThat(Cli.fails(2, train(model, "--time 5s"))).contains("--best");
        assertThat(Cli.fails(2, train(model, "--best --time soon"))).contains("--time", "soon");
        assertThat(Cli.fails(2, train(model, "--best --metric auc"))).contains("macro-f1");
        assertThat(Cli.fails(2, train(model, "--best --metric rmse"))).contains("classify");
        assertThat(Cli.fails(2, train(model, "--method votes"))).contains("images");
        assertThat(Cli.fails(2, train(model, "--method boost --decide share"))).contains("one-pass");
        assertThat(Cli.fails(1, train(model, "--max-size 40"))).contains("--max-size");
        assertThat(model).doesNotExist();
    }
}
