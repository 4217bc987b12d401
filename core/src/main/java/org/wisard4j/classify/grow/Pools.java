package org.wisard4j.classify.grow;

import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.store.ClassMappings;
import org.wisard4j.classify.store.DiscriminatorSlot;
import org.wisard4j.classify.store.DiscriminatorStore;
import org.wisard4j.classify.store.LabelledBatch;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Checks;
import org.wisard4j.mapping.Mapping;

/**
 * A ClusWiSARD's discriminators: a pool for each label, or one pool of numbered clusters. A pool keeps the order in
 * which it grew, which breaks ties and is saved.
 */
public final class Pools {
    /** The label of a row that has none, and the key of the one pool of an unsupervised model. */
    public static final String UNLABELLED = "";

    public final DiscriminatorStore storage;
    public final boolean labelled;
    private final long seed;
    private final SortedMap<String, List<DiscriminatorSlot>> byKey = new TreeMap<>();
    private ClassMappings mappings;
    private int size;

    public Pools(ClassMappings mappings, long seed, int base, boolean labelled) {
        this.storage = new DiscriminatorStore(base);
        this.mappings = mappings;
        this.seed = seed;
        this.labelled = labelled;
    }

    public ClassMappings mappings() {
        return mappings;
    }

    /** Sets the width of the rows, unless it is already known. */
    public void fixWidth(int width) {
        mappings = mappings.forWidth(width, seed);
    }

    /** A pool, which is empty if it is not there. Not to be changed. */
    public List<DiscriminatorSlot> of(String key) {
        return byKey.getOrDefault(key, List.of());
    }

    /** Every discriminator, pool after pool. */
    public List<DiscriminatorSlot> all() {
        List<DiscriminatorSlot> all = new ArrayList<>(size);
        byKey.values().forEach(all::addAll);
        return all;
    }

    /** For each of {@link #all}, how many before it have its label. */
    public int[] placesInClass() {
        List<DiscriminatorSlot> all = all();
        int[] places = new int[size];
        for (int index = 1; index < size; index++) {
            places[index] = all.get(index).label.equals(all.get(index - 1).label) ? places[index - 1] + 1 : 0;
        }
        return places;
    }

    public int size() {
        return size;
    }

    int largestPool() {
        return byKey.values().stream().mapToInt(List::size).max().orElse(0);
    }

    /** Whether all the discriminators that a pool has, or will get, have one mapping. */
    boolean hasOneMapping(String key) {
        return !drawsForEach(key)
                && of(key).stream().allMatch(member -> member.bank.mapping().equals(nextMapping(key)));
    }

    /** What the recipe gives a pool's next discriminator. */
    Mapping nextMapping(String key) {
        return mappings.of(drawsForEach(key) ? key + '\0' + of(key).size() : key, seed);
    }

    private boolean drawsForEach(String key) {
        return mappings.perClass() && !mappings.given().containsKey(key);
    }

    /** Adds an empty discriminator to the end of a pool. */
    DiscriminatorSlot grow(String key) {
        return add(key, nextMapping(key));
    }

    public DiscriminatorSlot add(String key, Mapping mapping) {
        DiscriminatorStore.checkCount(size + 1L);
        DiscriminatorSlot member = storage.add(labelOfNext(key), mapping);
        member.bank.reserveIds(member.id + 1);
        enrol(key, member);
        return member;
    }

    /** Adds row {@code i} to cluster {@code clusters[i]}, making the clusters up to it. */
    public void learnInto(BitMatrix rows, int[] clusters, int threads) {
        IntSummaryStatistics numbers = IntStream.of(clusters).summaryStatistics();
        if (labelled || numbers.getMin() < 0) {
            throw new IllegalArgumentException("only an unsupervised model has clusters, and their numbers start at 0");
        }
        Checks.oneEach(rows.rows(), clusters.length, "labels");
        if (rows.rows() > 0) {
            rows.checkShape(mappings.width() > 0 ? mappings.width() : rows.width(), storage.base());
            DiscriminatorStore.checkCount(numbers.getMax() + 1L);
            all().forEach(member -> member.checkRoomFor(rows.rows()));
            fixWidth(rows.width());
            while (size <= numbers.getMax()) {
                grow(UNLABELLED);
            }
            LabelledBatch.teach(rows, clusters, of(UNLABELLED), threads);
        }
    }

    /** Drops each pool whose discriminators have no rows left. */
    void dropEmpty() {
        byKey.values().removeIf(pool -> {
            boolean empty = pool.stream().allMatch(member -> member.rows == 0);
            if (empty) {
                pool.forEach(storage::remove);
                size -= pool.size();
            }
            return empty;
        });
    }

    /** A row counts once for each discriminator that learned it. */
    public void describeSizes(Map<String, Object> facts) {
        Map<String, Long> rows = new LinkedHashMap<>();
        Map<String, List<Integer>> sizes = new LinkedHashMap<>();
        for (DiscriminatorSlot member : all()) {
            rows.merge(member.label, (long) member.rows, Long::sum);
            sizes.computeIfAbsent(member.label, absent -> new ArrayList<>()).add(member.rows);
        }
        facts.put("rows", rows.values().stream().mapToLong(Long::longValue).sum());
        facts.put("classes", rows);
        if (labelled) {
            facts.put("discriminators", sizes);
        }
        facts.put("cells", storage.addresses());
    }

    public void write(ModelOutput out) {
        mappings.write(out);
        out.writeNumber(storage.base());
        out.writeBoolean(labelled);
        DiscriminatorStore.write(out, all(), mappings.stored());
    }

    public static Pools read(ModelInput in, long seed) {
        Pools pools = new Pools(ClassMappings.read(in), seed, in.readInt(BitMatrix.MAX_BASE), in.readBoolean());
        for (DiscriminatorSlot member : pools.storage.read(in, pools.mappings.stored())) {
            String key = pools.labelled ? member.label : UNLABELLED;
            ModelInput.require(
                    member.bank.mapping().width() == pools.mappings.width()
                            && !member.label.isEmpty()
                            && member.label.equals(pools.labelOfNext(key)),
                    "a discriminator has another width or the wrong label");
            pools.enrol(key, member);
        }
        return pools;
    }

    private String labelOfNext(String key) {
        return labelled ? key : Integer.toString(size);
    }

    private void enrol(String key, DiscriminatorSlot member) {
        byKey.computeIfAbsent(key, absent -> new ArrayList<>()).add(member);
        size++;
    }
}
