package org.wisard4j;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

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
            "train");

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
}
