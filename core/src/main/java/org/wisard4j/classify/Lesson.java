package org.wisard4j.classify;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.memory.Bank;
import org.wisard4j.model.RowException;

/** A batch of labelled rows on its way into, or out of, the discriminators of its classes. */
final class Lesson {
    /** The distinct labels, in order of appearance. */
    final List<String> labels = new ArrayList<>();

    /** For each row, the index of its label. */
    final int[] classOfRow;

    private final BitMatrix rows;
    private final int[] sizes;

    @SuppressWarnings("ArrayRecordComponent")
    private record Part(Bank bank, BitMatrix rows, int[] ids, int[] rowsOfBatch) {}

    Lesson(BitMatrix rows, List<String> rowLabels) {
        if (rowLabels.size() != rows.rows()) {
            throw new WisardException("there are " + rows.rows() + " rows but " + rowLabels.size() + " labels");
        }
        this.rows = rows;
        this.classOfRow = new int[rows.rows()];
        Map<String, Integer> indices = new HashMap<>();
        int row = 0;
        for (String label : rowLabels) {
            Integer index = indices.get(label);
            if (index == null) {
                index = labels.size();
                indices.put(checkLabel(label, row), index);
                labels.add(label);
            }
            classOfRow[row++] = index;
        }
        this.sizes = new int[labels.size()];
        for (int index : classOfRow) {
            sizes[index]++;
        }
    }

    static String checkLabel(String label, int row) {
        if (label == null || label.isEmpty()) {
            throw new RowException(row, "the label is missing");
        }
        return label;
    }

    static RowException notLearned(int row, String label) {
        return new RowException(row, "the model has not learned this row as '" + label + "', so it cannot untrain it");
    }

    /** How many rows have the label at this index. */
    int size(int index) {
        return sizes[index];
    }

    int firstRowOf(int index) {
        return IntStream.range(0, classOfRow.length)
                .filter(row -> classOfRow[row] == index)
                .findFirst()
                .orElseThrow();
    }

    /** Teaches the rows of label {@code i} to {@code members.get(i)}. */
    void learn(List<Member> members, int threads) {
        for (Part part : parts(members)) {
            part.bank.learn(part.rows, part.ids, threads);
        }
        for (int index = 0; index < sizes.length; index++) {
            members.get(index).rows += sizes[index];
        }
    }

    /** The reverse of {@link #learn}: all of it, or none. */
    void unlearn(List<Member> members, int threads) {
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

    private List<Part> parts(List<Member> members) {
        int[] idOfClass = members.stream().mapToInt(member -> member.id).toArray();
        if (Members.byBank(members).size() == 1) {
            int[] ids = new int[classOfRow.length];
            for (int row = 0; row < ids.length; row++) {
                ids[row] = idOfClass[classOfRow[row]];
            }
            return List.of(new Part(members.get(0).bank, rows, ids, new int[0]));
        }
        Map<Bank, IntStream.Builder> rowsByBank = new LinkedHashMap<>();
        for (int row = 0; row < classOfRow.length; row++) {
            rowsByBank
                    .computeIfAbsent(members.get(classOfRow[row]).bank, bank -> IntStream.builder())
                    .add(row);
        }
        List<Part> parts = new ArrayList<>();
        rowsByBank.forEach((bank, builder) -> {
            int[] own = builder.build().toArray();
            int[] ids = IntStream.of(own).map(row -> idOfClass[classOfRow[row]]).toArray();
            parts.add(new Part(bank, rows.select(own), ids, own));
        });
        return parts;
    }
}
