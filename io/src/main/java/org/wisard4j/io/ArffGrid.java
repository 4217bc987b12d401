package org.wisard4j.io;

import java.io.IOException;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Values;

/** Weka's ARFF, with dense and sparse rows. */
final class ArffGrid implements Grid {
    /**
     * @param type null for a string, whose type is found from its values
     * @param zero what a sparse row means by leaving it out
     */
    private record Attribute(
            String name,
            @Nullable ColumnType type,
            String zero,
            Set<String> values,
            @Nullable SimpleDateFormat date) {}

    private final Input input;
    private final List<Attribute> attributes = new ArrayList<>();
    private final long dataLine;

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
        }
    }

    static FileSource source(Input input) throws IOException {
        ArffGrid grid = new ArffGrid(input);
        List<String> names = new ArrayList<>();
        Map<Integer, ColumnType> types = new HashMap<>();
        for (Attribute attribute : grid.attributes) {
            if (attribute.type != null) {
                types.put(names.size(), attribute.type);
            }
            names.add(attribute.name);
        }
        return new GridSource(input, grid, Frame.declared(names), types);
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
            return new Attribute(name, ColumnType.CATEGORY, values.isEmpty() ? "" : values.get(0), declared, null);
        }
        String type = tokens.word().toLowerCase(Locale.ROOT);
        return switch (type) {
            case "numeric", "real", "integer" -> new Attribute(name, ColumnType.NUMBER, "0", Set.of(), null);
            case "string" -> new Attribute(name, null, "", Set.of(), null);
            case "date" -> new Attribute(name, ColumnType.TIME, "", Set.of(), dateFormat(lines, tokens));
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
    public Cursor open(Cells cells) throws IOException {
        Lines lines = new Lines(input);
        return new Cursor() {
            @Override
            public boolean advance() throws IOException {
                String line = lines.next('%');
                while (line != null && lines.number() <= dataLine) {
                    line = lines.next('%');
                }
                if (line != null) {
                    cells.begin(lines.number());
                    row(lines, new ArffTokens(lines, line), cells);
                }
                return line != null;
            }

            @Override
            public void close() throws IOException {
                lines.close();
            }
        };
    }

    private void row(Lines lines, ArffTokens tokens, Cells cells) {
        if (tokens.skip('{')) {
            while (!tokens.skip('}')) {
                String index = tokens.word();
                double column = NumberText.plain(index.toCharArray(), 0, index.length());
                if (!(column >= cells.count() && column < attributes.size() && column == Math.rint(column))) {
                    throw lines.error("indices must rise from 0 to " + (attributes.size() - 1) + ", but one is "
                            + Values.quote(index));
                }
                addZeros(cells, (int) column);
                add(lines, tokens.value(), cells);
            }
            addZeros(cells, attributes.size());
        }
        while (cells.count() < attributes.size() && tokens.hasMore()) {
            add(lines, tokens.value(), cells);
        }
        if (tokens.skip('{')) {
            input.note("the weights of its rows are not used: each row counts once");
        } else if (tokens.hasMore()) {
            throw lines.error("it has more values than the " + attributes.size() + " attributes");
        }
    }

    private void addZeros(Cells cells, int end) {
        while (cells.count() < end) {
            cells.add(attributes.get(cells.count()).zero);
        }
    }

    private void add(Lines lines, String value, Cells cells) {
        Attribute attribute = attributes.get(cells.count());
        if (value.isEmpty()) {
            cells.add(value);
        } else if (attribute.type == ColumnType.NUMBER) {
            cells.add(Cells.unmistakable(value));
        } else if (attribute.date != null) {
            cells.add(isoTime(lines, attribute.date, value));
        } else if (attribute.type != ColumnType.CATEGORY
                || attribute.values.contains(value)
                || attribute.values.contains(Values.category(value))) {
            cells.add(value);
        } else {
            throw lines.error(Values.quote(value) + " is not among the values declared for '" + attribute.name + "'");
        }
    }

    @SuppressWarnings("JavaUtilDate") // The format is defined by SimpleDateFormat's patterns.
    private static String isoTime(Lines lines, SimpleDateFormat format, String value) {
        ParsePosition position = new ParsePosition(0);
        Date date = format.parse(value, position);
        if (date == null || position.getIndex() < value.length()) {
            throw lines.error(Values.quote(value) + " is not a date of the form " + format.toPattern());
        }
        return date.toInstant().toString();
    }
}
