package org.wisard4j.io.wisardpkg;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.wisard4j.classify.Discriminator;
import org.wisard4j.classify.DiscriminatorView;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.address.Addresses;
import org.wisard4j.memory.RamCells;

/** Reads the discriminators of one model, and writes any: {@code {count, entrySize, mapping, data}}. */
record DiscriminatorJson(int base, boolean ignoreZero, SideFiles sideFiles) {
    private static final int RECORD_BYTES = Long.BYTES + Integer.BYTES;

    static DiscriminatorJson of(Node model, SideFiles sideFiles) {
        return new DiscriminatorJson(
                model.get("base").integer(2), model.get("ignoreZero").truth(false), sideFiles);
    }

    static Mapping mapping(Node discriminator) {
        return Tuples.read(
                discriminator.get("mapping"), discriminator.get("entrySize").integer());
    }

    List<Discriminator> read(List<Node> nodes) {
        return Parallel.map(nodes.size(), index -> read(nodes.get(index)));
    }

    Discriminator read(Node node) {
        Discriminator discriminator = new Discriminator(mapping(node), base, ignoreZero);
        Node data = node.get("data");
        // jsonConfig() leaves out both keys, and json() gives no RAMs for an untrained discriminator.
        String text = data.exists() || node.has("count") ? sideFiles.content(data) : "";
        int rows = node.get("count").integer(0);
        if (text.isEmpty() && rows <= 0) {
            return discriminator;
        }
        if (!Addresses.areExact(discriminator.mapping().tupleSize(), base)) {
            throw Tuples.tooLong(node);
        }
        String[] rams = text.split("\\.", -1);
        if (rams.length != discriminator.mapping().rams()) {
            throw data.error("the data is damaged or truncated: it holds " + rams.length + " RAMs, but the mapping has "
                    + discriminator.mapping().rams());
        }
        for (int ram = 0; ram < rams.length; ram++) {
            ByteBuffer records = Records.decode(rams[ram], RECORD_BYTES, data, ram);
            if (ram == rams.length - 1 && lacksRecords(records, rows)) {
                throw Records.damaged(data, ram);
            }
            fill(discriminator, ram, records, data);
        }
        return discriminator;
    }

    /**
     * Text that is cut between two records is still valid Base64, but its last RAM holds too few rows. A count of 0 or
     * less shows that the RAM was edited or untrained, and then the sum proves nothing.
     */
    private static boolean lacksRecords(ByteBuffer records, int rows) {
        long sum = 0;
        for (int at = Long.BYTES; at < records.limit(); at += RECORD_BYTES) {
            if (records.getInt(at) <= 0) {
                return false;
            }
            sum += records.getInt(at);
        }
        return sum < rows;
    }

    private static void fill(Discriminator discriminator, int ram, ByteBuffer records, Node data) {
        long[] addresses = new long[records.limit() / RECORD_BYTES];
        int[] counts = new int[addresses.length];
        int kept = 0;
        for (int at = 0; at < records.limit(); at += RECORD_BYTES) {
            addresses[kept] = records.getLong(at);
            counts[kept] = records.getInt(at + Long.BYTES);
            kept += counts[kept] > 0 ? 1 : 0;
        }
        try {
            discriminator.add(ram, new RamCells(Arrays.copyOf(addresses, kept), Arrays.copyOf(counts, kept)));
        } catch (IllegalArgumentException e) {
            throw data.error("RAM " + ram + ": " + e.getMessage());
        }
    }

    /** All of a model's discriminators at once, since they may share their tables. */
    static List<Map<String, Object>> write(List<? extends DiscriminatorView> discriminators) {
        RamCells[][] cells = DiscriminatorView.cellsOf(discriminators, Workers.allCores());
        return Parallel.map(cells.length, index -> write(discriminators.get(index), cells[index]));
    }

    private static Map<String, Object> write(DiscriminatorView discriminator, RamCells[] rams) {
        Map<String, Object> json = new TreeMap<>();
        Mapping mapping = discriminator.mapping();
        json.put("entrySize", mapping.width());
        json.put("mapping", Tuples.write(mapping, discriminator.base()));
        ByteBuffer[] data = new ByteBuffer[rams.length];
        long rows = discriminator.rows();
        for (int ram = 0; ram < rams.length; ram++) {
            data[ram] = records(rams[ram]);
            // In wisardpkg no RAM holds fewer rows than the discriminator's count.
            rows = Math.min(rows, rams[ram].rows());
        }
        json.put("count", rows);
        json.put("data", discriminator.rows() == 0 ? "" : Records.encode(data));
        return json;
    }

    private static ByteBuffer records(RamCells cells) {
        ByteBuffer records = Records.allocate(cells.size(), RECORD_BYTES);
        for (int i = 0; i < cells.size(); i++) {
            records.putLong(i * RECORD_BYTES, cells.addresses()[i])
                    .putInt(i * RECORD_BYTES + Long.BYTES, cells.counts()[i]);
        }
        return records;
    }
}
