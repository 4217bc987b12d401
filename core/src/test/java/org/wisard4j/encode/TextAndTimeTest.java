package org.wisard4j.encode;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;
import org.wisard4j.table.text.Values;

class TextAndTimeTest {
    private static final HashedText TEXT = new HashedText(1 << 20, 4);

    private static Table text(String... cells) {
        return Table.builder().categories("c", cells).build();
    }

    private static Table times(String... cells) {
        return Table.builder()
                .numbers("t", Stream.of(cells).mapToDouble(Values::time).toArray())
                .build();
    }

    private static BitSet bits(Encoder encoder, Table row) {
        BitMatrix matrix = encoder.encode(row);
        BitSet bits = new BitSet();
        IntStream.range(0, matrix.width())
                .filter(at -> matrix.digit(0, at) != 0)
                .forEach(bits::set);
        return bits;
    }

    private static int shared(String one, String other) {
        BitSet bits = bits(TEXT, text(one));
        bits.and(bits(TEXT, text(other)));
        return bits.cardinality();
    }

    private static int distance(Encoder encoder, String one, String other) {
        BitSet bits = bits(encoder, times(one));
        bits.xor(bits(encoder, times(other)));
        return bits.cardinality();
    }

    @Test
    void textsShareTheBitsOfTheirWordsAndRuns() {
        assertThat(shared("walk", "walk"))
                .as("the word, ' wal', 'walk' and 'alk '")
                .isEqualTo(4);
        assertThat(shared("walking", "WALKED")).isEqualTo(2);
        assertThat(shared("walk", "stop")).isZero();
        assertThat(shared("Москва", "МОСКВА")).isEqualTo(6);
        assertThat(shared("我在北京", "北京很大")).as("two characters and their pair").isEqualTo(3);
        assertThat(shared("12", "98")).as("the form of a number").isEqualTo(1);
        assertThat(bits(TEXT, text("ｃａｆｅ\u0301 it\u2019s"))).isEqualTo(bits(TEXT, text("café  it's")));
        assertThat(bits(TEXT, text("")).stream()).containsExactly(TEXT.width() - 1);
    }

    @Test
    void timesAreNearAcrossTheEndOfACycle() {
        Encoder clock = Cycles.fit(times("01:00", "13:00"));
        assertThat(clock).hasToString("times by day");
        assertThat(distance(clock, "2030-01-01 23:50", "2030-01-02 00:10")).isEqualTo(2);
        assertThat(distance(clock, "02:00", "12:00")).isEqualTo(40);
        Encoder calendar = Cycles.fit(times("2020-01-01", "2021-06-17"));
        assertThat(calendar).hasToString("times by week/month/year");
        assertThat(distance(calendar, "2030-03-04", "2041-03-04"))
                .as("both are Mondays")
                .isZero();
        assertThat(distance(calendar, "2030-12-31", "2031-01-01")).isEqualTo(6);
    }

    @Test
    void otherSpellingsOfACategorySetItsBit() {
        OneHot encoder = OneHot.fit(new TextColumn("red", "NA", "None", "ab", "AB"));
        assertThat(encoder.categories()).containsExactly("AB", "None", "ab", "red");
        assertThat(bits(encoder, text("RED")).stream()).containsExactly(3);
        assertThat(bits(encoder, text("ｒｅｄ.")).stream()).containsExactly(3);
        assertThat(bits(encoder, text("?")).stream()).containsExactly(4);
        assertThat(bits(encoder, text("Ab")).isEmpty()).isTrue();
    }

    @Test
    void lookalikesThatTrainingSawStayApartHoweverRare() {
        Stream<String> common = IntStream.range(0, 2 * OneHot.MAX_FITTED).mapToObj(i -> "code" + i / 2);
        OneHot encoder = OneHot.fit(
                new TextColumn(Stream.concat(common, Stream.of("CODE7", "rare")).toArray(String[]::new)));
        assertThat(encoder.categories()).hasSize(OneHot.MAX_FITTED + 1).doesNotContain("rare");
        assertThat(bits(encoder, text("CODE7"))).isNotEqualTo(bits(encoder, text("code7")));
        assertThat(bits(encoder, text("CODE8"))).isEqualTo(bits(encoder, text("code8")));
    }

    @Test
    void savingAndThreadsChangeNothing(@TempDir Path folder) throws IOException {
        Table texts = text(IntStream.range(0, 1000).mapToObj(i -> "row " + i).toArray(String[]::new));
        Table times = times("2020-01-01 10:00", "", "2021-06-17");
        for (Table table : List.of(texts, times)) {
            Encoder encoder = table == texts ? new HashedText(500, 3) : Cycles.fit(times);
            encoder.save(folder.resolve("encoder"));
            assertThat(Encoders.load(folder.resolve("encoder")).encode(table, 2))
                    .isEqualTo(encoder.encode(table, 1));
        }
    }
}
