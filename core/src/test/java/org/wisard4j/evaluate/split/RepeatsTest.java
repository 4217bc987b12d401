package org.wisard4j.evaluate.split;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;
import org.wisard4j.table.ByteRows;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Table;

class RepeatsTest {
    @Test
    void rowsOfBytesAreTwinsIfTheirLabelsAreEqualToo() {
        ByteRows bytes = new ByteRows(ByteBuffer.wrap(new byte[] {0, 1, 1, 0, 0, 1, 0, 1, 0, 0}), 2);
        Table labels =
                Table.builder().categories("label", "a", "a", "a", "b", "a").build();
        long[] hashes = Repeats.hashes(new Table(Schema.numbers(2), bytes.columns()), labels);
        assertThat(hashes[2]).isEqualTo(hashes[0]);
        assertThat(new long[] {hashes[0], hashes[1], hashes[3], hashes[4]}).doesNotHaveDuplicates();
    }
}
