package org.wisard4j.classify.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The rows of a batch, sorted into groups by a key.
 *
 * @param keys the distinct keys, in order of appearance
 * @param ofRow for each row, the index of its key
 * @param sizes how many rows have each key
 */
@SuppressWarnings("ArrayRecordComponent")
public record Groups<K>(List<K> keys, int[] ofRow, int[] sizes) {
    public static <K> Groups<K> of(List<K> keyOfRow) {
        List<K> keys = new ArrayList<>();
        Map<K, Integer> indices = new HashMap<>();
        int[] ofRow = new int[keyOfRow.size()];
        int row = 0;
        for (K key : keyOfRow) {
            Integer index = indices.get(key);
            if (index == null) {
                index = keys.size();
                indices.put(key, index);
                keys.add(key);
            }
            ofRow[row++] = index;
        }
        return of(keys, ofRow);
    }

    static <K> Groups<K> of(List<K> keys, int[] ofRow) {
        int[] sizes = new int[keys.size()];
        for (int index : ofRow) {
            sizes[index]++;
        }
        return new Groups<>(keys, ofRow, sizes);
    }

    /** Each group's rows, in order. */
    public List<int[]> rows() {
        int[][] rows = new int[sizes.length][];
        Arrays.setAll(rows, group -> new int[sizes[group]]);
        int[] filled = new int[sizes.length];
        for (int row = 0; row < ofRow.length; row++) {
            rows[ofRow[row]][filled[ofRow[row]]++] = row;
        }
        return List.of(rows);
    }
}
