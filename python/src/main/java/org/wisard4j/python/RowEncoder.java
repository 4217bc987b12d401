package org.wisard4j.python;

import java.util.Arrays;
import org.wisard4j.WisardException;
import org.wisard4j.encode.Encoder;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Table;

/** Encodes one row at a time. It refills one table, since making a table would cost more than the encoding. */
public final class RowEncoder {
    private final Encoder encoder;
    private final double[][] columns;
    private final Table table;

    public RowEncoder(Encoder encoder) {
        this.encoder = encoder;
        this.columns = new double[encoder.columns()][1];
        this.table = new Table(
                Schema.numbers(columns.length),
                Arrays.stream(columns).map(NumberColumn::new).toList());
    }

    public synchronized byte[] transform(double[] row) {
        if (row.length != columns.length) {
            throw new WisardException("the row has " + row.length + " values, but the encoder takes " + columns.length);
        }
        for (int column = 0; column < row.length; column++) {
            columns[column][0] = row[column];
        }
        return encoder.encode(table).row(0);
    }
}
