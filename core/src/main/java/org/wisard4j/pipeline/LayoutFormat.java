package org.wisard4j.pipeline;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Notation;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Shape;

/** A pipeline's columns in the model file. */
final class LayoutFormat {
    private static final int NAMED = 1;
    private static final int HAS_NOTATION = 2;
    private static final int NUMBERED = 4;
    private static final int HAS_COLUMN_NOTATION = 8;

    /** Set where there are times, unless they are to be read as in format 1, which never has this flag. */
    private static final int LOCAL_TIMES = 16;

    /** An offset is stored as its seconds plus this, so that it is never negative. */
    private static final int LARGEST_OFFSET = ZoneOffset.MAX.getTotalSeconds();

    /** Fewer numbered columns are listed as any others. */
    private static final int FEWEST_NUMBERED = 1024;

    /** Such columns take a bit each in the file, so this bounds the memory that a small file can ask for. */
    private static final int MOST_NUMBERED = 1 << 22;

    private static final List<@Nullable Character> DECIMAL_MARKS = Arrays.asList(null, '.', ',');
    private static final List<@Nullable Boolean> DAY_FIRST = Arrays.asList(null, false, true);

    private LayoutFormat() {}

    static void write(Layout layout, ModelOutput out) {
        Notation notation = layout.columns().notation();
        boolean plain = notation.missing().isEmpty()
                && notation.decimalMark() == null
                && notation.dayFirst() == null
                && notation.units().isEmpty();
        boolean byColumn = !notation.offsets().isEmpty() || !notation.verbatim().isEmpty();
        List<Field> fields = layout.columns().fields();
        int numbered = numberedAtStart(fields);
        out.writeNumber((layout.columns().named() ? NAMED : 0)
                | (plain ? 0 : HAS_NOTATION)
                | (numbered == 0 ? 0 : NUMBERED)
                | (byColumn ? HAS_COLUMN_NOTATION : 0)
                | (hasTimes(fields) && !notation.hasLegacyTimes() ? LOCAL_TIMES : 0));
        if (!plain) {
            out.writeNumber(notation.missing().size());
            notation.missing().forEach(out::writeString);
            out.writeNumber(DECIMAL_MARKS.indexOf(notation.decimalMark()));
            out.writeNumber(DAY_FIRST.indexOf(notation.dayFirst()));
            out.writeNumber(notation.units().size());
            notation.units().forEach((column, unit) -> {
                out.writeString(column);
                out.writeString(unit);
            });
        }
        if (byColumn) {
            writeColumnNotation(notation, out);
        }
        if (numbered > 0) {
            out.writeString(fields.get(0).name());
            out.writePacked(fields.stream()
                    .limit(numbered)
                    .mapToInt(field -> field.type() == ColumnType.ID ? 1 : 0)
                    .toArray());
        }
        out.writeNumber(fields.size() - numbered);
        for (Field field : fields.subList(numbered, fields.size())) {
            out.writeString(field.name());
            out.writeString(field.type().name());
            if (hasShape(field.type())) {
                out.writeNumber(field.shape().height());
                out.writeNumber(field.shape().width());
                out.writeNumber(field.shape().channels());
            }
        }
        out.writeNumber(layout.label() + 1L);
    }

    private static void writeColumnNotation(Notation notation, ModelOutput out) {
        out.writeNumber(notation.offsets().size());
        notation.offsets().forEach((column, offset) -> {
            out.writeString(column);
            out.writeNumber((long) offset.getTotalSeconds() + LARGEST_OFFSET);
        });
        out.writeNumber(notation.verbatim().size());
        notation.verbatim().forEach(out::writeString);
    }

    /** How many columns are numbers, used or left out, with names that count up from the likes of x0 or x1. */
    private static int numberedAtStart(List<Field> fields) {
        if (fields.size() < FEWEST_NUMBERED || !canStartCount(fields.get(0).name())) {
            return 0;
        }
        IntFunction<Field> counted = countingFrom(fields.get(0).name());
        int count = 0;
        while (count < Math.min(MOST_NUMBERED, fields.size())
                && (fields.get(count).type() == ColumnType.NUMBER
                        || fields.get(count).type() == ColumnType.ID)
                && fields.get(count).hasNameOf(counted.apply(count))) {
            count++;
        }
        return count < FEWEST_NUMBERED ? 0 : count;
    }

    private static boolean canStartCount(String name) {
        return name.endsWith("0") || name.endsWith("1");
    }

    private static IntFunction<Field> countingFrom(String first) {
        String stem = first.substring(0, first.length() - 1);
        int start = first.endsWith("0") ? 0 : 1;
        return index -> Field.numbered(stem, start + index, ColumnType.NUMBER);
    }

    private static List<Field> readNumbered(ModelInput in) {
        String first = in.readString();
        int[] leftOut = in.readPacked();
        ModelInput.require(canStartCount(first) && leftOut.length <= MOST_NUMBERED, "its numbered columns are unsound");
        IntFunction<Field> counted = countingFrom(first);
        List<Field> fields = new ArrayList<>(leftOut.length + 1);
        for (int flag : leftOut) {
            fields.add(counted.apply(fields.size()).as(flag == 0 ? ColumnType.NUMBER : ColumnType.ID));
        }
        return fields;
    }

    static Layout read(ModelInput in) {
        int flags = in.readInt(NAMED | HAS_NOTATION | NUMBERED | HAS_COLUMN_NOTATION | LOCAL_TIMES);
        Notation notation = (flags & HAS_NOTATION) == 0 ? Notation.PLAIN : readNotation(in);
        if ((flags & HAS_COLUMN_NOTATION) != 0) {
            notation = readColumnNotation(notation, in);
        }
        List<Field> fields = (flags & NUMBERED) == 0 ? new ArrayList<>() : readNumbered(in);
        for (int left = in.readCount(2); left > 0; left--) {
            String name = in.readString();
            ColumnType type = in.readEnum(ColumnType.class);
            int most = BitMatrix.MAX_WIDTH;
            fields.add(new Field(
                    name,
                    type,
                    hasShape(type) ? new Shape(in.readInt(most), in.readInt(most), in.readInt(most)) : Shape.NONE));
        }
        if ((flags & LOCAL_TIMES) == 0 && hasTimes(fields)) {
            notation = notation.withLegacyTimes();
        }
        return new Layout(new Schema(fields, (flags & NAMED) != 0, notation), in.readInt(fields.size()) - 1);
    }

    private static Notation readNotation(ModelInput in) {
        List<String> missing = readStrings(in);
        Character decimalMark = DECIMAL_MARKS.get(in.readInt(2));
        Boolean dayFirst = DAY_FIRST.get(in.readInt(2));
        Map<String, String> units = new HashMap<>();
        for (int left = in.readCount(2); left > 0; left--) {
            units.put(in.readString(), in.readString());
        }
        return new Notation(missing, decimalMark, dayFirst, units);
    }

    private static Notation readColumnNotation(Notation notation, ModelInput in) {
        Map<String, ZoneOffset> offsets = new HashMap<>();
        for (int left = in.readCount(2); left > 0; left--) {
            offsets.put(in.readString(), ZoneOffset.ofTotalSeconds(in.readInt(2 * LARGEST_OFFSET) - LARGEST_OFFSET));
        }
        return notation.withOffsets(offsets).withVerbatim(readStrings(in));
    }

    private static List<String> readStrings(ModelInput in) {
        List<String> strings = new ArrayList<>();
        for (int left = in.readCount(1); left > 0; left--) {
            strings.add(in.readString());
        }
        return strings;
    }

    private static boolean hasTimes(List<Field> fields) {
        return fields.stream().anyMatch(field -> field.type() == ColumnType.TIME);
    }

    private static boolean hasShape(ColumnType type) {
        return type == ColumnType.IMAGE || type == ColumnType.SERIES;
    }
}
