package org.wisard4j.train.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;
import org.wisard4j.table.ByteRows;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Table;

class DuplicateRowsTest {
    @Test
    void rowsOfBytesAreTwinsIfTheirLabelsAreEqualToo() {
        ByteRows bytes = new ByteRows(ByteBuffer.wrap(new byte[] {0, 1, 1, 0, 0, 1, 0, 1, 0, 0}), 2);
        Table labels =
                Table.builder().categories("label", "a", "a", "a", "b", "a").build();
        assertThat(DuplicateRows.firstRows(new Table(Schema.numbers(2), bytes.columns()), labels))
                .containsExactly(0, 1, 3, 4);
    }
}
