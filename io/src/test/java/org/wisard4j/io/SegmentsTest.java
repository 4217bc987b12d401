package org.wisard4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.wisard4j.io.Read.refusal;

import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.wisard4j.table.Segments;

class SegmentsTest {
    private static final String LOG = "time,x,y,state\n0,1,9,a\n1,2,8,a\n2,3,7,b\n3,4,6,b\n4,5,5,b\n5,6,4,\n6,7,3,\n";

    private static ReadOptions.Builder cut(String segments) {
        return Read.with().segment(Segments.parse(segments));
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n"));
    }

    @Test
    void aPieceHasItsLinesAndTheLabelOfMostOfThem() {
        Read pieces = Read.text(LOG, cut("3:2"));
        assertThat(pieces.columns()).isEqualTo("first_line:id last_line:id x & y:series state:category");
        assertThat(pieces.rows())
                .containsExactly(
                        "1|3|[[1.0, 2.0, 3.0], [9.0, 8.0, 7.0]]|a",
                        "3|5|[[3.0, 4.0, 5.0], [7.0, 6.0, 5.0]]|b",
                        "5|7|[[5.0, 6.0, 7.0], [5.0, 4.0, 3.0]]|b");
        assertThat(Read.text(LOG, cut("2:5")).rows())
                .containsExactly("1|2|[[1.0, 2.0], [9.0, 8.0]]|a", "6|7|[[6.0, 7.0], [4.0, 3.0]]|");
    }

    @Test
    void aModelCutsAnotherFileAlikeAndOnlyItsHopMayChange() {
        Read model = Read.text(LOG, cut("3:2"));
        String later = "y,x\n1,2\n3,4\n5,6\n7,8\n";
        assertThat(Read.text(later, model.expected()).rows()).containsExactly("[[2.0, 4.0, 6.0], [1.0, 3.0, 5.0]]");
        assertThat(Read.text(later, model.expected().segment(new Segments(3, 1)))
                        .rows())
                .hasSize(2);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> model.expected().segment(new Segments(4, 1)).build())
                .withMessageContaining("pieces of 3 lines");
        assertThat(refusal(() -> Read.text("y,x\n1,2\n", model.expected()))).contains("1 lines, not the 3");
    }

    @Test
    void noPieceSpansTwoRecordings() {
        String two = "who,x,state\nann,1,a\nann,2,a\nann,3,a\nbo,5,b\nbo,4,b\n";
        assertThat(Read.text(two, cut("2").seriesId("who")).rows())
                .containsExactly("ann|1|2|[[1.0, 2.0]]|a", "bo|4|5|[[5.0, 4.0]]|b");
    }

    @Test
    void piecesCrossBatchesAndARisingColumnIsNoChannel() {
        String log = "seconds,x\n" + lines(40_000, line -> line / 10 + "," + line % 7);
        Read pieces = Read.text(log, cut("3:2").unlabelled(true));
        assertThat(pieces.rows())
                .isEqualTo(IntStream.range(0, 19_999)
                        .mapToObj(piece -> (2 * piece + 1) + "|" + (2 * piece + 3) + "|[[" + 2 * piece % 7 + ".0, "
                                + (2 * piece + 1) % 7 + ".0, " + (2 * piece + 2) % 7 + ".0]]")
                        .toList());
    }

    @Test
    void piecesAreSuggestedForARecordingButNotForASortedTable() {
        Random random = new Random(1);
        assertThat(Read.text("x,state\n"
                                + lines(
                                        2000,
                                        line -> Math.sin(line * 1.57) + random.nextGaussian() / 2 + ",s" + line / 1000))
                        .notes())
                .contains("`segment=128`");
        assertThat(Read.text("x,kind\n"
                                + lines(
                                        2000,
                                        line -> (line < 1000 ? 0 : 1) + random.nextGaussian() + ",k" + line / 1000))
                        .notes())
                .doesNotContain("segment");
    }
}
