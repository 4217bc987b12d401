package org.wisard4j;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.wisard4j.testing.DocExamples;

/** Imports point one way, as docs/architecture.md lists the packages. */
class ArchitectureTest {
    private static final List<String> LOWEST_FIRST = List.of(
            "internal",
            "bits",
            "mapping",
            "memory",
            "model",
            "classify",
            "regress",
            "stream",
            "table",
            "encode",
            "multipass",
            "pipeline",
            "evaluate",
            "explain",
            "picture",
            "train",
            "predict");

    private final JavaClasses classes = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.wisard4j");

    @Test
    void noPackageUsesOneAboveIt() {
        assertThat(classes.getPackage("org.wisard4j").getSubpackages().stream().map(JavaPackage::getRelativeName))
                .containsExactlyInAnyOrderElementsOf(LOWEST_FIRST);
        for (int layer = 0; layer < LOWEST_FIRST.size() - 1; layer++) {
            noClasses()
                    .that()
                    .resideInAPackage(tree(LOWEST_FIRST.get(layer)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(LOWEST_FIRST.stream()
                            .skip(layer + 1L)
                            .map(ArchitectureTest::tree)
                            .toArray(String[]::new))
                    .check(classes);
        }
    }

    private static String tree(String name) {
        return "org.wisard4j." + name + "..";
    }

    @Test
    void theMapListsEveryLayerInOrder() throws IOException {
        String page = Files.readString(DocExamples.ROOT.resolve("docs/architecture.md"));
        assertThat(LOWEST_FIRST.stream().map(name -> page.indexOf("| `" + name + "` |", page.indexOf("| package |"))))
                .doesNotContain(-1)
                .isSorted();
    }

    /** The packages below a layer's own hold its machinery, which no program should come to rely on. */
    @Test
    void exactlyTheLayersAreExported() throws IOException {
        String descriptor = Files.readString(DocExamples.ROOT.resolve("core/src/main/java/module-info.java"));
        assertThat(Pattern.compile("exports org.wisard4j.([\\w.]+);")
                        .matcher(descriptor)
                        .results()
                        .map(found -> found.group(1)))
                .containsExactlyInAnyOrderElementsOf(LOWEST_FIRST.subList(1, LOWEST_FIRST.size()));
    }
}
