package org.wisard4j.io.series;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.source.Batches;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.Input;
import org.wisard4j.io.source.Limits;
import org.wisard4j.io.source.Lines;
import org.wisard4j.io.source.ModelNames;
import org.wisard4j.io.source.Places;
import org.wisard4j.table.Column;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.SeriesColumn;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;
import org.wisard4j.table.text.Values;

/** The .ts format of the UCR and UEA archives: one series a line, with colons between its channels and its label. */
public final class TsSource extends FileSource {
    private final Schema schema;
    private final int channels;
    private final long firstLine;
    private @Nullable ColumnType labelType;
    private boolean timeStamps;

    public TsSource(Input input) throws IOException {
        super(input);
        try (Lines lines = new Lines(input)) {
            String line = lines.next('#');
            for (; line != null && (line.charAt(0) == '@' || line.charAt(0) == '%'); line = lines.next('#')) {
                declare(line.toLowerCase(Locale.ROOT).split("\\s+", 3));
            }
            if (line == null) {
                throw input.error("there are no rows");
            }
            firstLine = lines.number();
            channels = parts(line).length - (labelType == null ? 0 : 1);
            if (channels < 1) {
                throw lines.error("expected values, then a colon and the label");
            }
        }
        List<Field> fields = new ArrayList<>();
        fields.add(new Field(ModelNames.series(input, "series"), ColumnType.SERIES, new Shape(0, 0, channels)));
        if (labelType != null) {
            fields.add(new Field(ModelNames.label(input, "label"), labelType));
        }
        schema = new Schema(fields, true, input.options.notation);
    }

    private void declare(String[] words) {
        if (words.length > 1 && words[1].equals("true")) {
            switch (words[0]) {
                case "@classlabel" -> labelType = ColumnType.CATEGORY;
                case "@targetlabel" -> labelType = ColumnType.NUMBER;
                case "@timestamps" -> {
                    timeStamps = true;
                    input.note("its time stamps are not used: steps are taken in the order written");
                }
                default -> {}
            }
        }
    }

    private String[] parts(String line) {
        return (timeStamps ? line.replaceAll("\\([^,()]*,([^,()]*)\\)", "$1") : line).split(":", -1);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public int defaultLabel() {
        if (input.options.label != null) {
            return find(schema, input.options.label);
        }
        return labelType == null ? Layout.NO_LABEL : 1;
    }

    @Override
    public Batches open(Selection selection) throws IOException {
        Lines lines = new Lines(input);
        return Batches.of(lines, () -> {
            Table batch = batch(lines);
            return batch == null ? null : select(batch, selection);
        });
    }

    private @Nullable Table batch(Lines lines) throws IOException {
        List<double[][]> series = new ArrayList<>();
        List<String> labels = new ArrayList<>();
        long[] numbers = new long[Limits.batchRows(1)];
        for (long bytes = 0; bytes < Limits.BATCH_BYTES && series.size() < numbers.length; ) {
            String line = lines.next('#');
            if (line == null) {
                break;
            }
            if (lines.number() >= firstLine) {
                String[] parts = parts(line);
                int found = parts.length - (labelType == null ? 0 : 1);
                if (found != channels) {
                    throw lines.error("the first series has " + channels + " channels, but this one has " + found);
                }
                double[][] values = sequence(lines, parts);
                String label = Values.strip(parts[parts.length - 1]);
                numbers[series.size()] = lines.number();
                series.add(values);
                labels.add(labelType == null || label.equals("?") ? "" : label);
                bytes += (long) channels * (values[0].length + 2) * Double.BYTES;
            }
        }
        if (series.isEmpty()) {
            return null;
        }
        List<Column> columns = List.of(new SeriesColumn(series), TextColumn.of(labels));
        return new Table(schema, columns.subList(0, schema.size()), Places.lines(input.name, numbers, series.size()));
    }

    /** Channels of one length: short ones end in missing values, and padding that they all have is cut off. */
    private double[][] sequence(Lines lines, String[] parts) {
        double[][] values = new double[channels][];
        int longest = 0;
        for (int channel = 0; channel < channels; channel++) {
            values[channel] = numbers(lines, parts[channel].toCharArray());
            longest = Math.max(longest, values[channel].length);
        }
        if ((long) longest * channels > Limits.LINE_CHARACTERS / 2) {
            throw lines.error("a series has more than " + Limits.LINE_CHARACTERS / 2 + " values, which is the limit");
        }
        for (int channel = 0; channel < channels; channel++) {
            int length = values[channel].length;
            if (length < longest) {
                values[channel] = Arrays.copyOf(values[channel], longest);
                Arrays.fill(values[channel], length, longest, Double.NaN);
            }
        }
        return values;
    }

    private static double[] numbers(Lines lines, char[] text) {
        double[] values = new double[text.length / 8 + 1];
        int count = 0;
        int known = 0;
        for (int from = 0, to = 0; from < text.length; from = ++to) {
            while (to < text.length && text[to] != ',') {
                to++;
            }
            values = count < values.length ? values : Arrays.copyOf(values, 2 * count);
            values[count] = lines.number(text, from, to);
            known = Double.isNaN(values[count++]) ? known : count;
        }
        return Arrays.copyOf(values, known);
    }
}
