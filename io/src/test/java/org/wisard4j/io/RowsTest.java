package org.wisard4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.wisard4j.io.Read.refusal;
import static org.wisard4j.io.Read.with;
import static org.wisard4j.io.TypesTest.table;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which lines of a file are rows of data. */
class RowsTest {
    private static final String SHOPS = "shop,stock,price,kind\nNorth,10,1.5,a\nSouth,20,2.5,b\nNorth,40,5,a\n";

    @Test
    void forAModelARowOfEmptyCellsKeepsItsPlace() {
        ReadOptions.Builder one = Read.text("x,y\n1,a\n2,b\n").expected();
        assertThat(Read.text("x\n\"\"\n1\n\n\n7\n\"\"\n\n", one).rows()).containsExactly("", "1", "", "", "7", "");
        assertThat(Read.text("x\r\r\n1\r\r\n2\r\r\n7\r\r\n", one).rows()).containsExactly("1", "2", "7");

        Read three = Read.text(
                "shop,stock,price\n,,\nNorth,1,2\n\n,,\nSouth,3,4\n,,\n,,\n",
                Read.text(SHOPS).expected());
        assertThat(three.rows()).containsExactly("||", "North|1|2", "||", "South|3|4");
        assertThat(three.notes()).contains("missing in 2 rows, first at line 2", "left out 2 empty rows below");
        assertThat(Read.text(SHOPS.replace("South", ",,,\nSouth")).rows()).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Total,70,9,", "Summe,70,3,x", ",70,9.0,", "Average,23.3,3,", "TOTAL:,70,,\nMean,23,3,"})
    void aRowWhoseNumbersAreTheTotalsIsLeftOut(String footer) {
        Read read = Read.text(SHOPS + footer + "\n");
        assertThat(read.rows()).hasSize(3);
        assertThat(read.notes()).contains("line 5", "sums up the table (`allRows`)");
        assertThat(Read.text(SHOPS + footer + "\n", with().allRows(true)).rows())
                .hasSizeGreaterThan(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Total,41,2,b", "Total,23,3,b", ",41,2,b", "New Town,,,", "Source,,,b", "East,NA,,"})
    void aLastRowThatOnlyLooksLikeAFooterIsData(String last) {
        assertThat(Read.text(SHOPS + last + "\n").rows()).hasSize(4);
        assertThat(Read.text(SHOPS + last + "\n", Read.text(SHOPS).expected()).rows())
                .hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Notes:,,,\n,from the stock list,,\nsee,,,page 4\n",
                ",,,\nCounted by hand,,,\n1) in boxes,,,\n",
                "Source: the stock list,,,\n",
                "\n(3 rows)\n",
                "all prices are net\n"
            })
    void notesBelowTheTableAreLeftOut(String notes) {
        Read read = Read.text(SHOPS + notes);
        assertThat(read.rows()).isEqualTo(Read.text(SHOPS).rows());
        assertThat(read.notes()).contains("below the table (`allRows`)");
        assertThat(Read.text(SHOPS + notes, read.expected()).rows()).hasSize(3);
    }

    @Test
    void furtherRowsOfAHeaderAreNoData() {
        String rows = table("", 24, i -> 3 * i + "," + (i % 2 == 0 ? "tea" : "milk") + ",g" + i % 3);
        Read read = Read.text("age,drink,group\n,Response,Response" + rows);
        assertThat(read.rows()).hasSize(24);
        assertThat(read.notes()).contains("line 2", "another row of the header (`allRows`)");
        assertThat(Read.text("Q1,Q2,Q3\nHow old?,Which drink?,Group?\nid1,id2,id3" + rows)
                        .rows())
                .hasSize(24);
        assertThat(Read.text("age,drink,group\n,Response,Response" + rows, with().allRows(true))
                        .rows())
                .hasSize(25);
        assertThat(Read.text("age,drink,group\n,cocoa,g1" + rows).rows()).hasSize(25);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "town,2030,2030,2031\ntown,in,out,in",
                ",2030,,2031\ntown,in,out,in",
                "town,2030,,2031\n,in,out,in"
            })
    void twoRowsNameTheColumnsTogether(String header) {
        String text = table(header, 9, i -> "t" + i % 2 + "," + i * 7 + "," + i * 5 + "," + i * 3);
        Read read = Read.text(text);
        assertThat(read.columns()).isEqualTo("town:category 2030 in:number 2030 out:number 2031 in:number");
        assertThat(read.rows()).hasSize(9);
        assertThat(Read.text(header + "\nt1,4,5,6\n", read.expected()).rows()).containsExactly("t1|4|5");
    }

    @Test
    void monthsAboveNumbersAreNames() {
        assertThat(Read.text("2030-01,Feb 2030,2030-03-01\n5,6,7\n1,9,3\n4,4,4\n")
                        .columns())
                .isEqualTo("2030-01:number Feb 2030:number 2030-03-01:number");
    }

    @Test
    void absentLastCellsAreMissing() {
        Read read = Read.text("y,x,z,remark\na,1,2,fine\nb,3,4\na,5\nb,6,7,\nb,6,7\n", with().label("y"));
        assertThat(read.rows()).containsExactly("a|1|2|fine", "b|3|4|", "a|5||", "b|6|7|", "b|6|7|");
        assertThat(read.notes()).contains("absent from 3 rows, first at line 3");
        // With no full row, nothing shows that it is the last column that the rows lack.
        assertThat(refusal("n,x,y\n1,a\n2,b\n")).contains("line 2: it has 2 cells, but the table has 3");
    }

    @Test
    void aNameThatIsAlsoAPositionIsPointedOut() {
        Read read = Read.text(
                "kind,1,2\na,0.5,0.25\nb,0.75,0.5\n", with().header(true).label("1"));
        assertThat(read.label()).isEqualTo(1);
        assertThat(read.notes()).contains("'1' is both a name and a position", "'kind'");
    }
}
