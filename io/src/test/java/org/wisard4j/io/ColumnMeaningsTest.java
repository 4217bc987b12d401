package org.wisard4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.wisard4j.io.Read.refusal;
import static org.wisard4j.io.Read.with;
import static org.wisard4j.io.TypesTest.table;

import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Notation;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Table;
import org.wisard4j.train.Trainer;

/** Codes, written quantities, offsets and declared types, in training and in a model's later files. */
class ColumnMeaningsTest {
    /** A table with these cells, which semicolons part, in its first column. */
    private static String column(String name, String cells) {
        String[] values = cells.split(";", -1);
        return table(name + "\ty", 2 * values.length, i -> values[i % values.length] + "\ta");
    }

    private static List<String> cells(Read read) {
        return read.rows().stream()
                .map(row -> row.split("\\|", -1)[0])
                .distinct()
                .toList();
    }

    /** Options that read a file for a model that was saved with this notation and one input. */
    private static ReadOptions.Builder model(String name, ColumnType type, Notation notation) {
        List<Field> fields = List.of(new Field(name, type), new Field("y", ColumnType.CATEGORY));
        return with().expect(new Layout(new Schema(fields, true, notation), 1));
    }

    private static Pipeline savedAndLoaded(Read read) throws IOException {
        return Pipeline.fromBytes(Trainer.train(read.table()).pipeline().toBytes());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            host    | 172.16.200.101;172.16.200.102;10.100.100.100
            account | 9100000000000000001;9100000000000000002
            office  | 02134;10115;00501
            zip     | 98101;98102;98103
            dial    | 12 34 567;98 76 543
            """)
    void codesAreNoNumbers(String name, String codes) {
        Read read = Read.text(column(name, codes));
        assertThat(read.columns()).startsWith(name + ":category");
        assertThat(cells(read)).containsExactly(codes.split(";"));
        assertThat(read.notes()).contains("`type='" + name + "=number'`");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            $870K;$1.1M;$2bn;$15                  | 870000;1100000;2000000000;15
            £30k;£45k                             | 30000;45000
            1,5M;950;12K                          | 1500000;950;12000
            2.5 million;3 billion                 | 2500000;3000000000
            280K;300K                             | 280;300
            2h 5m;45 min;1 hour and 1 sec;0       | 7500;2700;3601;0
            23:00:00;25:00:00;-0:00:30            | 82800;90000;-30
            59:30;1:02:10                         | 3570;3730
            1 days 02:00:00;-1 days +23:00:00     | 93600;-3600
            PT1H30M;P1DT1S                        | 5400;86401
            0.75;<0.1;>=9.5;<0.1;~2;12+           | 0.75;0.1;9.5;2;12
            1.5;***;---;2.5                       | 1.5;;2.5
            1.234.100.200;5.999.000.001;7.300.000 | 1234100200;5999000001;7300000
            000012;000340;001200                  | 12;340;1200
            """)
    void quantitiesAreNumbers(String written, String numbers) {
        Read read = Read.text(column("x", written));
        assertThat(read.columns()).startsWith("x:number");
        assertThat(cells(read)).containsExactly(numbers.split(";"));
        String last = written.substring(written.lastIndexOf(';') + 1);
        assertThat(Read.text("x\ty\n" + last + "\ta\n", read.expected()).rows())
                .containsExactly(numbers.substring(numbers.lastIndexOf(';') + 1));
    }

    @ParameterizedTest
    @CsvSource({"1;2;3+;3+;3+", "<=50K;>50K", "12B;14B;3;4", "1 month;1 year;lifetime", "*;**;***", "4711-02;4711-03"})
    void scalesAndSeatsStayCategories(String written) {
        assertThat(Read.text(column("x", written)).columns()).startsWith("x:category");
    }

    @Test
    void limitsAndPlaceholdersAreNoted() {
        assertThat(Read.text(column("x", "1.5;<0.2;***")).notes())
                .contains("limits such as <5", "'***' is read as a missing");
    }

    @Test
    void aModelKeepsTheUnitThatItLearned() {
        Notation thousands = new Notation(List.of(), null, null, Map.of("x", "K"));
        assertThat(Read.text("x\n$870K\n", model("x", ColumnType.NUMBER, thousands))
                        .rows())
                .containsExactly("870");
        assertThat(refusal(() -> Read.text("x\n2h 5m\n", model("x", ColumnType.NUMBER, Notation.PLAIN))))
                .contains("the model learned it as plain numbers");
    }

    @Test
    void onlyColumnsOfNumbersShowTheDecimalMark() {
        String hosts = "host;wait;y\n10.100.200.101;3.125;a\n10.100.200.102;1.750;b\n";
        assertThat(Read.text(hosts).rows()).containsExactly("10.100.200.101|3.125|a", "10.100.200.102|1.75|b");
        assertThat(Read.text("ref,wait,y\n1.234.567,3.125,a\n").rows()).containsExactly("1234567|3.125|a");
        assertThat(Read.text("picks;wait;y\n1,2;3.125;a\n", with().type("picks", ColumnType.ID))
                        .rows())
                .containsExactly("1,2|3.125|a");
        assertThat(Read.text("a;b;c;wait\n0,5;1,5;0.25;3.125\n").rows()).containsExactly("0.5|1.5|0.25|3.125");

        // A model that took the addresses for thousands goes on doing so.
        Notation commas = new Notation(List.of(), ',', null, Map.of());
        assertThat(Read.text(hosts.replace(';', ','), model("wait", ColumnType.NUMBER, commas))
                        .rows())
                .containsExactly("3125", "1750");
    }

    @Test
    void aRowCounterIsLeftOutWhereverItStands() {
        String text = table(
                "x,n,serial,year,y", 120, i -> i % 7 + "," + (i + 1) + "," + (5000 + i) + "," + (1900 + i) + ",a");
        Read read = Read.text(text);
        assertThat(read.columns()).startsWith("x:number n:id serial:id year:number");
        assertThat(read.notes()).contains("'n' counts the rows", "`type='n=number'`");
        assertThat(Read.text(table("id,dose,y", 30, i -> "p" + i + "," + i + ",a"))
                        .columns())
                .startsWith("id:id dose:number");
    }

    @Test
    void codesThatAreOneNumberStayApartIfTheFileShowsBoth() throws IOException {
        Read read = Read.text(
                table(
                        "x,code",
                        30,
                        i -> i % 3 + "," + List.of("250.1", "250.10", "401.90").get(i % 3)),
                with().type("code", ColumnType.CATEGORY));
        Pipeline model = savedAndLoaded(read);
        assertThat(model.classifier().labels()).containsExactlyInAnyOrder("250.1", "250.10", "401.90");
        assertThat(model.layout().columns().notation().verbatim()).containsExactly("code");
        assertThat(cells(Read.text(column("x", "2.50;3.10"), with().type("x", ColumnType.CATEGORY))))
                .containsExactly("2.5", "3.1");
    }

    @Test
    void laterTimesAreMovedToTheOneOffsetOfTraining() throws IOException {
        Read read = Read.text(table(
                "t,y",
                240,
                i -> "2030-05-%02dT%02d:00+02:00,%s".formatted(1 + i / 24, i % 24, i % 24 < 12 ? "am" : "pm")));
        Pipeline model = savedAndLoaded(read);
        assertThat(model.layout().columns().notation().offsets()).isEqualTo(Map.of("t", ZoneOffset.ofHours(2)));
        assertThat(model.layout().columns().notation().hasLegacyTimes()).isFalse();
        assertThat(Read.text(
                                "t\n1970-01-01T05:00+02:00\n1970-01-01T03:00Z\n1 Jan 1970 8:30 am GMT+5:30\n1970-01-01T05:00\n",
                                with().expect(model.layout()))
                        .rows())
                .containsOnly("18000");
        assertThat(model.classify(Table.builder()
                        .categories("t", "2030-05-04T17:00+14:00", "2030-05-04T05:00-10:00")
                        .build()))
                .containsExactly("am", "pm");
    }

    @Test
    void withSeveralOffsetsTheClockIsReadAsWritten() {
        Read read =
                Read.text(table("t,y", 22_000, i -> "1970-01-01T05:00" + (i < 21_999 ? "+01:00" : "+02:00") + ",a"));
        assertThat(cells(read)).containsExactly("18000");
        assertThat(Read.text("t\n1970-01-01T05:00Z\n", read.expected()).rows()).containsExactly("18000");
    }

    @Test
    void arffTimesFollowTheSameRuleButForAnOldModel() {
        String arff =
                "@relation r\n@attribute t date \"yyyy-MM-dd HH:mm Z\"\n@attribute y {a}\n@data\n'1970-01-01 05:00 +0200',a\n";
        assertThat(Read.text(arff).rows()).containsExactly("18000|a");
        assertThat(Read.text(arff.replace("+0200", "PST")).rows()).containsExactly("18000|a");
        assertThat(Read.text(arff, model("t", ColumnType.TIME, Notation.PLAIN.withLegacyTimes()))
                        .rows())
                .containsExactly("10800");
    }

    @Test
    void declaredTextStaysText() throws IOException {
        Read read = Read.text("""
                @relation r
                @attribute version {2,2.0,2.1,2.10}
                @attribute region {NA,null,EU}
                @attribute office string
                @attribute y {a,b,c}
                @data
                """ + "2,NA,'0712',a\n2.0,null,'71\\u0032',b\n2.10,?,'\\067.50',c\n".repeat(5));
        assertThat(read.columns()).isEqualTo("version:category region:category office:category y:category");
        assertThat(read.rows()).startsWith("2|NA|0712|a", "2.0|null|712|b", "2.10||7.50|c");

        Table regions = read.table().selectColumns(1, 3);
        Pipeline model = savedAndLoaded(new Read(regions, 1, ""));
        assertThat(model.classify(regions)).startsWith("a", "b", "c");
    }
}
