package org.wisard4j.io.infer;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.text.Values;

/** Types a column of strings that is already in memory, by the rules for the columns of a file. */
public final class TextTypes {
    private TextTypes() {}

    /**
     * The type of an input column. It is one that a {@link org.wisard4j.table.Table} can convert all these cells to.
     *
     * @param alone whether there is no other input, so that this one cannot be an id
     */
    public static ColumnType guess(String name, List<String> cells, boolean alone) {
        List<String> values = cells.stream().map(Values::strip).toList();
        ColumnProfile profile = new ColumnProfile(ColumnProfile.REMEMBERED);
        values.forEach(profile::add);
        ColumnType type = new TypeInference(note -> {}, name, profile).ofInput(TypeInference.Place.LATER, alone);
        return switch (type) {
            case NUMBER -> ifAllParse(values, Values::number, type);
            case TIME -> ifAllParse(values, Values::time, type);
            case BOOLEAN -> ifAllParse(values, Values::truth, type);
            default -> type;
        };
    }

    private static ColumnType ifAllParse(List<String> values, ToDoubleFunction<String> parser, ColumnType type) {
        boolean all = values.stream()
                .allMatch(value -> !Double.isNaN(parser.applyAsDouble(value)) || Values.isMissingQuantity(value));
        return all ? type : ColumnType.CATEGORY;
    }
}
