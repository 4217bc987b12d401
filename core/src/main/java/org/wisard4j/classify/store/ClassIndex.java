package org.wisard4j.classify.store;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.classify.Discriminator;
import org.wisard4j.classify.Wisard;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.model.RowException;

/** The discriminators of a {@link Wisard}, one for each label. A class is there for as long as it has rows. */
public final class ClassIndex {
    public final DiscriminatorStore storage;
    private final long seed;
    private final NavigableMap<String, DiscriminatorSlot> byLabel = new TreeMap<>();
    private ClassMappings mappings;

    public ClassIndex(ClassMappings mappings, long seed, int base) {
        this.storage = new DiscriminatorStore(base);
        this.mappings = mappings;
        this.seed = seed;
    }

    public ClassMappings mappings() {
        return mappings;
    }

    public List<String> labels() {
        return List.copyOf(byLabel.keySet());
    }

    /** In the order of {@link #labels}. */
    public List<DiscriminatorSlot> all() {
        return List.copyOf(byLabel.values());
    }

    public @Nullable DiscriminatorSlot find(String label) {
        return byLabel.get(label);
    }

    /** The discriminators of these labels, made where they are new, once it is sure that the rows fit. */
    public List<DiscriminatorSlot> admit(List<String> labels, IntUnaryOperator moreRows, int rowWidth) {
        for (int index = 0; index < labels.size(); index++) {
            DiscriminatorSlot known = byLabel.get(labels.get(index));
            if (known != null) {
                known.checkRoomFor(moreRows.applyAsInt(index));
            }
        }
        DiscriminatorStore.checkCount(byLabel.size()
                + labels.stream().filter(label -> !byLabel.containsKey(label)).count());
        mappings = mappings.forWidth(rowWidth, seed);
        // Ids in the order of the labels spare the model file a sort of each cell.
        for (String label : labels.stream().sorted().toList()) {
            byLabel.computeIfAbsent(label, absent -> storage.add(label, mappings.of(label, seed)));
        }
        storage.reserve();
        return labels.stream().map(byLabel::get).toList();
    }

    public List<DiscriminatorSlot> of(LabelledBatch labelled) {
        List<DiscriminatorSlot> members = new ArrayList<>();
        for (String label : labelled.labels) {
            DiscriminatorSlot member = byLabel.get(label);
            if (member == null) {
                throw new RowException(labelled.firstRowOf(members.size()), "the model has no class '" + label + "'");
            }
            members.add(member);
        }
        return members;
    }

    public void dropIfEmpty(DiscriminatorSlot member) {
        if (member.rows == 0) {
            byLabel.remove(member.label);
            storage.remove(member);
        }
    }

    /** Refuses a lone discriminator whose mapping is not the one that the class has or would get. */
    public void checkFits(String label, Discriminator discriminator) {
        Mapping mapping = discriminator.mapping();
        if (discriminator.base() != storage.base()
                || !mappings.forWidth(mapping.width(), seed).of(label, seed).equals(mapping)) {
            throw new WisardException("the discriminator's mapping or base is not that of class '" + label + "'");
        }
    }

    public void write(ModelOutput out) {
        DiscriminatorStore.write(out, all(), mappings.stored());
    }

    /** Fills these classes, which must be empty. */
    public void read(ModelInput in) {
        for (DiscriminatorSlot member : storage.read(in, mappings.stored())) {
            ModelInput.require(
                    member.bank.mapping().width() == mappings.width() && byLabel.put(member.label, member) == null,
                    "a class is there twice, or has another width");
        }
    }
}
