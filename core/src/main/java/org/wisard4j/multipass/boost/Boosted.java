package org.wisard4j.multipass.boost;

import java.util.Arrays;
import java.util.List;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.memory.votes.PackedWeights;
import org.wisard4j.memory.votes.SharedTuples;
import org.wisard4j.multipass.WeightTables;

/** The RAMs that one {@link Booster} made. Immutable. */
public final class Boosted {
    private final int width;
    private final List<int[]> tuples;
    private final List<short[]> tables;
    private final double scale;
    private final double[] bias;

    Boosted(int width, List<int[]> tuples, List<short[]> tables, double scale, double[] bias) {
        this.width = width;
        this.tuples = tuples;
        this.tables = tables;
        this.scale = scale;
        this.bias = bias;
    }

    /** One model whose scores are the mean of theirs. All must come from the same rows and plan. */
    public static WeightTables average(List<Boosted> bags) {
        Boosted first = bags.get(0);
        int[][] wiring = bags.stream().flatMap(bag -> bag.tuples.stream()).toArray(int[][]::new);
        PackedWeights cells = new PackedWeights(wiring.length, wiring[0].length, first.bias.length);
        double[] bias = new double[cells.outputs];
        int[] votes = new int[cells.outputs << cells.tupleSize];
        int ram = 0;
        for (Boosted bag : bags) {
            Arrays.setAll(bias, output -> bias[output] + bag.bias[output] / bags.size());
            for (short[] table : bag.tables) {
                for (int i = 0; i < votes.length; i++) {
                    votes[i] = table[i];
                }
                cells.set(ram++, votes);
            }
        }
        return new WeightTables(
                new SharedTuples(Mapping.of(first.width, wiring), 0), cells, first.scale / bags.size(), bias);
    }
}
