package org.wisard4j.classify.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.Wiring;

/**
 * The part of a recipe that gives each class its mapping. Immutable.
 *
 * @param width 0 until the first row fixes it
 * @param shared the one mapping for all classes, once it is known
 * @param given mappings that the user gave for some classes
 */
public record ClassMappings(
        int width,
        Wiring wiring,
        boolean perClass,
        @Nullable Mapping shared,
        SortedMap<String, Mapping> given) {

    public ClassMappings {
        if ((shared != null && shared.width() != width)
                || given.values().stream().anyMatch(mapping -> mapping.width() != width)) {
            throw new IllegalArgumentException("all mappings must be for rows of one width");
        }
    }

    /** These mappings for rows of a width, unless the width is already fixed. */
    public ClassMappings forWidth(int rowWidth, long seed) {
        if (width > 0) {
            return this;
        }
        // Drawn for every kind, so that a wiring that does not fit is refused before anything changes.
        Mapping drawn = wiring.draw(rowWidth, seed);
        return new ClassMappings(rowWidth, wiring, perClass, perClass ? null : drawn, given);
    }

    /** A class's own mapping depends on its label, not on when it arrived, so that shards agree. */
    public Mapping of(String label, long seed) {
        Mapping mapping = given.getOrDefault(label, shared);
        return mapping != null ? mapping : wiring.draw(width, Hashes.combine(seed, label));
    }

    /** The mappings that {@link #write} writes. */
    public List<Mapping> stored() {
        List<Mapping> all = new ArrayList<>(given.values());
        if (shared != null) {
            all.add(0, shared);
        }
        return all;
    }

    public void write(ModelOutput out) {
        out.writeNumber(width);
        out.writeBoolean(perClass);
        out.writeBoolean(shared != null);
        if (shared != null) {
            shared.write(out);
        } else {
            wiring.write(out);
        }
        out.writeNumber(given.size());
        for (Map.Entry<String, Mapping> entry : given.entrySet()) {
            out.writeString(entry.getKey());
            entry.getValue().write(out);
        }
    }

    public static ClassMappings read(ModelInput in) {
        int width = in.readInt(BitMatrix.MAX_WIDTH);
        boolean perClass = in.readBoolean();
        Mapping shared = in.readBoolean() ? Mapping.read(in) : null;
        Wiring wiring = shared == null ? Wiring.read(in) : Wiring.random();
        SortedMap<String, Mapping> given = new TreeMap<>();
        for (int left = in.readCount(2); left > 0; left--) {
            given.put(in.readString(), Mapping.read(in));
        }
        return new ClassMappings(width, wiring, perClass, shared, given);
    }
}
