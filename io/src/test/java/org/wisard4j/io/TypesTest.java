package org.wisard4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.wisard4j.io.Read.refusal;
import static org.wisard4j.io.Read.with;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wisard4j.io.infer.NumberText;
import org.wisard4j.table.ColumnType;

class TypesTest {
    static String table(String header, int rows, IntFunction<String> row) {
        return IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n"));
    }

    @Test
    void findsEachType() {
        Read read = Read.text(table(
                "n,code,orderId,size,ok,seen,colour,remark,weight,label",
                40,
                i -> i + ",k" + i * 7 + "x," + i * i + "," + i * 3 + "," + (i % 2 == 0 ? "TRUE" : "false") + ",2024-01-"
                        + (10 + i % 9) + ",c" + i % 3 + ",it was number " + i + " again," + i % 5 + " kg," + i % 2));
        assertThat(read.columns())
                .isEqualTo("n:id code:id orderId:id size:number ok:boolean seen:time colour:category remark:text"
                        + " weight:number label:number");
        assertThat(read.notes()).contains("'orderId' names the rows", "'remark' is read as free text", "the 'kg'");
    }

    @ParameterizedTest
    @CsvSource({"day,time", "OrderDate,time", "created_at,time", "salary,number"})
    void dayNumbersAreTimesUnderTheNameOfADate(String name, String type) {
        assertThat(Read.text(name + ",y\n45300,a\n45320,b\n").columns()).startsWith(name + ":" + type);
    }

    @Test
    void aShuffledIndexWithNoNameIsAnId() {
        assertThat(Read.text(",x,y\n7,1,a\n2,1,b\n5,2,a\n").columns()).startsWith("column1:id");
    }

    @Test
    void theOnlyInputIsNeverAnId() {
        assertThat(Read.text(table("x,y", 40, i -> i + "," + 2 * i)).columns()).startsWith("x:number");
        assertThat(Read.text(table("name,y", 40, i -> "ann" + i + ",f")).columns())
                .startsWith("name:text");
    }

    @Test
    void aStrayWordIsAnErrorUntilItIsExplained() {
        for (int at : new int[] {0, 7, 30_000}) {
            String text = table("x,y", at + 30, i -> (i == at ? "oops" : i + ".5") + ",a");
            assertThat(refusal(text)).contains("line " + (at + 2) + ", column 'x': 'oops' is not a number");
            assertThat(Read.text(text, with().missing("oops")).rows().get(at)).isEqualTo("|a");
            assertThat(Read.text(text, with().type("X", ColumnType.CATEGORY))
                            .rows()
                            .get(at))
                    .isEqualTo("oops|a");
        }
    }

    @Test
    void aScaleWithAWordInItIsCategoriesWithANote() {
        Read read = Read.text(table("doors,y", 40, i -> (i % 4 == 0 ? "5more" : i % 4) + ",a"));
        assertThat(read.columns()).startsWith("doors:category");
        assertThat(read.notes()).contains("'5more' (line 2)");
    }

    @Test
    void aColumnThatStartsEmptyIsTypedByItsLaterRows() {
        assertThat(Read.text(table("a,b,y", 25_000, i -> "1," + (i < 24_000 ? "" : "2.5") + ",c"))
                        .columns())
                .contains("b:number");
    }

    @Test
    void labelsHaveOneSpellingAndNoneIsLost() {
        assertThat(Read.text("x;y\n1;1\n2;1,0\n3;+1\n4;1.000e+00\n5;NA\n", with().type("y", ColumnType.CATEGORY))
                        .rows())
                .containsExactly("1|1", "2|1", "3|1", "4|1", "5|");
        Read names = Read.text("x,y\n1,None\n2,NA\n3,EU\n4,007\n");
        assertThat(names.rows()).containsExactly("1|None", "2|NA", "3|EU", "4|007");
        assertThat(names.notes()).contains("the label 'NA' is read as a class");
    }

    @Test
    void aDoubtfulMarkIsSettledByTheFileOrNamed() {
        assertThat(Read.text("a;b\n1.234;0,5\n").rows()).containsExactly("1234|0.5");
        assertThat(Read.text("a;b\n1,234;0.5\n").rows()).containsExactly("1234|0.5");
        assertThat(Read.text("a;b\n1,234;0,5\n").rows()).containsExactly("1.234|0.5");
        assertThat(Read.text("a,b\n\"1,234\",5\n").rows()).containsExactly("1234|5");
        assertThat(refusal("a;b\n1,234;5\n")).contains("'1,234' could be", "`decimal=comma`");
        assertThat(Read.text("a;b\n1,234;5\n", with().decimalMark(',')).rows()).containsExactly("1.234|5");
    }

    @Test
    void theOrderOfADateIsSettledByTheFileOrNamed() {
        String doubtful = table("day,y", 25_000, i -> "02/01/1970,a");
        assertThat(refusal(doubtful)).contains("'02/01/1970' could have", "`dates=day-first`");
        assertThat(Read.text(doubtful + "13/01/1970,a").rows().get(0)).isEqualTo("86400|a");
        assertThat(Read.text(doubtful, with().dayFirst(false)).rows().get(0)).isEqualTo(31 * 86_400 + "|a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-01-31                | 2024-01-31T00:00
            2024-01-31T10:20:30+02:00 | 2024-01-31T10:20:30
            2024/1/31 10:20           | 2024-01-31T10:20
            31.01.2024                | 2024-01-31T00:00
            1/31/24 12:05 AM          | 2024-01-31T00:05
            31-Jan-99                 | 1999-01-31T00:00
            January 31st, 2024        | 2024-01-31T00:00
            Wed, 31 Jan 2024 22:00:01 | 2024-01-31T22:00:01
            3:15 pm                   | 1970-01-01T15:15
            45322.5                   | 2024-01-31T12:00
            20240131                  | 2024-01-31T00:00
            2024-03                   | 2024-03-01T00:00
            2024/3                    | 2024-03-01T00:00
            03/2024                   | 2024-03-01T00:00
            2024M03                   | 2024-03-01T00:00
            March 2024                | 2024-03-01T00:00
            Mar-24                    | 2024-03-01T00:00
            2024-Q2                   | 2024-04-01T00:00
            Q3 2024                   | 2024-07-01T00:00
            2021-W01                  | 2021-01-04T00:00
            2024年1月31日             | 2024-01-31T00:00
            2024年1月31日 9时5分7秒   | 2024-01-31T09:05:07
            令和6年1月31日(水) 午後3時 | 2024-01-31T15:00
            民國113年1月              | 2024-01-01T00:00
            2024년 1월 31일           | 2024-01-31T00:00
            2024. 1. 31. 오후 3:15:00 | 2024-01-31T15:15
            ٢٠٢٤/٠١/٣١                | 2024-01-31T00:00
            3. März 2024              | 2024-03-03T00:00
            5 de enero de 2024        | 2024-01-05T00:00
            1er août 2024             | 2024-08-01T00:00
            31/Jan/2024:13:55:36 -0700 | 2024-01-31T13:55:36
            Wed Jan 31 22:00:01 CET 2024 | 2024-01-31T22:00:01
            20240131T102030Z          | 2024-01-31T10:20:30
            2024-01-31T10:20+01:00[Europe/Paris] | 2024-01-31T10:20
            """)
    void readsTimes(String text, LocalDateTime time) {
        assertThat(Read.text(
                                "t;y\n" + text + ";a\n",
                                with().type("t", ColumnType.TIME).header(true))
                        .rows())
                .containsExactly(time.toEpochSecond(ZoneOffset.UTC) + "|a");
    }

    @Test
    void plainNumbersAreExact() {
        Random random = new Random(2);
        for (int trial = 0; trial < 20_000; trial++) {
            BigDecimal number = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(20));
            String text = trial % 2 == 0 ? number.toPlainString() : number.toString();
            assertThat(NumberText.plain(text.toCharArray(), 0, text.length())).isEqualTo(Double.parseDouble(text));
        }
        for (String text : new String[] {"", "-", ".", "1d", "0x10", "1e", "1e+", "1.2.3", "e5", "1 2"}) {
            assertThat(NumberText.plain(text.toCharArray(), 0, text.length())).isNaN();
        }
    }
}
