package org.wisard4j.io.text;

import java.io.IOException;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.grid.Grid;
import org.wisard4j.io.grid.GridSource;
import org.wisard4j.io.grid.RowBuffer;
import org.wisard4j.io.grid.TableRegion;
import org.wisard4j.io.infer.NumberText;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.source.Limits;
import org.wisard4j.io.source.Lines;
import org.wisard4j.io.sparse.SparseArffSource;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.SparseRows;
import org.wisard4j.table.text.Values;

/** Weka's ARFF, with dense and sparse rows. */
public final class ArffGrid implements Grid {

    /**
     * @param zero what a sparse row means by leaving it out
     * @param values the declared values in all the spellings that a row may use
     */
    private record Attribute(
            String name,
            ColumnType type,
            String zero,
            List<String> declared,
            Set<String> values,
            @Nullable SimpleDateFormat date) {}

    private final Input input;
    private final List<Attribute> attributes = new ArrayList<>();
    private final long dataLine;
    private final boolean startsSparse;

    private ArffGrid(Input input) throws IOException {
        this.input = input;
        try (Lines lines = new Lines(input)) {
            while (true) {
                String line = lines.next('%');
                if (line == null) {
                    throw input.error("there is no @data line");
                }
                ArffTokens tokens = new ArffTokens(lines, line);
                String keyword = tokens.word().toLowerCase(Locale.ROOT);
                if (keyword.equals("@data") && !attributes.isEmpty()) {
                    break;
                } else if (keyword.equals("@attribute")) {
                    attributes.add(attribute(lines, tokens));
                    Limits.checkColumns(input.name, attributes.size());
                } else if (!keyword.equals("@relation")) {
                    throw lines.error("expected @attribute, but found " + Values.quote(line));
                }
            }
            dataLine = lines.number();
            String first = lines.next('%');
            startsSparse = first != null && first.startsWith("{");
        }
    }

    public static FileSource source(Input input) throws IOException {
        ArffGrid grid = new ArffGrid(input);
        List<String> names = new ArrayList<>();
        Map<Integer, ColumnType> types = new HashMap<>();
        for (Attribute attribute : grid.attributes) {
            types.put(names.size(), attribute.type);
            names.add(attribute.name);
        }
        long numbers = types.values().stream().filter(ColumnType.NUMBER::equals).count();
        boolean onlyNumbersAndCategories =
                !types.containsValue(ColumnType.TEXT) && !types.containsValue(ColumnType.TIME);
        return grid.startsSparse && numbers > SparseRows.FEW_COLUMNS && onlyNumbersAndCategories
                ? new SparseArffSource(input, grid, TableRegion.declared(names), types)
                : new GridSource(input, grid, TableRegion.declared(names), types);
    }

    private static Attribute attribute(Lines lines, ArffTokens tokens) {
        String name = tokens.word();
        if (tokens.skip('{')) {
            List<String> values = new ArrayList<>();
            while (!tokens.skip('}')) {
                values.add(tokens.word());
            }
            Set<String> declared = new HashSet<>(values);
            values.forEach(value -> declared.add(Values.category(value)));
            return new Attribute(
                    name, ColumnType.CATEGORY, values.isEmpty() ? "" : values.get(0), values, declared, null);
        }
        String type = tokens.word().toLowerCase(Locale.ROOT);
        return switch (type) {
            case "numeric", "real", "integer" -> new Attribute(name, ColumnType.NUMBER, "0", List.of(), Set.of(), null);
            case "string" -> new Attribute(name, ColumnType.TEXT, "", List.of(), Set.of(), null);
            case "date" -> new Attribute(name, ColumnType.TIME, "", List.of(), Set.of(), dateFormat(lines, tokens));
            default ->
                throw lines.error("attributes of type " + Values.quote(type)
                        + " are not read, only numeric, nominal, string and date");
        };
    }

    private static @Nullable SimpleDateFormat dateFormat(Lines lines, ArffTokens tokens) {
        if (!tokens.hasMore()) {
            return null;
        }
        String pattern = tokens.word();
        try {
            SimpleDateFormat format = new SimpleDateFormat(pattern, Locale.US);
            format.setTimeZone(TimeZone.getTimeZone("UTC"));
            format.setLenient(false);
            return format;
        } catch (IllegalArgumentException e) {
            throw lines.error(Values.quote(pattern) + " is not a date format");
        }
    }

    @Override
    public List<String> declaredValues(int column) {
        return attributes.get(column).declared;
    }

    @Override
    public Cursor open(RowBuffer cells) throws IOException {
        Lines lines = new Lines(input);
        return new Cursor() {
            @Override
            public boolean advance() throws IOException {
                String line = nextRow(lines);
                if (line != null) {
                    cells.begin(lines.number());
                    addZeros(cells, parse(lines, line, (value, column) -> {
                        addZeros(cells, column);
                        cells.add(cell(lines, column, value));
                    }));
                }
                return line != null;
            }

            @Override
            public void close() throws IOException {
                lines.close();
            }
        };
    }

    public @Nullable String nextRow(Lines lines) throws IOException {
        String line = lines.next('%');
        while (line != null && lines.number() <= dataLine) {
            line = lines.next('%');
        }
        return line;
    }

    /** Hands over the values that a row lists, each with its column, and returns how many columns the row covers. */
    public int parse(Lines lines, String line, ObjIntConsumer<String> values) {
        ArffTokens tokens = new ArffTokens(lines, line);
        int next = 0;
        if (tokens.skip('{')) {
            while (!tokens.skip('}')) {
                String index = tokens.word();
                double column = NumberText.plain(index.toCharArray(), 0, index.length());
                if (!(column >= next && column < attributes.size() && column == Math.rint(column))) {
                    throw lines.error("indices must rise from 0 to " + (attributes.size() - 1) + ", but one is "
                            + Values.quote(index));
                }
                values.accept(tokens.value(), (int) column);
                next = (int) column + 1;
            }
            next = attributes.size();
        }
        while (next < attributes.size() && tokens.hasMore()) {
            values.accept(tokens.value(), next++);
        }
        if (tokens.skip('{')) {
            input.note("the weights of its rows are not used: each row counts once");
        } else if (tokens.hasMore()) {
            throw lines.error("it has more values than the " + attributes.size() + " attributes");
        }
        return next;
    }

    /** What a sparse row means by leaving a column out. */
    public String zero(int column) {
        return attributes.get(column).zero;
    }

    private void addZeros(RowBuffer cells, int end) {
        while (cells.count() < end) {
            cells.add(zero(cells.count()));
        }
    }

    /** A value as the text of a cell. */
    public String cell(Lines lines, int column, String value) {
        Attribute attribute = attributes.get(column);
        if (value.isEmpty()) {
            return value;
        }
        if (attribute.type == ColumnType.NUMBER) {
            return RowBuffer.unmistakable(value);
        }
        if (attribute.date != null) {
            return isoTime(lines, attribute.date, value);
        }
        if (attribute.type != ColumnType.CATEGORY
                || attribute.values.contains(value)
                || attribute.values.contains(Values.category(value))) {
            return value;
        }
        throw lines.error(Values.quote(value) + " is not among the values declared for '" + attribute.name + "'");
    }

    @SuppressWarnings("JavaUtilDate") // The format is defined by SimpleDateFormat's patterns.
    private String isoTime(Lines lines, SimpleDateFormat format, String value) {
        ParsePosition position = new ParsePosition(0);
        Date date = format.parse(value, position);
        if (date == null || position.getIndex() < value.length()) {
            throw lines.error(Values.quote(value) + " is not a date of the form " + format.toPattern());
        }
        boolean zoned = format.toPattern().replaceAll("'[^']*'", "").matches(".*[zZX].*");
        if (!zoned || input.options.notation.hasLegacyTimes()) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(date.toInstant().atOffset(ZoneOffset.UTC));
        }
        // The parser keeps only the instant, but its calendar still has the offset that it read.
        Calendar parsed = format.getCalendar();
        int offset = parsed.get(Calendar.ZONE_OFFSET) + parsed.get(Calendar.DST_OFFSET);
        return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                date.toInstant().atOffset(ZoneOffset.ofTotalSeconds(offset / 1000)));
    }
}
