package org.wisard4j.model.lookup;

import java.util.Collections;
import java.util.List;

/**
 * A model's RAMs, from bits to the answer. Each RAM adds a whole vote to some of the outputs.
 *
 * @param tuples for each RAM, the positions that it reads; the first is the lowest bit of the address
 * @param offsets a RAM is read once for each of these, with its whole tuple moved by that much
 * @param groups which take the RAMs in turn
 */
@SuppressWarnings("ArrayRecordComponent")
public record Lookups(int[][] tuples, int[] offsets, List<Group> groups, Cells cells, Readout readout) {
    /** A model that can give its look-ups. */
    public interface Source {
        /** The look-ups, which answer exactly as the model does now. */
        Lookups lookups();
    }

    /** So many RAMs, which each vote for {@code outputs} outputs from {@code firstOutput} on. */
    public record Group(int rams, int firstOutput, int outputs) {}

    /** RAMs that are read once, and all vote for every output. */
    public static Lookups plain(int[][] tuples, Cells cells, Readout readout) {
        return new Lookups(
                tuples, new int[] {0}, List.of(new Group(tuples.length, 0, readout.outputs())), cells, readout);
    }

    /** Each RAM's group. */
    public List<Group> groupOfEachRam() {
        return groups.stream()
                .flatMap(group -> Collections.nCopies(group.rams, group).stream())
                .toList();
    }
}
