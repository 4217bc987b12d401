package org.wisard4j.io.source;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Locale;
import org.wisard4j.io.Format;
import org.wisard4j.io.Wpkds;
import org.wisard4j.io.array.ArrayHeader;
import org.wisard4j.io.image.ImageFolder;
import org.wisard4j.io.parquet.PartFiles;
import org.wisard4j.io.sound.SoundFile;
import org.wisard4j.io.sound.SoundFolder;

/** Tells the format of a file by its first bytes or lines; its name only decides where they do not. */
public final class FormatGuess {
    private static final int HEAD_BYTES = 512;
    private static final int LINES = 3;

    private FormatGuess() {}

    public static boolean isZip(byte[] head) {
        return new String(head, StandardCharsets.ISO_8859_1).startsWith("PK\3\4");
    }

    public static Format of(Input input) throws IOException {
        if (Files.isDirectory(input.path())) {
            return PartFiles.isTable(input.path()) ? Format.PARQUET : Format.IMAGES;
        }
        byte[] head = input.head(HEAD_BYTES);
        String start = new String(head, StandardCharsets.ISO_8859_1);
        if (head.length == 0) {
            throw input.error("the file is empty");
        }
        if (ArrayHeader.isIdx(head) || ArrayHeader.isNpy(head)) {
            return head[0] == 0 ? Format.IDX : Format.NPY;
        }
        if ((start.startsWith("PAR1") || start.startsWith("PARE"))
                && (start.indexOf('\0') > 0 || start.indexOf('\25') > 0)) {
            return Format.PARQUET;
        }
        if (start.startsWith("\u00d0\u00cf\u0011\u00e0")) {
            return Format.XLS;
        }
        if (start.startsWith("\u0089PNG")
                || start.startsWith("\u00ff\u00d8\u00ff")
                || (start.indexOf('\0') >= 0 && input.extension().matches("gif|bmp|tiff?"))) {
            return Format.IMAGES;
        }
        if (SoundFile.isWav(head)) {
            return Format.WAV;
        }
        if (input.extension().equals(Wpkds.EXTENSION) || Wpkds.looksLike(start)) {
            return Format.WPKDS;
        }
        refuseOtherBinary(input, start);
        return ofText(input);
    }

    private static void refuseOtherBinary(Input input, String start) throws IOException {
        if ((start.startsWith("BZh") && start.startsWith("1AY&SY", 4))
                || start.startsWith("\u00fd7zXZ")
                || start.startsWith("(\u00b5/\u00fd")) {
            throw input.error("only gzip and zip are unpacked; unpack it first, or pipe it in with '-' as its name");
        }
        if (start.startsWith("\u0080") && start.length() > 1 && start.charAt(1) <= 5) {
            throw input.error("this is a Python pickle, which is never read; save the data as .npy or as CSV");
        }
        if (start.startsWith("WEBPVP8", 8) || start.startsWith("ftyphei", 4) || start.startsWith("ftypavif", 4)) {
            throw input.error(ImageFolder.CONVERT);
        }
        if (SoundFolder.isUnread(input.path())) {
            throw input.error(SoundFolder.CONVERT);
        }
        int zeros = start.length() - start.replace("\0", "").length();
        if (zeros > start.length() / 8 && !input.charset().name().matches("UTF-(16|32).*")) {
            throw input.error("this is no format that is read; if it is UTF-16 text, add `encoding=utf-16le`");
        }
    }

    private static Format ofText(Input input) throws IOException {
        try (Lines lines = new Lines(input)) {
            String line = lines.next('#');
            while (line != null && (line.startsWith("%") || line.startsWith("//"))) {
                line = lines.next('#');
            }
            if (line == null) {
                return Format.CSV;
            }
            if (line.charAt(0) == '@') {
                String keyword = line.toLowerCase(Locale.ROOT).split("\\s", 2)[0];
                if (keyword.equals("@relation") || keyword.equals("@attribute")) {
                    return Format.ARFF;
                }
                if (keyword.matches("@(problemname|timestamps|univariate|classlabel|data)")) {
                    return Format.TS;
                }
            }
            if (isJson(input, line)) {
                return Format.JSONL;
            }
            return isLibsvm(lines, line) ? Format.LIBSVM : Format.CSV;
        }
    }

    private static boolean isJson(Input input, String line) {
        char first = line.charAt(0);
        return (first == '{' || first == '[')
                && (input.extension().matches("(nd)?jsonl?")
                        || line.length() == 1
                        || line.matches("(?s)\\[? *\\{ *\".*|\\[[^]]*,.*]"));
    }

    private static boolean isLibsvm(Lines lines, String first) throws IOException {
        String line = first;
        int pairs = 0;
        for (int i = 0; line != null && (i < LINES || (pairs == 0 && i < 20)); i++, line = lines.next('#')) {
            String start = line.substring(0, Math.min(line.length(), HEAD_BYTES));
            if (start.indexOf(':') < 0 && start.indexOf(',') >= 0) {
                return false;
            }
            String[] words = start.split("#", 2)[0].split("\\s+", 0);
            for (int word = 1; word < words.length - (start.length() < line.length() ? 1 : 0); word++) {
                if (!words[word].matches("(0|[1-9]\\d*|qid):[-+.\\deE]+")) {
                    return false;
                }
                pairs++;
            }
        }
        return pairs > 0;
    }
}
