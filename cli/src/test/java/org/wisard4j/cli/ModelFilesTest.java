package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Who may read and write what commands make of a model. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "it has no Unix modes")
class ModelFilesTest {
    private static final int STRANGER = 54_321;

    @TempDir
    Path folder;

    private Path model;
    private Path data;

    @BeforeEach
    void train() throws IOException {
        model = folder.resolve("m.wisard");
        data = Files.writeString(folder.resolve("rows.csv"), "x,kind\n1,a\n2,a\n8,b\n9,b\n");
        Cli.ok("train", data, "--encoder", "thermometer:8", "--tuple-size", 2, "--decide", "bleaching", "-o", model);
    }

    private static void chmod(Path file, String mode) throws IOException {
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
    }

    private static String mode(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }

    private void giveModelAway() throws IOException {
        assumeTrue(Files.getAttribute(model, "unix:uid").equals(0), "only root may give a file away");
        Files.setAttribute(model, "unix:uid", STRANGER);
        Files.setAttribute(model, "unix:gid", STRANGER);
        chmod(model, "rw-r-----");
    }

    @Test
    void whatIsMadeOfAPrivateModelIsPrivate() throws IOException {
        Path open = Files.copy(model, folder.resolve("open.wisard"));
        chmod(open, "rw-r--r--");
        chmod(model, "rw-------");
        Cli.ok("merge", open, model, "-o", folder.resolve("merged"));
        Cli.ok("freeze", model, data, "-o", folder.resolve("frozen"));
        Cli.ok("export", model, "--format", "wisardpkg", "-o", folder.resolve("exported"));
        Cli.ok("import", folder.resolve("exported"), "-o", folder.resolve("imported"));
        Cli.ok("train", data, "--like", model, "-o", folder.resolve("alike"));
        Cli.ok("report", model, "-o", folder.resolve("report"));
        Cli.ok("images", model, "-o", folder);
        for (String made :
                List.of("merged", "frozen", "exported", "imported", "alike", "report", "mental-images.csv", "a.png")) {
            assertThat(mode(folder.resolve(made))).as(made).isEqualTo("rw-------");
        }
    }

    @Test
    void aRewriteAndItsLockKeepTheOwnerAndGroup() throws IOException {
        giveModelAway();
        Cli.ok("update", model, data);
        for (Path file : List.of(model, folder.resolve(".m.wisard.lock"))) {
            assertThat(Files.readAttributes(file, "unix:uid,gid").values()).containsOnly(STRANGER);
            assertThat(mode(file)).isEqualTo("rw-r-----");
        }
    }

    @Test
    void whatOneGroupMayReadIsNotOpenedToAnother() throws IOException {
        giveModelAway();
        Cli.ok("merge", model, model, "-o", folder.resolve("merged"));
        assertThat(mode(folder.resolve("merged"))).isEqualTo("rw-------");
    }

    @Test
    void theLockOfASharedModelIsShared() throws IOException {
        chmod(model, "rw-rw----");
        Cli.ok("update", model, data);
        assertThat(mode(folder.resolve(".m.wisard.lock"))).isEqualTo("rw-rw----");
    }

    @Test
    void aLeftoverLockThatCannotBeWrittenIsReplaced() throws IOException {
        Path lock = Files.createFile(folder.resolve(".m.wisard.lock"));
        chmod(lock, "r--r--r--");
        assumeTrue(!Files.isWritable(lock), "root may write any file");
        Cli.ok("update", model, data);
        assertThat(lock).isWritable();
    }
}
