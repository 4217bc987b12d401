package org.wisard4j.web;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.SeriesColumn;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Trainer;

/** Small generated tables, and models of them. */
final class Samples {
    /** A name that would run a script, or break a page, wherever it is not kept as text. */
    static final String MARKUP = "<img src=x onerror=alert(1)>\"&amp;";

    static final int SIDE = 14;

    private Samples() {}

    /** Heavy fruit is melon; of the rest, red is apple and yellow is lemon. */
    static Table fruit(int seed, int rows) {
        Random random = new Random(seed);
        double[] grams = new double[rows];
        String[] colours = new String[rows];
        String[] kinds = new String[rows];
        for (int row = 0; row < rows; row++) {
            grams[row] = (row % 3 == 0 ? 900 : 100) + random.nextInt(100);
            colours[row] = random.nextBoolean() ? "red" : "yellow";
            kinds[row] = row % 3 == 0 ? "melon" : colours[row].equals("red") ? "apple" : "lemon";
        }
        return Table.builder()
                .numbers("grams", grams)
                .categories("colour", colours)
                .categories("kind", kinds)
                .build();
    }

    /** Images of an upright bar, or of a flat one that is labelled {@link #MARKUP}. */
    static Table bars(int ink, int paper) {
        int rows = 60;
        byte[] pixels = new byte[rows * SIDE * SIDE];
        String[] labels = new String[rows];
        for (int row = 0; row < rows; row++) {
            boolean upright = row % 2 == 0;
            labels[row] = upright ? "upright" : MARKUP;
            for (int at = 0; at < SIDE * SIDE; at++) {
                int across = (upright ? at % SIDE : at / SIDE) - 5 - row % 3;
                int along = upright ? at / SIDE : at % SIDE;
                boolean inked = across >= 0 && across < 2 && along >= 2 && along < SIDE - 2;
                pixels[row * SIDE * SIDE + at] = (byte) (inked ? ink : paper);
            }
        }
        return Table.builder()
                .images("image", new ImageColumn(new Shape(SIDE, SIDE, 1), pixels))
                .categories("label", labels)
                .build();
    }

    /** Series that rise or fall. */
    static Table slopes() {
        List<double[][]> series = new ArrayList<>();
        String[] labels = new String[40];
        for (int row = 0; row < labels.length; row++) {
            double[] steps = new double[5 + row % 3];
            boolean rises = row % 2 == 0;
            Arrays.setAll(steps, step -> rises ? step : steps.length - 1 - step);
            series.add(new double[][] {steps});
            labels[row] = rises ? "rising" : "falling";
        }
        return Table.builder()
                .add(new Field("series", ColumnType.SERIES, new Shape(0, 0, 1)), new SeriesColumn(series))
                .categories("label", labels)
                .build();
    }

    static String text(Table rows, int column, int row) {
        return ((TextColumn) rows.column(column)).get(row);
    }

    static TrainOptions options() {
        return new TrainOptions().tupleSize(8).rams(40);
    }

    static Pipeline train(Table rows) throws IOException {
        return train(rows, options());
    }

    static Pipeline train(Table rows, TrainOptions options) throws IOException {
        return Trainer.train(rows, options).pipeline();
    }
}
