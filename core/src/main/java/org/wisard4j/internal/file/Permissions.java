package org.wisard4j.internal.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.attribute.PosixFilePermission.OWNER_READ;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.Set;

/** Keeps a file from being open to more people than those it comes from. Without Unix modes, it does nothing. */
public final class Permissions {
    private static final int ALL = 0b111_111_111;
    private static final int GROUP = 0b000_111_000;
    private static final int GROUP_READ = 0b000_100_000;

    private Permissions() {}

    /** What to create a file with, so that it is never more open than its sources. A missing one counts as private. */
    static FileAttribute<?>[] atMost(Path... sources) throws IOException {
        if (sources.length == 0 || !isUnix(sources[0])) {
            return new FileAttribute<?>[0];
        }
        Set<PosixFilePermission> allowed = PosixFilePermissions.fromString("rw-rw-rw-");
        for (Path source : sources) {
            allowed.retainAll(Files.exists(source) ? Files.getPosixFilePermissions(source) : Set.of());
        }
        allowed.addAll(EnumSet.of(OWNER_READ, OWNER_WRITE));
        return new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(allowed)};
    }

    /** Keeps what the sources grant their groups from passing to another group. */
    static void limitGroup(Path file, Path... sources) throws IOException {
        for (Path source : sources) {
            if (isUnix(source) && Files.exists(source) && get(source, "gid") != get(file, "gid")) {
                set(file, "mode", get(file, "mode") & forAnotherGroup(get(source, "mode")));
            }
        }
    }

    /**
     * Gives a file the owner, group and mode of another, as far as this user may.
     *
     * @return false if the other's group can read that file and not this one
     */
    public static boolean copy(Path from, Path to) throws IOException {
        if (!isUnix(from)) {
            return true;
        }
        try {
            set(to, "gid", get(from, "gid"));
            set(to, "uid", get(from, "uid"));
        } catch (FileSystemException ignored) {
            // Only root may give a file away, and only a member may give it to a group.
        }
        int wanted = get(from, "mode");
        int mode = get(from, "gid") == get(to, "gid") ? wanted : forAnotherGroup(wanted);
        set(to, "mode", mode);
        return (mode & GROUP_READ) == (wanted & GROUP_READ);
    }

    /** The mode with no more for the group than for everyone. */
    private static int forAnotherGroup(int mode) {
        return mode & (~GROUP | mode << 3);
    }

    private static int get(Path file, String attribute) throws IOException {
        int value = (Integer) Files.getAttribute(file, "unix:" + attribute);
        return attribute.equals("mode") ? value & ALL : value;
    }

    private static void set(Path file, String attribute, int value) throws IOException {
        if (get(file, attribute) != value) {
            Files.setAttribute(file, "unix:" + attribute, value, NOFOLLOW_LINKS);
        }
    }

    private static boolean isUnix(Path file) {
        return file.getFileSystem().supportedFileAttributeViews().contains("unix");
    }
}
