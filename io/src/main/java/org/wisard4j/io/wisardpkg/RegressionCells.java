package org.wisard4j.io.wisardpkg;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.address.Addresses;
import org.wisard4j.regress.RegressionDiscriminator;

/** The RAMs of one regression discriminator: a list {@code data} of {@code {mapping, memory, minZero, minOne}}. */
final class RegressionCells {
    /** An address, a count, a sum and an unused number. */
    private static final int RECORD_BYTES = Long.BYTES + 3 * Double.BYTES;

    private RegressionCells() {}

    static Mapping mapping(Node node) {
        List<Node> tuples =
                node.get("data").items().stream().map(ram -> ram.get("mapping")).toList();
        Mapping mapping =
                Tuples.read(tuples, node.get("data"), node.get("entrySize").integer());
        if (!Addresses.areExact(mapping.tupleSize(), 2)) {
            throw Tuples.tooLong(node);
        }
        return mapping;
    }

    /** The number of rows comes from the counts, because wisardpkg may leave {@code numberOfTrainings} unset. */
    static void read(Node node, RegressionDiscriminator into) {
        List<Node> rams = node.get("data").items();
        long[] rows = new long[rams.size()];
        double total = 0;
        for (int ram = 0; ram < rams.size(); ram++) {
            Node memory = rams.get(ram).get("memory");
            ByteBuffer records = Records.decode(memory.text(), RECORD_BYTES, memory, ram);
            for (int at = 0; at < records.limit(); at += RECORD_BYTES) {
                double count = records.getDouble(at + Long.BYTES);
                double sum = records.getDouble(at + Long.BYTES + Double.BYTES);
                if (count != (int) count) {
                    throw memory.error("a cell has the count " + count + ", which is no whole number");
                }
                if (count > 0) {
                    into.setCell(ram, records.getLong(at), (int) count, sum);
                    rows[ram] += (long) count;
                    total += sum;
                }
            }
        }
        long most = Arrays.stream(rows).max().orElseThrow();
        for (int ram = 0; ram < rows.length; ram++) {
            if (rows[ram] < most || most > Integer.MAX_VALUE) {
                throw rams.get(ram)
                        .error("the data is damaged or truncated: it holds " + rows[ram] + " rows of " + most);
            }
        }
        // Steps move the sums away from the targets, so a file that was written here has their mean too.
        Node mean = node.get("targetMean");
        into.setRows((int) most, mean.exists() ? mean.number() : total / Math.max(1, most * rows.length));
    }

    /** The keys of a discriminator, given those of each RAM that are the same for all. */
    static Map<String, Object> write(RegressionDiscriminator discriminator, Map<String, Object> filter) {
        List<int[]> tuples = Tuples.write(discriminator.mapping(), 2);
        List<Object> rams = Parallel.map(tuples.size(), ram -> {
            Map<String, Object> json = new TreeMap<>(filter);
            json.put("mapping", tuples.get(ram));
            json.put("memory", Records.encode(records(discriminator, ram)));
            return json;
        });
        Map<String, Object> json = new TreeMap<>();
        json.put("data", rams);
        json.put("entrySize", discriminator.mapping().width());
        json.put("mapping", tuples.stream().flatMapToInt(Arrays::stream).toArray());
        json.put("numberOfTrainings", discriminator.rows());
        json.put("targetMean", discriminator.targetMean());
        return json;
    }

    private static ByteBuffer records(RegressionDiscriminator discriminator, int ram) {
        long[] addresses = discriminator.addresses(ram);
        ByteBuffer records = Records.allocate(addresses.length, RECORD_BYTES);
        for (long address : addresses) {
            records.putLong(address)
                    .putDouble(discriminator.count(ram, address))
                    .putDouble(discriminator.sum(ram, address))
                    .putDouble(0);
        }
        return records;
    }
}
