package org.wisard4j.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wisard4j.encode.Concatenation;
import org.wisard4j.encode.HashedCategory;
import org.wisard4j.export.ExportRefusal.Remedy;
import org.wisard4j.export.Samples.Sample;
import org.wisard4j.model.lookup.LookupNetwork;
import org.wisard4j.model.lookup.ReferenceEvaluator;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.pipeline.lookup.Networks;
import org.wisard4j.table.Selection;

class CExportTest {
    private static final String STRICT = "-Wall -Wextra -Wshadow -pedantic -Werror";
    private static final String ARM = "arm-none-eabi-gcc -std=c99 -Os -mthumb -ffreestanding -nostdlib " + STRICT;

    @TempDir
    Path folder;

    static List<String> models() {
        return Samples.names();
    }

    private static Exporter exporter(String name) {
        Sample sample = Samples.get(name);
        return new Exporter(sample.pipeline()).test(sample.test(), Integer.MAX_VALUE);
    }

    private Exporter.Result write(Exporter exporter) throws IOException {
        return exporter.writeC(folder.resolve("model.h"));
    }

    private String run(String command) throws IOException, InterruptedException {
        return Tools.run(folder, command).orFail();
    }

    private String compileAndRun(String source) throws IOException, InterruptedException {
        run("gcc -std=c99 -O2 " + STRICT + " " + source + " -o program");
        return run("./program");
    }

    @ParameterizedTest
    @MethodSource("models")
    void theDescriptionAnswersAsTheLibraryDoes(String name) throws IOException {
        Sample sample = Samples.get(name);
        Pipeline pipeline = sample.pipeline();
        LookupNetwork network = Networks.of(pipeline);
        double[] expected = name.equals("regression")
                ? pipeline.predict(sample.test())
                : pipeline.classify(sample.test()).stream()
                        .mapToDouble(pipeline.classifier().labels()::indexOf)
                        .toArray();
        assertThat(Arrays.stream(expected).distinct().count()).isGreaterThan(1);
        pipeline.encode(
                sample.test(),
                Selection.NONE,
                batch -> assertThat(Arrays.stream(Networks.rows(network, batch, expected.length))
                                .mapToDouble(new ReferenceEvaluator(network)::answer)
                                .toArray())
                        .isEqualTo(expected));
    }

    @ParameterizedTest
    @MethodSource("models")
    void compilesCleanlyAndAnswersAsTheLibraryDoes(String name) throws Exception {
        assertThat(write(exporter(name)).notes()).isEmpty();
        assertThat(compileAndRun("model_test.c")).endsWith("PASS\n");
        run("g++ -std=c++11 -fsyntax-only " + STRICT + " -x c++ model.h");
        run("clang -std=c99 " + STRICT
                + " -fsanitize=address,undefined -fno-sanitize-recover=all model_test.c -o safe");
        assertThat(run("./safe")).endsWith("PASS\n");
    }

    @Test
    void theTestProgramCatchesAWrongModel() throws Exception {
        write(exporter("boost"));
        write(new Exporter(Samples.get("luts").pipeline()));
        run("gcc model_test.c -o program");
        assertThat(Tools.run(folder, "./program")).satisfies(result -> {
            assertThat(result.output()).endsWith("FAIL\n");
            assertThat(result.status()).isEqualTo(1);
        });
    }

    @ParameterizedTest
    @CsvSource({
        "luts,INT16",
        "frozen-short,INT32",
        "regression,INT16",
        "bloom,FLOAT",
        "frozen-default,FLOAT",
        "sums,FLOAT"
    })
    void narrowInputsThatHoldTheValuesChangeNoAnswer(String name, InputType type) throws Exception {
        assertThat(write(exporter(name).input(type)).notes()).noneMatch(note -> note.contains("changes the answer"));
        assertThat(compileAndRun("model_test.c")).endsWith("PASS\n");
    }

    @Test
    void eachColumnIsScaledForItsDecimals() throws IOException {
        assertThat(write(exporter("luts").input(InputType.INT16)).notes())
                .singleElement()
                .asString()
                .endsWith("round them: 'length' by 10, 'noise' by 100");
    }

    @ParameterizedTest
    @ValueSource(strings = {"INT8", "UINT8"})
    void inputsThatLoseValuesAreReported(InputType type) throws Exception {
        assertThat(write(exporter("luts").input(type).scale(50)).notes())
                .anyMatch(note -> note.contains("cannot hold"))
                .anyMatch(note -> note.contains("changes the answer"));
        assertThat(compileAndRun("model_test.c")).endsWith("PASS\n");
    }

    @Test
    void labelsAndCategoriesStayText() throws Exception {
        write(exporter("boost"));
        List<String> asked = List.of(Samples.COLOURS.get(1), Samples.COLOURS.get(2), "", "blu", "blues");
        assertThat(printNames(asked)).isEqualTo(String.join("\n", Samples.LABELS) + "\n1 2 3 4 4 ");
    }

    @Test
    void aHashedCategoryGetsTheLibrarysCode() throws Exception {
        Sample sample = Samples.get("frozen-short");
        HashedCategory encoder = (HashedCategory)
                ((Concatenation) sample.pipeline().encoder()).parts().get(1).encoder();
        write(exporter("frozen-short"));
        List<String> asked = List.of("", "A", "a", "Sky_Blue .", "gr\u00fcn", "\u6771\u4eac", "x\ud83d\ude00", "..");
        assertThat(printNames(asked))
                .endsWith(asked.stream().map(text -> encoder.bitsOf(text) + " ").collect(Collectors.joining()));
    }

    /** The labels, line by line, and then the codes of these categories. */
    private String printNames(List<String> asked) throws IOException, InterruptedException {
        Files.writeString(
                folder.resolve("names.c"),
                "#include <stdio.h>\n#include \"model.h\"\nint main(void) {\n"
                        + IntStream.range(0, Samples.LABELS.size())
                                .mapToObj(i -> "puts(model_labels[" + i + "]);\n")
                                .collect(Collectors.joining())
                        + asked.stream()
                                .map(text -> "printf(\"%.0f \", model_category(1, " + Source.quote(text) + "));\n")
                                .collect(Collectors.joining())
                        + "}\n");
        return compileAndRun("names.c");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sums", "regression", "votes", "luts", "frozen-long", "frozen-default"})
    void runsOnACortexMWithNoLibrary(String name) throws Exception {
        write(exporter(name));
        try (InputStream board = getClass().getResourceAsStream("board.c")) {
            Files.copy(board, folder.resolve("board.c"));
        }
        run(ARM + " -mcpu=cortex-m3 -Wl,--section-start=.vectors=0,-Ttext=0x100,-e,0 board.c -lgcc -o board.elf");
        run("qemu-system-arm -M mps2-an385 -display none -serial none -monitor none -semihosting -kernel board.elf");
    }

    @ParameterizedTest
    @ValueSource(strings = {"luts", "frozen-short", "bloom"})
    void wholeInputsNeedNoFloatingPointAndLittleFlash(String name) throws Exception {
        write(exporter(name).input(InputType.INT32));
        Files.writeString(
                folder.resolve("use.c"),
                "#include \"model.h\"\nint use(const model_input *row) { return model_classify(row); }\n");
        run(ARM + " -mcpu=cortex-m0 -Wl,-e,use use.c -lgcc -o use.elf");
        assertThat(run("arm-none-eabi-nm use.elf")).contains("use").doesNotContainPattern("__aeabi_[df]");
        assertSizes("arm-none-eabi-size use.elf", Samples.get(name).pipeline().toBytes().length + 4000);
        run("avr-gcc -std=c99 -Os -mmcu=atmega328p " + STRICT + " -c use.c");
        assertSizes("avr-size use.o", 32_000);
    }

    @ParameterizedTest
    @MethodSource("models")
    void theTablesAreNoLargerThanInTheModelFile(String name) throws IOException {
        String tables = write(exporter(name)).summary().replaceFirst(".*\\(([\\d,]+) of them.*", "$1");
        assertThat(Integer.parseInt(tables.replace(",", "")))
                .isLessThan(Samples.get(name).pipeline().toBytes().length + 300);
    }

    /** All of it is in flash, and RAM holds no more than a linker's padding. */
    private void assertSizes(String command, int mostFlash) throws Exception {
        String[] sizes = run(command).lines().toList().get(1).strip().split("\\s+", -1);
        assertThat(Integer.parseInt(sizes[0])).isBetween(200, mostFlash);
        assertThat(Integer.parseInt(sizes[1]) + Integer.parseInt(sizes[2])).isLessThan(4);
    }

    @ParameterizedTest
    @CsvSource({"iris.h,iris", "my model-2.hpp,my_model_2", "3d.h,model_3d", "_.h,model", "a$b.c.h,a_b_c"})
    void theFileNamesTheIdentifiers(String file, String name) {
        assertThat(CHeader.nameOf(file)).isEqualTo(name);
    }

    @Test
    void aRefusalNamesTheRemedyAndWritesNothing() {
        Pipeline counting = Samples.train(Samples.table(1, 100, false), "encoder=quantile:4 tupleSize=4 rams=4");
        Pipeline circular = Samples.train(
                Samples.table(1, 100, false), "encoder=circular:4:0:9 memory=bloom:16 tupleSize=4 rams=4");
        assertRefused(new Exporter(counting), Remedy.FREEZE);
        assertRefused(new Exporter(circular), Remedy.RETRAIN);
        assertRefused(exporter("sums").input(InputType.INT16), Remedy.RETRAIN);
        assertThatThrownBy(() -> write(exporter("votes").input(InputType.INT16)))
                .hasMessageContaining("pixels are always uint8");
        assertThatThrownBy(() -> write(exporter("boost").scale(10))).hasMessageContaining("is for whole inputs");
        assertThat(folder).isEmptyDirectory();
    }

    private void assertRefused(Exporter exporter, Remedy remedy) {
        assertThatThrownBy(() -> write(exporter))
                .isInstanceOfSatisfying(
                        ExportRefusal.class,
                        refusal -> assertThat(refusal.remedy()).isEqualTo(remedy));
    }
}
