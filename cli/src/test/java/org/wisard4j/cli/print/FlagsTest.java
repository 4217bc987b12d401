package org.wisard4j.cli.print;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FlagsTest {
    @Test
    void optionsBecomeFlags() {
        assertThat(Flags.in("use `tupleSize=8`, `decision` or `type='a$b=id'` (`header=false`, `header=true`)"))
                .isEqualTo("use --tuple-size 8, --decide or --type 'a$b=id' (--no-header, --header)");
    }

    @Test
    void quotedTextStaysAsItIs() {
        assertThat(Flags.in("'`price`' is no number")).isEqualTo("'`price`' is no number");
    }
}
