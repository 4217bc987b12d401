package org.wisard4j.classify.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.memory.counts.CountBank;
import org.wisard4j.model.MentalImage;
import org.wisard4j.model.Saturation;

/** The storage of a model's discriminators. Those with equal mappings share a bank, and so their look-ups. */
public final class DiscriminatorStore {
    private final int base;
    private final Map<Mapping, Group> groups = new HashMap<>();

    private record Group(CountBank bank, BitSet idsInUse) {}

    public DiscriminatorStore(int base) {
        this.base = BitMatrix.checkBase(base);
    }

    public int base() {
        return base;
    }

    /** Refuses a model that would have too many discriminators. */
    public static void checkCount(long discriminators) {
        if (discriminators > CountBank.MAX_IDS) {
            throw new WisardException("a model has at most " + CountBank.MAX_IDS + " classes, not " + discriminators);
        }
    }

    /** A new, empty discriminator. Call {@link #reserve} before it learns. */
    public DiscriminatorSlot add(String label, Mapping mapping) {
        Group group = groups.computeIfAbsent(mapping, absent -> new Group(new CountBank(mapping, base), new BitSet()));
        int id = group.idsInUse.nextClearBit(0);
        group.idsInUse.set(id);
        return new DiscriminatorSlot(label, group.bank, id);
    }

    /** Makes room for every discriminator added so far, in one step so that each bank is widened once. */
    public void reserve() {
        groups.values().forEach(group -> group.bank.reserveIds(group.idsInUse.length()));
    }

    /** Drops a discriminator that holds no counts. */
    public void remove(DiscriminatorSlot member) {
        Group group = Objects.requireNonNull(groups.get(member.bank.mapping()));
        group.idsInUse.clear(member.id);
        if (group.idsInUse.isEmpty()) {
            groups.remove(member.bank.mapping());
        }
    }

    public long addresses() {
        return groups.values().stream()
                .mapToLong(group -> group.bank.addresses())
                .sum();
    }

    public static List<Saturation> saturation(Collection<DiscriminatorSlot> members) {
        Map<CountBank, int[][]> used = new HashMap<>();
        return members.stream()
                .map(member -> new Saturation(
                        member.label,
                        used.computeIfAbsent(member.bank, CountBank::usedCells)[member.id],
                        member.bank.mapping(),
                        member.bank.base()))
                .toList();
    }

    public static List<MentalImage> mentalImages(List<DiscriminatorSlot> members) {
        Map<DiscriminatorSlot, MentalImage> images = new HashMap<>();
        byBank(members).forEach((bank, own) -> {
            int[][] counts = bank.mentalImages(idsOf(own));
            for (int i = 0; i < counts.length; i++) {
                DiscriminatorSlot member = own.get(i);
                images.put(member, new MentalImage(member.label, member.rows, counts[i], bank.mapping()));
            }
        });
        return members.stream().map(images::get).toList();
    }

    private static int[] idsOf(List<DiscriminatorSlot> members) {
        return members.stream().mapToInt(member -> member.id).toArray();
    }

    public long sizeInBytes() {
        return groups.values().stream()
                .mapToLong(group -> group.bank.sizeInBytes())
                .sum();
    }

    /** The discriminators of each bank, both in the order given. */
    public static Map<CountBank, List<DiscriminatorSlot>> byBank(Iterable<DiscriminatorSlot> members) {
        Map<CountBank, List<DiscriminatorSlot>> byBank = new LinkedHashMap<>();
        members.forEach(member ->
                byBank.computeIfAbsent(member.bank, bank -> new ArrayList<>()).add(member));
        return byBank;
    }

    /** Adds the counts of {@code theirs.get(i)} to {@code ours.get(i)}, which has the same mapping. */
    public static void addAll(List<DiscriminatorSlot> ours, List<DiscriminatorSlot> theirs, int threads) {
        Map<CountBank, int[]> idsHere = new LinkedHashMap<>();
        Map<CountBank, CountBank> targets = new HashMap<>();
        for (int i = 0; i < theirs.size(); i++) {
            DiscriminatorSlot source = theirs.get(i);
            int[] ids = idsHere.computeIfAbsent(source.bank, bank -> {
                int[] unused = new int[bank.ids()];
                Arrays.fill(unused, -1);
                return unused;
            });
            ids[source.id] = ours.get(i).id;
            targets.put(source.bank, ours.get(i).bank);
            ours.get(i).rows += source.rows;
        }
        idsHere.forEach((bank, ids) -> Objects.requireNonNull(targets.get(bank)).addAll(bank, ids, threads));
    }

    /**
     * Writes all of a model's discriminators, in an order that depends only on the model's content.
     *
     * @param known mappings that the recipe has already written, and that are referred to by number
     */
    public static void write(ModelOutput out, List<DiscriminatorSlot> members, List<Mapping> known) {
        writeRoster(out, members, known);
        byBank(members).forEach((bank, own) -> bank.write(out, idsOf(own)));
    }

    /** The same without the cells. */
    public static void writeRoster(ModelOutput out, List<DiscriminatorSlot> members, List<Mapping> known) {
        Map<Mapping, Integer> numbers = new HashMap<>();
        for (int i = 0; i < known.size(); i++) {
            numbers.putIfAbsent(known.get(i), i);
        }
        int next = known.size();
        out.writeNumber(members.size());
        for (DiscriminatorSlot member : members) {
            out.writeString(member.label);
            out.writeNumber(member.rows);
            Integer number = numbers.putIfAbsent(member.bank.mapping(), next);
            out.writeNumber(number != null ? number : next++);
            if (number == null) {
                member.bank.mapping().write(out);
            }
        }
    }

    /** Fills this empty storage, and returns the discriminators in the order that they were written. */
    public List<DiscriminatorSlot> read(ModelInput in, List<Mapping> known) {
        List<DiscriminatorSlot> members = readRoster(in, known);
        byBank(members)
                .forEach((bank, own) -> bank.read(
                        in, own.stream().mapToInt(member -> member.rows).toArray()));
        return members;
    }

    /** The same without the cells. */
    public List<DiscriminatorSlot> readRoster(ModelInput in, List<Mapping> known) {
        List<Mapping> mappings = new ArrayList<>(known);
        List<DiscriminatorSlot> members = new ArrayList<>();
        int count = in.readCount(3);
        checkCount(count);
        for (int left = count; left > 0; left--) {
            String label = in.readString();
            int rows = in.readInt(Integer.MAX_VALUE);
            int number = in.readInt(mappings.size());
            if (number == mappings.size()) {
                mappings.add(Mapping.read(in));
            }
            ModelInput.require(mappings.get(number).width() == mappings.get(0).width(), "mappings differ in width");
            DiscriminatorSlot member = add(label, mappings.get(number));
            member.rows = rows;
            members.add(member);
        }
        return members;
    }
}
