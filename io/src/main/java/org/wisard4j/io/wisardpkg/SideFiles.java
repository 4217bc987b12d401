package org.wisard4j.io.wisardpkg;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.wisard4j.table.text.Values;

/** Finds the {@code .wdpkg} files in which wisardpkg may keep a discriminator's RAM data. */
final class SideFiles {
    /** Takes a name as the path that it is. */
    static final SideFiles AS_NAMED = new SideFiles(Path::of, "");

    private final Function<String, Path> locate;
    private final String advice;

    private SideFiles(Function<String, Path> locate, String advice) {
        this.locate = locate;
        this.advice = advice;
    }

    /** Drops the folders from a name: they are another machine's, and a model must not reach other files. */
    static SideFiles beside(Path json) {
        return new SideFiles(
                name -> json.resolveSibling(
                        name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1)),
                "; put it beside the JSON file");
    }

    /** The text itself, or the content of the file that it names. */
    String content(Node data) {
        if (!data.text().endsWith(".wdpkg")) {
            return data.text();
        }
        Path file = locate.apply(data.text());
        if (!Files.isRegularFile(file)) {
            throw data.error(
                    "the side file " + Values.quote(String.valueOf(file.getFileName())) + " is missing" + advice);
        }
        try {
            return Files.readString(file, StandardCharsets.ISO_8859_1).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
