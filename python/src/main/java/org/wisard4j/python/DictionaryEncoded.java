package org.wisard4j.python;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Strings as they cross to and from Python: each distinct one once, and an array that gives each row's. */
@SuppressWarnings("ArrayRecordComponent")
public record DictionaryEncoded(String[] names, int[] codes) {
    public static DictionaryEncoded of(List<String> strings) {
        Map<String, Integer> known = new LinkedHashMap<>();
        int[] codes = new int[strings.size()];
        int row = 0;
        for (String string : strings) {
            Integer code = known.putIfAbsent(string, known.size());
            codes[row++] = code == null ? known.size() - 1 : code;
        }
        return new DictionaryEncoded(known.keySet().toArray(new String[0]), codes);
    }

    /** Each row's string; the empty one for a code below 0, which marks a missing value. */
    public List<String> strings() {
        String[] strings = new String[codes.length];
        for (int row = 0; row < strings.length; row++) {
            strings[row] = codes[row] < 0 ? "" : names[codes[row]];
        }
        return Arrays.asList(strings);
    }
}
