package org.wisard4j.classify.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.wisard4j.model.lookup.Cells;
import org.wisard4j.model.lookup.Lookups;
import org.wisard4j.model.lookup.Readout;

/** Describes discriminators whose counts are all 0 or 1 as {@link Lookups}, with an output for each. */
public final class FrozenLookups {
    private FrozenLookups() {}

    /** For members that are sorted by label. */
    public static Lookups of(List<DiscriminatorSlot> members, boolean ignoreZero, long seed) {
        List<int[]> tuples = new ArrayList<>();
        List<long[]> addresses = new ArrayList<>();
        List<int[][]> voters = new ArrayList<>();
        List<Lookups.Group> groups = new ArrayList<>();
        DiscriminatorStore.byBank(members).forEach((bank, own) -> {
            int first = members.indexOf(own.get(0));
            int[] outputOfId = new int[bank.ids()];
            own.forEach(member -> outputOfId[member.id] = members.indexOf(member) - first);
            groups.add(new Lookups.Group(bank.mapping().rams(), first, outputOfId[own.get(own.size() - 1).id] + 1));
            for (int ram = 0; ram < bank.mapping().rams(); ram++) {
                SortedMap<Long, IntStream.Builder> cells = new TreeMap<>(Long::compareUnsigned);
                bank.table(ram).forEach((address, id, count) -> {
                    if (address != 0 || !ignoreZero) {
                        cells.computeIfAbsent(address, absent -> IntStream.builder())
                                .add(outputOfId[id]);
                    }
                });
                tuples.add(bank.mapping().tuple(ram));
                addresses.add(cells.keySet().stream().mapToLong(Long::longValue).toArray());
                voters.add(cells.values().stream()
                        .map(outputs -> outputs.build().sorted().toArray())
                        .toArray(int[][]::new));
            }
        });
        return new Lookups(
                tuples.toArray(int[][]::new),
                new int[1],
                groups,
                new Cells.Listed(addresses.toArray(long[][]::new), voters.toArray(int[][][]::new)),
                readout(members, seed));
    }

    private static Readout readout(List<DiscriminatorSlot> members, long seed) {
        List<String> labels =
                members.stream().map(member -> member.label).distinct().toList();
        int[] labelOf = members.stream()
                .mapToInt(member -> labels.indexOf(member.label))
                .toArray();
        long[] rows = new long[labels.size()];
        IntStream.range(0, labelOf.length).forEach(output -> rows[labelOf[output]] += members.get(output).rows);
        return new Readout.Highest(labels, labelOf, new int[labelOf.length], new Readout.Draw(seed), mostTrained(rows));
    }

    /** The answer without evidence: the first class with the most rows. */
    private static int mostTrained(long[] rows) {
        long most = Arrays.stream(rows).max().orElseThrow();
        return IntStream.range(0, rows.length)
                .filter(index -> rows[index] == most)
                .findFirst()
                .orElseThrow();
    }
}
