package org.wisard4j.io.parquet;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.wisard4j.io.image.ImageFolder;
import org.wisard4j.io.source.Input;

/** The files of a table that Spark, Hive, Dask or Arrow wrote as a folder of parts. */
public final class PartFiles {
    private static final Pattern NAME = Pattern.compile("(?i).*\\.(parquet|parq|pq)");
    private static final Pattern TEST_SET =
            Pattern.compile("(?i)(?<![a-z=])(test|testing|val|valid|validation)(?![a-z])");
    private static final Pattern DIGITS = Pattern.compile("\\d{1,18}");
    private static final String NO_VALUE = "__HIVE_DEFAULT_PARTITION__";

    private PartFiles() {}

    /** Whether a folder holds Parquet files and no images. */
    public static boolean isTable(Path folder) throws IOException {
        return !search(folder, files -> files.anyMatch(ImageFolder::isImage))
                && search(folder, files -> files.anyMatch(PartFiles::isPart));
    }

    /** Whether this is named as Parquet, or has no extension and starts as Parquet, as Hive's parts do. */
    public static boolean isPart(Path file) {
        String name = String.valueOf(file.getFileName());
        if (name.contains(".") || !Files.isRegularFile(file)) {
            return NAME.matcher(name).matches();
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            return new String(bytes.readNBytes(4), StandardCharsets.ISO_8859_1).equals("PAR1");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The parts, relative to the input's folder, with part 2 before part 10. */
    static List<Path> list(Input input) throws IOException {
        Path folder = input.path();
        List<Path> parts = new ArrayList<>();
        List<Path> others = new ArrayList<>();
        for (Path file : search(folder, Stream::toList)) {
            (isPart(file) ? parts : others).add(folder.relativize(file));
        }
        if (parts.isEmpty()) {
            throw input.error("this is a folder with no Parquet files in it");
        }
        if (Files.exists(folder.resolve("_delta_log"))
                || Files.exists(folder.resolve(".hoodie"))
                || others.stream().anyMatch(file -> file.toString().endsWith(".metadata.json"))) {
            throw input.error("this is a Delta, Hudi or Iceberg table, whose files also hold deleted rows;"
                    + " write it out as plain Parquet");
        }
        parts.sort(Comparator.comparing(PartFiles::sortKey));
        long tests = parts.stream()
                .filter(part -> TEST_SET.matcher(part.toString()).find())
                .count();
        if (tests > 0 && tests < parts.size()) {
            throw input.error("its files are a data set's training and test rows, not one table; name one, such as "
                    + folder.resolve(parts.get(0)));
        }
        if (!others.isEmpty()) {
            others.sort(null);
            input.note("left out " + others.size() + " files that are not Parquet, such as " + others.get(0));
        }
        return parts;
    }

    private static String sortKey(Path part) {
        String path = part.toString().replace(part.getFileSystem().getSeparator(), "/");
        return DIGITS.matcher(path)
                        .replaceAll(number -> "0".repeat(18 - number.group().length()) + number.group())
                + path;
    }

    /** The columns that the folders of a part stand for, as {@code year=2020} does, with their values. */
    static Map<String, String> keys(Path part) {
        Map<String, String> keys = new LinkedHashMap<>();
        for (int depth = 0; depth < part.getNameCount() - 1; depth++) {
            String[] pair = part.getName(depth).toString().split("=", 2);
            if (pair.length == 2) {
                keys.put(unescape(pair[0]), pair[1].equals(NO_VALUE) ? "" : unescape(pair[1]));
            }
        }
        return keys;
    }

    /** Only %XX is an escape here: a plus sign, and any other per cent sign, is itself. */
    private static String unescape(String text) {
        return URLDecoder.decode(
                text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
    }

    /** Asks a question of the files in a folder, less the likes of _SUCCESS, .crc files and _temporary. */
    private static <T> T search(Path folder, Function<Stream<Path>, T> question) throws IOException {
        try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return question.apply(all.filter(file -> !isHidden(folder.relativize(file)) && !Files.isDirectory(file)));
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private static boolean isHidden(Path file) {
        for (Path step : file) {
            String name = step.toString();
            if (name.startsWith(".") || (name.startsWith("_") && !name.contains("="))) {
                return true;
            }
        }
        return false;
    }
}
