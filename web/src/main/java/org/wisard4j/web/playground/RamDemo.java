package org.wisard4j.web.playground;

import java.util.Map;
import org.wisard4j.classify.Ram;

/** One RAM of four address bits, which holds the page's cells and is read at its address. */
final class RamDemo {
    private static final int BITS = 4;
    private static final int CELLS = 1 << BITS;

    private RamDemo() {}

    static Map<String, Object> answer(Fields fields) {
        // The last bit is the least significant, as people write numbers.
        Ram ram = new Ram(BITS, new int[] {3, 2, 1, 0});
        byte[] cells = fields.bits("cells", CELLS);
        for (int address = 0; address < CELLS; address++) {
            ram.set(address, cells[address]);
        }
        byte[] bits = fields.bits("bits", BITS);
        return Map.of("address", ram.address(bits), "output", ram.vote(bits));
    }
}
