package org.wisard4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.wisard4j.io.Read.refusal;
import static org.wisard4j.io.Read.with;

import org.junit.jupiter.api.Test;

class TextFormatsTest {
    private static final String STEPS = """
            run,t,x,y,kind
            b,2,5,6,up
            a,1,1,2,down
            b,1,3,4,up
            """;

    @Test
    void arff() {
        Read read = Read.text(Samples.ARFF);
        assertThat(read.columns()).isEqualTo("wind speed:number sky:category day:time class:category");
        assertThat(read.rows()).containsExactly("1.234|rain, heavy|86400|1", "|it's||0", "0|clear|172800|1");
        assertThat(read.notes()).contains("weights");
        assertThat(refusal(Samples.ARFF + "1,snow,?,1")).contains("line 11: 'snow' is not among");
        assertThat(refusal(Samples.ARFF + "1,clear")).contains("line 11: it has 2 cells");
        assertThat(refusal(Samples.ARFF + "{3 1, 0 1}")).contains("line 11: indices must rise");
    }

    @Test
    void libsvm() {
        Read read = Read.text(Samples.LIBSVM);
        assertThat(read.rows()).containsExactly("0.5|0|2|1", "0|-100|0|-1", "0|0|0|1");
        assertThat(Read.text("1 1:7\n", read.expected()).rows()).containsExactly("7|0|0");
        Read wider = Read.text("2:7 9:1\n", read.expected());
        assertThat(wider.rows()).containsExactly("0|7|0");
        assertThat(wider.notes()).contains("features above 3");
        Read fromZero = Read.text("1 0:7 2:5\n", read.expected());
        assertThat(fromZero.rows()).containsExactly("0|5|0");
        assertThat(fromZero.notes()).contains("feature 0 was not in training");
        assertThat(refusal(Samples.LIBSVM + "1 2:x")).contains("line 4: 'x' is not a number");
        assertThat(refusal("1 99999999:1")).contains("limit");
    }

    @Test
    void jsonLines() {
        for (String text : new String[] {Samples.JSON, "[" + Samples.JSON.replace("\n", ",\n") + "]"}) {
            Read read = Read.text(text);
            assertThat(read.columns()).isEqualTo("size.w:number v.0:number v.1:number late:category kind:category");
            assertThat(read.rows()).containsExactly("1.234|1|2||a", "|3||true|b");
        }
        assertThat(Read.text("[1, 2, \"a\"]\n[3, 4, \"b\"]\n").rows()).containsExactly("1|2|a", "3|4|b");
        assertThat(refusal("{\"x\": {\"0\": 1, \"1\": 2}}")).contains("one JSON object, not rows");
        assertThat(refusal(Samples.JSON + "{\"kind\": ")).contains("not valid JSON at line 3");
    }

    @Test
    void ts() {
        assertThat(Read.text(Samples.TS).rows())
                .containsExactly("[[1.0, 2.0, 3.0], [4.0, NaN, 6.0]]|1", "[[7.0, 8.0], [9.0, NaN]]|b");
        Read stamped = Read.text("@timeStamps true\n@targetLabel true\n@data\n(2020-01-01 10:00,1),(3,2):0.5\n");
        assertThat(stamped.columns()).isEqualTo("series:series label:number");
        assertThat(stamped.rows()).containsExactly("[[1.0, 2.0]]|0.5");
        assertThat(refusal(Samples.TS + "1:b")).contains("line 7: the first series has 2 channels");
    }

    @Test
    void stepsAreGatheredAndPutInOrder() {
        Read read = Read.text(STEPS, with().seriesId("run"));
        assertThat(read.rows()).containsExactly("b|1|[[3.0, 5.0], [4.0, 6.0]]|up", "a|1|[[1.0], [2.0]]|down");
        assertThat(Read.text("y,x,RUN,t\n2,1,c,9\n4,3,c,8\n", read.expected()).rows())
                .containsExactly("[[3.0, 1.0], [4.0, 2.0]]");
        assertThat(Read.text(Samples.TS, read.expected()).rows()).hasSize(2);
        assertThat(Read.text(
                                "run,x,y\nc,1,2\n",
                                Read.text(Samples.TS).expected().seriesId("run"))
                        .rows())
                .containsExactly("[[1.0], [2.0]]");
        assertThat(refusal(() -> Read.text(STEPS + "a,2,0,0,up\n", with().seriesId("run"))))
                .contains("line 5, column 'kind': the series 'a' has two labels");
    }

    @Test
    void aSingleSeriesForAModelNeedsNoId() {
        Read read = Read.text(STEPS, with().seriesId("run"));
        assertThat(Read.text("y,x,t\n2,1,9\n4,3,8\n", read.expected()).rows())
                .containsExactly("[[3.0, 1.0], [4.0, 2.0]]");
        assertThat(refusal(() -> Read.text("trial,y,x,t\na,2,1,9\nb,4,3,8\n", read.expected())))
                .contains("no column 'run'", "`seriesId`");
    }

    @Test
    void aSeriesMaySpanBatches() {
        StringBuilder text = new StringBuilder("run,x,kind\n");
        for (int step = 0; step < 40_000; step++) {
            text.append(step / 7000).append(',').append(step).append(",k\n");
        }
        Read read = Read.text(text.toString(), with().seriesId("1"));
        assertThat(read.rows()).hasSize(6);
        assertThat(read.rows().get(2)).startsWith("2|[[14000.0, ").endsWith(" 20999.0]]|k");
    }

    @Test
    void aJsonKeyThatNoRowHasIsMissing() {
        ReadOptions.Builder model = Read.text("{\"p\":1,\"y\":\"a\"}\n{\"p\":2,\"q\":5,\"y\":\"b\"}\n")
                .expected();
        Read read = Read.text("{\"p\":3}\n", model);
        assertThat(read.rows()).containsExactly("3|");
        assertThat(read.notes()).contains("no row has the key 'q'");
        assertThat(refusal(() -> Read.text("{\"p\":3,\"queue\":1}\n", model))).contains("needs the column 'q'");
    }

    @Test
    void aFirstJsonRowWithNoLabelDoesNotChangeTheLabel() {
        assertThat(Read.text("{\"p\":1,\"q\":2}\n" + "{\"p\":3,\"q\":4,\"y\":\"a\"}\n".repeat(5))
                        .columns())
                .isEqualTo("p:number q:number y:category");
    }

    @Test
    void theListInsideOneJsonObjectIsTheTable() {
        String rows = "[{\"p\":1,\"y\":\"a\"},{\"p\":2,\"y\":\"b\"}]";
        Read read = Read.text("{\"tags\":[1,[2]],\"page\":{\"items\":" + rows + ",\"more\":{\"links\":[{}]}},\"n\":2}");
        assertThat(read.rows()).containsExactly("1|a", "2|b");
        assertThat(Read.text("{\"rows\":[{\"p\":7}]}", read.expected()).rows()).containsExactly("7");
        assertThat(Read.text("{\"p\":8,\"rows\":[{\"p\":7}]}", read.expected()).rows())
                .containsExactly("8");

        String two = "{\"train\":" + rows + ",\"test\":[{\"p\":3,\"y\":\"c\"}]}";
        assertThat(refusal(two)).contains("train, test", "`sheet`");
        assertThat(Read.text(two, Read.with().sheet("test")).rows()).containsExactly("3|c");
    }
}
