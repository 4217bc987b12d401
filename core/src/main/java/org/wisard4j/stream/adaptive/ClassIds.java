package org.wisard4j.stream.adaptive;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/**
 * Numbers the classes of the held rows. A class whose last row has left gives up its name and its id, so a stream of
 * ever new classes fills no memory.
 */
public final class ClassIds {
    private static final String FREE = "";

    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> ids = new HashMap<>();
    private int[] rows = {};
    private List<String> sorted = List.of();
    private int[] idsOfSorted = {};

    /** Every id is below this. */
    public int limit() {
        return names.size();
    }

    /** The classes, sorted. */
    public List<String> labels() {
        return sorted;
    }

    /** The id of the class at this place among the {@link #labels}. */
    public int idAt(int index) {
        return idsOfSorted[index];
    }

    /** -1 for a label that no held row has. */
    public int find(String label) {
        return ids.getOrDefault(label, -1);
    }

    /** Notes one more row of a class, which may be new, and returns its id. */
    public int add(String label) {
        int id = find(label);
        if (id < 0) {
            if (ids.size() == names.size()) {
                names.add(FREE);
                rows = Arrays.copyOf(rows, names.size());
            }
            id = names.indexOf(FREE);
            names.set(id, label);
            ids.put(label, id);
            sort();
        }
        rows[id]++;
        return id;
    }

    /** Notes that a row has left. */
    public void remove(int id) {
        if (--rows[id] == 0) {
            ids.remove(names.set(id, FREE));
            while (!names.isEmpty() && names.get(names.size() - 1).equals(FREE)) {
                names.remove(names.size() - 1);
            }
            sort();
        }
    }

    private void sort() {
        sorted = List.copyOf(ids.keySet().stream().sorted().toList());
        idsOfSorted = sorted.stream().mapToInt(this::find).toArray();
    }

    /** How many rows of each class are held. */
    public Map<String, Integer> describe() {
        Map<String, Integer> byClass = new LinkedHashMap<>();
        sorted.forEach(label -> byClass.put(label, rows[find(label)]));
        return byClass;
    }

    public void write(ModelOutput out) {
        out.writeNumber(names.size());
        names.forEach(out::writeString);
    }

    /** Reads the names, and then the ensemble whose rows have them. */
    public Ensemble readWithEnsemble(ModelInput in) {
        for (int left = in.readCount(1); left > 0; left--) {
            String name = in.readString();
            ModelInput.require(name.equals(FREE) || ids.put(name, names.size()) == null, "two classes have one name");
            names.add(name);
            ModelInput.require(names.size() <= Short.MAX_VALUE, "a stream model has too many classes");
        }
        Ensemble ensemble = Ensemble.read(
                false,
                in,
                id -> id == (int) id
                        && id >= 0
                        && id < limit()
                        && !names.get((int) id).equals(FREE));
        rows = new int[limit()];
        ensemble.answers().forEach(id -> rows[(int) id]++);
        ModelInput.require(ids.values().stream().allMatch(id -> rows[id] > 0), "a class has no rows");
        sort();
        return ensemble;
    }
}
