package org.wisard4j.classify.store;

import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.Checks;
import org.wisard4j.memory.counts.CountBank;
import org.wisard4j.model.RowException;

/** A batch of labelled rows on its way into, or out of, the discriminators of its classes. */
public final class LabelledBatch {
    /** The distinct labels, in order of appearance. */
    public final List<String> labels;

    /** For each row, the index of its label. */
    public final int[] classOfRow;

    private final BitMatrix rows;
    private final int[] sizes;

    @SuppressWarnings("ArrayRecordComponent")
    private record Part(CountBank bank, BitMatrix rows, int[] ids, int[] rowsOfBatch) {}

    public LabelledBatch(BitMatrix rows, List<String> rowLabels) {
        this(rows, Groups.of(rowLabels));
        Checks.oneEach(rows.rows(), rowLabels.size(), "labels");
        for (int index = 0; index < labels.size(); index++) {
            if (isMissing(labels.get(index))) {
                checkLabel(labels.get(index), firstRowOf(index));
            }
        }
    }

    private LabelledBatch(BitMatrix rows, Groups<String> classes) {
        this.rows = rows;
        this.labels = classes.keys();
        this.classOfRow = classes.ofRow();
        this.sizes = classes.sizes();
    }

    /** Teaches row {@code i} to {@code members.get(memberOfRow[i])}. */
    public static void teach(BitMatrix rows, int[] memberOfRow, List<DiscriminatorSlot> members, int threads) {
        List<String> labels = members.stream().map(member -> member.label).toList();
        new LabelledBatch(rows, Groups.of(labels, memberOfRow)).learn(members, threads);
    }

    private static boolean isMissing(String label) {
        return label == null || label.isEmpty();
    }

    public static String checkLabel(String label, int row) {
        if (isMissing(label)) {
            throw new RowException(row, "the label is missing");
        }
        return label;
    }

    public static RowException notLearned(int row, String label) {
        return new RowException(row, "the model has not learned this row as '" + label + "', so it cannot untrain it");
    }

    /** How many rows have the label at this index. */
    public int size(int index) {
        return sizes[index];
    }

    int firstRowOf(int index) {
        return IntStream.range(0, classOfRow.length)
                .filter(row -> classOfRow[row] == index)
                .findFirst()
                .orElseThrow();
    }

    /** Teaches the rows of label {@code i} to {@code members.get(i)}. */
    public void learn(List<DiscriminatorSlot> members, int threads) {
        for (Part part : parts(members)) {
            part.bank.learn(part.rows, part.ids, threads);
        }
        for (int index = 0; index < sizes.length; index++) {
            members.get(index).rows += sizes[index];
        }
    }

    /** The reverse of {@link #learn}: all of it, or none. */
    public void unlearn(List<DiscriminatorSlot> members, int threads) {
        List<Part> parts = parts(members);
        for (int done = 0; done < parts.size(); done++) {
            Part part = parts.get(done);
            int refused = part.bank.unlearn(part.rows, part.ids, threads);
            if (refused >= 0) {
                parts.subList(0, done).forEach(undone -> undone.bank.learn(undone.rows, undone.ids, threads));
                int row = parts.size() == 1 ? refused : part.rowsOfBatch[refused];
                throw notLearned(row, labels.get(classOfRow[row]));
            }
        }
        for (int index = 0; index < sizes.length; index++) {
            members.get(index).rows -= sizes[index];
        }
    }

    private List<Part> parts(List<DiscriminatorSlot> members) {
        int[] idOfClass = members.stream().mapToInt(member -> member.id).toArray();
        Groups<CountBank> byBank =
                Groups.of(members.stream().map(member -> member.bank).toList());
        List<CountBank> banks = byBank.keys();
        if (banks.size() == 1) {
            return List.of(new Part(banks.get(0), rows, lookUp(classOfRow, idOfClass), new int[0]));
        }
        List<int[]> rowsOfBank =
                Groups.of(banks, lookUp(classOfRow, byBank.ofRow())).rows();
        List<BitMatrix> selected = rows.selectEach(rowsOfBank);
        return IntStream.range(0, banks.size())
                .mapToObj(i -> new Part(
                        banks.get(i),
                        selected.get(i),
                        lookUp(lookUp(rowsOfBank.get(i), classOfRow), idOfClass),
                        rowsOfBank.get(i)))
                .toList();
    }

    private static int[] lookUp(int[] indices, int[] table) {
        int[] found = new int[indices.length];
        for (int i = 0; i < found.length; i++) {
            found[i] = table[indices[i]];
        }
        return found;
    }
}
