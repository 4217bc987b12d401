package org.wisard4j.io.source;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.text.NameIndex;
import org.wisard4j.table.text.Values;

/** What the readers of all formats share. {@link #defaultLabel} already follows the label option. */
public abstract class FileSource implements TableSource {
    public final Input input;

    public FileSource(Input input) {
        this.input = input;
    }

    /** Starts a pass. */
    public abstract Batches open(Selection selection) throws IOException;

    /** Starts a pass over some of the rows. A reader that can pass over a row cheaply overrides this. */
    public Batches open(Selection selection, BooleanSupplier wanted) throws IOException {
        Batches all = open(selection);
        return Batches.of(all, () -> {
            for (Table batch = all.next(); batch != null; batch = all.next()) {
                Table some = batch.filter(wanted);
                if (some.rows() > 0) {
                    return some;
                }
            }
            return null;
        });
    }

    @Override
    public final String name() {
        return input.name;
    }

    @Override
    public final void read(Selection selection, Consumer<Table> sink) throws IOException {
        if (!drain(open(selection.with(schema().notation())), sink)) {
            throw input.error("there are no rows");
        }
    }

    @Override
    public final void read(Selection selection, BooleanSupplier wanted, Consumer<Table> sink) throws IOException {
        drain(open(selection.with(schema().notation()), wanted), sink);
    }

    /** Returns whether there was a batch. */
    private boolean drain(Batches pass, Consumer<Table> sink) throws IOException {
        boolean any = false;
        try (Batches batches = input.options.threads > 1 ? new ReadAhead(pass) : pass) {
            for (Table batch = next(batches); batch != null; batch = next(batches)) {
                any = true;
                sink.accept(batch);
            }
        } finally {
            input.deliverNotes();
        }
        return any;
    }

    private @Nullable Table next(Batches batches) throws IOException {
        try {
            return batches.next();
        } catch (CharacterCodingException e) {
            throw input.wrongEncoding();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    @Override
    public final void note(String note) {
        input.note(note);
    }

    @Override
    public final double progress() {
        return input.progress();
    }

    @Override
    public void close() throws IOException {
        input.close();
    }

    /** The position of a column that the user named. */
    public final int find(Schema schema, String column) {
        try {
            int position = schema.find(column);
            int number =
                    column.length() < 10 && !column.isEmpty() && Values.isDigits(column) ? Integer.parseInt(column) : 0;
            if (number >= 1 && number <= schema.size() && number - 1 != position) {
                input.note("'" + column + "' is both a name and a position, and is taken for the name of column "
                        + (position + 1) + "; the column at that position is '"
                        + schema.field(number - 1).name() + "'");
            }
            return position;
        } catch (WisardException e) {
            throw input.error(String.valueOf(e.getMessage()));
        }
    }

    /** The label of a table: the column that the user names, else the model's, else the last. */
    public final int labelAmong(Schema found) {
        if (input.options.label != null) {
            return find(found, input.options.label);
        }
        Layout expected = input.options.expected;
        if (expected == null || !expected.hasLabel()) {
            return input.options.unlabelled ? Layout.NO_LABEL : found.size() - 1;
        }
        if (found.named() && expected.columns().named()) {
            return new NameIndex(found)
                    .positionOf(expected.columns().field(expected.label()).name());
        }
        return found.size() == expected.columns().size() ? expected.label() : Layout.NO_LABEL;
    }

    /** The schema with the types that the user asked for. */
    public final Schema retyped(Schema schema) {
        Schema result = schema;
        for (Map.Entry<String, ColumnType> type : input.options.types.entrySet()) {
            result = result.withType(find(schema, type.getKey()), type.getValue());
        }
        return result;
    }

    /** The selected columns of a batch that holds them all. */
    public static Table select(Table batch, Selection selection) {
        Table[] selected = new Table[1];
        batch.read(selection, table -> selected[0] = table);
        return selected[0];
    }
}
