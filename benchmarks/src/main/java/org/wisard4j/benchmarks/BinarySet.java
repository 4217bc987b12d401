package org.wisard4j.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.EncoderSpec;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.table.Table;
import org.wisard4j.table.TextColumn;

/** Rows that are already bits, on which the classifier alone is timed. */
record BinarySet(BitMatrix rows, List<String> labels) {
    /**
     * The training or test part of mnist (784 bits), mnist3 (784 digits in base 3), fashion (3,136) or letter (240), or of a set made
     * here: c1000 (784) or {@link Blobs blobs} (320).
     */
    static BinarySet of(String name, boolean test) throws IOException {
        return switch (name) {
            case "mnist" -> read("mnist", test, "threshold:128");
            case "fashion" -> read("fashion-mnist", test, "thermometer:4:51:255");
            case "letter" -> read("letter", test, "thermometer:15:0:15");
            case "c1000" -> noisyPrototypes(test ? 2000 : 30_000);
            case "mnist3" -> read("mnist", test, "thermometer:2:85:255").inBaseThree();
            case "blobs" -> new Blobs(test ? 100_000 : 500_000, test ? 2 : 1).encoded();
            default -> throw new IllegalArgumentException("there is no set called " + name);
        };
    }

    private static BinarySet read(String folder, boolean test, String encoder) throws IOException {
        Table table = DataSets.readClasses(test ? DataSets.test(folder) : DataSets.train(folder));
        int label = table.schema().size() - 1;
        Table inputs = DataSets.inputs(table);
        Table fitted = test ? DataSets.inputs(DataSets.readClasses(DataSets.train(folder))) : inputs;
        return new BinarySet(
                EncoderSpec.parse(encoder).fit(fitted).encode(inputs), ((TextColumn) table.column(label)).values());
    }

    /** 1,000 classes, each a random row with a tenth of its bits flipped anew in every copy. */
    private static BinarySet noisyPrototypes(int count) {
        SeededRandom noise = new SeededRandom(count);
        List<String> names =
                IntStream.range(0, 1000).mapToObj(Integer::toString).toList();
        byte[][] rows = new byte[count][784];
        List<String> labels = new ArrayList<>();
        for (byte[] row : rows) {
            int label = noise.nextInt(names.size());
            labels.add(names.get(label));
            SeededRandom prototype = new SeededRandom(0, label);
            for (int bit = 0; bit < row.length; bit++) {
                row[bit] = (byte) (prototype.nextInt(2) ^ (noise.nextInt(10) == 0 ? 1 : 0));
            }
        }
        return new BinarySet(BitMatrix.of(rows), labels);
    }

    /** Each pair of bits as their sum. */
    private BinarySet inBaseThree() {
        byte[][] digits = new byte[rows.rows()][rows.width() / 2];
        for (int row = 0; row < digits.length; row++) {
            for (int position = 0; position < rows.width(); position++) {
                digits[row][position / 2] += (byte) rows.digit(row, position);
            }
        }
        return new BinarySet(BitMatrix.of(digits, 3), labels);
    }

    byte[][] singleRows() {
        return IntStream.range(0, rows.rows()).mapToObj(rows::row).toArray(byte[][]::new);
    }
}
