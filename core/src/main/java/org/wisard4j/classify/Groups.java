package org.wisard4j.classify;

import java.util.Arrays;
import java.util.List;

/** Sorts the rows of a batch into numbered groups. */
final class Groups {
    private Groups() {}

    /** Each group's rows, in order. */
    static List<int[]> membersOf(int[] groupOfRow, int groups) {
        int[] sizes = new int[groups];
        for (int group : groupOfRow) {
            sizes[group]++;
        }
        int[][] members = new int[groups][];
        Arrays.setAll(members, group -> new int[sizes[group]]);
        for (int row = groupOfRow.length - 1; row >= 0; row--) {
            members[groupOfRow[row]][--sizes[groupOfRow[row]]] = row;
        }
        return List.of(members);
    }
}
