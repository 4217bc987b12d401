package org.wisard4j.cli.option;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.wisard4j.cli.print.Progress;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.io.DataFiles;
import org.wisard4j.io.Format;
import org.wisard4j.io.ReadOptions;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Segments;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Shape;
import org.wisard4j.table.TableSource;
import picocli.CommandLine.Option;

/** The options that say how to read a data file. Each overrides a guess. */
public final class DataOptions {
    private static final int ORDER = 500;

    @Option(
            names = "--label",
            paramLabel = "COLUMN|FILE",
            description = "The label column, by name or number from 1. Default: the model's, or the last."
                    + " For IDX and .npy, the file of labels; for .npz, their array.")
    public @Nullable String label;

    @Option(names = "--no-label", description = "For clustering: the table has no label column.")
    private boolean unlabelled;

    @Option(
            names = "--type",
            order = ORDER,
            paramLabel = "COLUMN=TYPE",
            description = "Read a column as number, category, boolean, time or text; id leaves it out. Repeatable.")
    private List<String> types = new ArrayList<>();

    @Option(
            names = "--missing",
            order = ORDER + 1,
            paramLabel = "TEXT",
            description = "Also means no value, beside an empty cell, NA, ? and null. Repeatable.")
    private List<String> missing = new ArrayList<>();

    @Option(
            names = "--input-format",
            order = ORDER + 2,
            paramLabel = "FORMAT",
            description = "csv, xlsx, xls, arff, libsvm, jsonl, npy, npz, idx, ts, parquet, images or wav.")
    private @Nullable Format format;

    @Option(
            names = "--delimiter",
            order = ORDER + 3,
            paramLabel = "CHAR",
            description = "What separates cells: a character, tab or space.")
    private @Nullable String delimiter;

    @Option(names = "--encoding", order = ORDER + 4, paramLabel = "NAME", description = "Such as windows-1252.")
    private @Nullable String encoding;

    @Option(
            names = "--header",
            negatable = true,
            order = ORDER + 5,
            description = "Whether the first row names the columns.")
    private @Nullable Boolean header;

    @Option(
            names = "--quotes",
            negatable = true,
            order = ORDER + 6,
            description = "Whether double quotes enclose cells.")
    private @Nullable Boolean quotes;

    @Option(
            names = "--escapes",
            negatable = true,
            order = ORDER + 7,
            description = "Whether a backslash makes text of the delimiter or quote after it.")
    private @Nullable Boolean escapes;

    @Option(
            names = "--skip-rows",
            order = ORDER + 8,
            paramLabel = "N",
            description = "How many lines stand above the table.")
    private @Nullable Integer skipRows;

    @Option(
            names = "--all-rows",
            order = ORDER + 9,
            description = "Read every row below the header as data, though it looks like units, totals or a note.")
    private boolean allRows;

    @Option(names = "--decimal", order = ORDER + 10, paramLabel = "MARK", description = "point or comma.")
    private @Nullable String decimal;

    @Option(names = "--dates", order = ORDER + 11, paramLabel = "ORDER", description = "day-first or month-first.")
    private @Nullable String dates;

    @Option(
            names = {"--sheet", "--array"},
            order = ORDER + 12,
            paramLabel = "NAME",
            description = "The sheet of a workbook, the array of rows in an .npz file, or the list in a JSON object.")
    private @Nullable String sheet;

    @Option(
            names = "--segment",
            order = ORDER + 11,
            paramLabel = "N[:HOP]",
            description = "Cut a long recording into pieces of N lines, one every HOP lines (default N).")
    private @Nullable String segment;

    @Option(
            names = "--series-id",
            order = ORDER + 13,
            paramLabel = "COLUMN",
            description = "Read series, one line for each time step; this column names the series.")
    private @Nullable String seriesId;

    @Option(
            names = "--series-time",
            order = ORDER + 14,
            paramLabel = "COLUMN",
            description = "The column that orders the steps of a series.")
    private @Nullable String seriesTime;

    @Option(
            names = "--image-size",
            order = ORDER + 15,
            paramLabel = "WxH[x3]",
            description =
                    "Scale image files to this, in grey or with x3 in colour; or read a row of pixels as an image.")
    private @Nullable String imageSize;

    /** Opens a file, for the model with these columns if there is one. */
    public TableSource open(Path file, @Nullable Layout expected, Terminal terminal, int threads) throws IOException {
        ReadOptions options = options()
                .expect(expected)
                .notes(terminal::note)
                .threads(threads)
                .build();
        return Progress.watch(DataFiles.open(file, options), terminal);
    }

    /** The position of the label column of a file that a model is to be made from. */
    public int labelColumn(TableSource source) {
        return DataFiles.labelColumn(source);
    }

    /** The labels of a file for an existing model. */
    public Selection labels(TableSource source, Layout layout) {
        return label == null ? layout.labelIn(source) : layout.labelAt(source, labelColumn(source));
    }

    /** The same for a model that can do without them, as a clustering or a detector can. */
    public Selection labels(TableSource source, Pipeline pipeline) {
        return label == null ? Evaluation.labelsIn(source, pipeline) : labels(source, pipeline.layout());
    }

    /** The same, or no column if none was named and the source lacks the model's. */
    public Selection labelsIfAny(TableSource source, Layout layout) {
        return label == null && !layout.hasLabelIn(source) ? Selection.NONE : labels(source, layout);
    }

    /** What {@code --label} would mean as a file. */
    public @Nullable Path labelFile() {
        return label == null || !new File(label).isFile() ? null : Path.of(label);
    }

    private ReadOptions.Builder options() {
        if (unlabelled && label != null) {
            throw new IllegalArgumentException("give --label or --no-label, not both");
        }
        ReadOptions.Builder options = ReadOptions.builder()
                .label(label)
                .unlabelled(unlabelled)
                .format(format)
                .header(header)
                .quotes(quotes)
                .escapes(escapes)
                .allRows(allRows)
                .skipRows(skipRows)
                .sheet(sheet)
                .segment(segment == null ? null : Segments.parse(segment))
                .seriesId(seriesId)
                .seriesTime(seriesTime)
                .delimiter(delimiter == null ? null : character("--delimiter", delimiter))
                .decimalMark(decimal == null ? null : character("--decimal", decimal))
                .encoding(encoding == null ? null : charset(encoding))
                .dayFirst(dates == null ? null : isDayFirst(dates))
                .imageShape(imageSize == null ? null : shape(imageSize));
        for (String type : types) {
            options.type(type.substring(0, Math.max(0, type.lastIndexOf('='))), columnType(type));
        }
        for (String mark : missing) {
            options.missing(mark);
        }
        return options;
    }

    private static Character character(String option, String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "tab", "\\t" -> '\t';
            case "space", "spaces" -> ' ';
            case "comma" -> ',';
            case "semicolon" -> ';';
            case "point", "dot" -> '.';
            default -> {
                require(text.length() == 1, option, text, "one character, or a name such as comma, point or tab");
                yield text.charAt(0);
            }
        };
    }

    private static Charset charset(String name) {
        require(
                name.matches("\\p{Alnum}[\\w.:+-]*") && Charset.isSupported(name),
                "--encoding",
                name,
                "a name such as utf-8, utf-16 or windows-1252");
        return Charset.forName(name);
    }

    private static Boolean isDayFirst(String order) {
        require(order.matches("(?i)(day|month)-first"), "--dates", order, "day-first or month-first");
        return order.equalsIgnoreCase("day-first");
    }

    private static Shape shape(String size) {
        require(size.matches("(?i)\\d{1,5}x\\d{1,5}(x[13])?"), "--image-size", size, "such as 28x28 or 32x32x3");
        String[] parts = size.split("[xX]", -1);
        return new Shape(
                Integer.parseInt(parts[1]),
                Integer.parseInt(parts[0]),
                parts.length > 2 ? Integer.parseInt(parts[2]) : 1);
    }

    private static ColumnType columnType(String assignment) {
        String type = assignment.substring(assignment.lastIndexOf('=') + 1).toUpperCase(Locale.ROOT);
        require(
                assignment.indexOf('=') > 0 && type.matches("NUMBER|CATEGORY|BOOLEAN|TIME|DATE|TEXT|ID"),
                "--type",
                assignment,
                "COLUMN=number, category, boolean, time, text or id");
        return type.equals("DATE") ? ColumnType.TIME : ColumnType.valueOf(type);
    }

    private static void require(boolean valid, String option, String value, String wanted) {
        if (!valid) {
            throw new IllegalArgumentException(option + " takes " + wanted + ", not '" + value + "'");
        }
    }
}
