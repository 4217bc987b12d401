package org.wisard4j.internal.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class VersionTest {
    /** Reads a file of this version that holds one empty block, and returns the version that the block's reader saw. */
    private static int versionSeenIn(int version) {
        ModelOutput out = new ModelOutput(1);
        out.append("WISARD4J".getBytes(StandardCharsets.US_ASCII), 8);
        out.writeFixed(version, Integer.BYTES);
        out.writeBlocks(1, (block, index) -> {});
        out.writeFixed(ModelFile.checksum(out.buffer(), 0, out.size()), Integer.BYTES);
        return ModelFile.fromBytes(out.toByteArray(), 1, in -> {
            int[] seen = {-1};
            in.readBlocks(1, (block, index) -> seen[0] = block.version());
            return seen[0];
        });
    }

    @Test
    void readersLearnTheVersionOfEveryFormatSoFar() {
        for (int version = 1; version <= ModelFile.VERSION; version++) {
            assertThat(versionSeenIn(version)).isEqualTo(version);
        }
    }

    @Test
    void otherVersionsAreRefused() {
        assertThatThrownBy(() -> versionSeenIn(ModelFile.VERSION + 1)).hasMessageContaining("use a newer wisard4j");
        assertThatThrownBy(() -> versionSeenIn(0)).hasMessageContaining("damaged");
    }
}
