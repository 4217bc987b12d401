package org.wisard4j.memory.index;

import org.wisard4j.WisardException;
import org.wisard4j.internal.util.Hashes;

/**
 * The indexing that RAM stores share: a table from address to a 32-bit value that is never 0. It probes linearly
 * while it is sparse, and becomes a directly indexed array once that is no larger.
 */
public final class AddressIndex {
    private static final int[] NO_HIGH_HALVES = {};
    private static final int MIN_SLOTS = 4;
    private static final int MAX_SLOTS = 1 << 30;

    private final int addressBits;
    private final boolean wide;

    /** The address's low half above the value; 0 when free. */
    private long[] slots = {};

    private int[] highHalves = NO_HIGH_HALVES;
    private long multiplier;
    private int size;
    private int limit;

    /** An index for addresses of up to this many bits. */
    public AddressIndex(int addressBits) {
        this.addressBits = addressBits;
        this.wide = addressBits > Integer.SIZE;
        resize(0);
    }

    /** Whether an address has no more bits than this index was made for. */
    public boolean accepts(long address) {
        return addressBits == Long.SIZE || address >>> addressBits == 0;
    }

    public int size() {
        return size;
    }

    /** How many more addresses fit before {@link #resize} is needed. */
    public int room() {
        return limit - size;
    }

    /** The value at an address, or 0. */
    public int get(long address) {
        return valueAt(slotOf(address));
    }

    /** Sets the value at an address, growing if need be. A value of 0 removes it. */
    public void put(long address, int value) {
        if (value == 0) {
            remove(slotOf(address));
            return;
        }
        if (room() == 0) {
            resize(size + size / 2 + 1);
        }
        putAt(slotOf(address), address, value);
    }

    /** The slot that holds the address, or the free one where it would go. */
    public int slotOf(long address) {
        return slotFrom(home(address), address);
    }

    /** The same, from a slot that was found for the address before others were added. */
    public int slotFrom(int start, long address) {
        int slot = start;
        while (clash(slot, address) != 0) {
            slot = next(slot);
        }
        return slot;
    }

    /**
     * Writes the slot of {@code addresses[i]} to {@code found[i]}. Whether a probe ends cannot be predicted, so this
     * takes no branch on it: each round probes once for every address still on a list, and many cache misses overlap.
     *
     * @param pending scratch space for {@code to - from} ints
     */
    public void findSlots(long[] addresses, int from, int to, int[] found, int[] pending) {
        int left = probeHomes(addresses, from, to, found, pending);
        while (left > 0) {
            left = probeNext(addresses, left, found, pending);
        }
    }

    private int probeHomes(long[] addresses, int from, int to, int[] found, int[] pending) {
        int left = 0;
        for (int i = from; i < to; i++) {
            long address = addresses[i];
            int slot = home(address);
            found[i] = slot;
            pending[left] = i;
            left += isNotZero(clash(slot, address));
        }
        return left;
    }

    private int probeNext(long[] addresses, int count, int[] found, int[] pending) {
        int left = 0;
        for (int k = 0; k < count; k++) {
            int i = pending[k];
            int slot = next(found[i]);
            found[i] = slot;
            pending[left] = i;
            left += isNotZero(clash(slot, addresses[i]));
        }
        return left;
    }

    /** Not 0 when the slot is taken, and by another address. A product makes the two tests one. */
    private long clash(int slot, long address) {
        long entry = slots[slot];
        int difference = (int) (entry >>> Integer.SIZE) ^ (int) address;
        if (wide) {
            difference |= highHalves[slot] ^ (int) (address >>> Integer.SIZE);
        }
        return (long) (int) entry * difference;
    }

    private static int isNotZero(long value) {
        return (int) ((value | -value) >>> (Long.SIZE - 1));
    }

    /** The value in the first slot where the address may be. Reading it early brings that slot into the cache. */
    public int peek(long address) {
        return valueAt(home(address));
    }

    /** Fetches the table into the cache if about this many look-ups follow. See {@link Prefetch} for the result. */
    public int prefetch(int lookups) {
        return Prefetch.of(slots, lookups) + Prefetch.of(highHalves, highHalves.length, lookups);
    }

    public int valueAt(int slot) {
        return (int) slots[slot];
    }

    /** Stores a value other than 0 in the slot that {@link #slotOf} gave. A new address needs {@link #room}. */
    public void putAt(int slot, long address, int value) {
        size += isZero(valueAt(slot));
        slots[slot] = address << Integer.SIZE | Integer.toUnsignedLong(value);
        if (wide) {
            highHalves[slot] = (int) (address >>> Integer.SIZE);
        }
    }

    /** Changes the value of an address that is in this slot. A value of 0 removes it. */
    public void replaceAt(int slot, long address, int value) {
        if (value == 0) {
            remove(slot);
        } else {
            putAt(slot, address, value);
        }
    }

    /** 1 for 0 and else 0, with no branch. */
    public static int isZero(int value) {
        return (int) ((Integer.toUnsignedLong(value) - 1) >>> (Long.SIZE - 1));
    }

    /** Slots are numbered from 0 up to this. */
    public int slots() {
        return slots.length;
    }

    public long addressAt(int slot) {
        return slots[slot] >>> Integer.SIZE | (wide ? (long) highHalves[slot] << Integer.SIZE : 0);
    }

    /** The slots that hold an address, in order. */
    public int[] takenSlots() {
        int[] taken = new int[size];
        for (int slot = 0, count = 0; count < taken.length; slot++) {
            taken[count] = slot;
            count += 1 - isZero(valueAt(slot));
        }
        return taken;
    }

    /** Every address, in unsigned order. */
    public long[] sortedAddresses() {
        int[] taken = takenSlots();
        long[] addresses = new long[size];
        for (int i = 0; i < addresses.length; i++) {
            addresses[i] = addressAt(taken[i]);
        }
        return RadixSort.sort(addresses, addressBits);
    }

    /** Makes room for {@code addresses} in all, with the slots then a little over half taken. */
    public void resize(long addresses) {
        long wanted = Math.max(MIN_SLOTS, Math.max(addresses, size) * 7 / 4);
        boolean direct = addressBits < 30 && (1L << addressBits) <= Math.max(256, wanted + wanted / 2);
        if (!direct && wanted > MAX_SLOTS) {
            throw new WisardException("a RAM would pass its limit of 600 million addresses; use a smaller tuple");
        }
        long[] oldSlots = slots;
        int[] oldHighHalves = highHalves;
        long[] newSlots = new long[direct ? 1 << addressBits : (int) wanted];
        highHalves = wide ? new int[newSlots.length] : NO_HIGH_HALVES;
        slots = newSlots;
        multiplier = direct ? 1L << (Long.SIZE - addressBits) : Hashes.GOLDEN;
        limit = direct ? Integer.MAX_VALUE : (int) (wanted * 3 / 4);
        size = 0;
        for (int slot = 0; slot < oldSlots.length; slot++) {
            long entry = oldSlots[slot];
            if (entry != 0) {
                long address = entry >>> Integer.SIZE | (wide ? (long) oldHighHalves[slot] << Integer.SIZE : 0);
                putAt(slotOf(address), address, (int) entry);
            }
        }
    }

    public long sizeInBytes() {
        return 72 + (long) Long.BYTES * slots.length + (long) Integer.BYTES * highHalves.length;
    }

    /** Scales the hash to the table's length, which so need not be a power of two. */
    private int home(long address) {
        return (int) ((((address * multiplier) >>> Integer.SIZE) * slots.length) >>> Integer.SIZE);
    }

    private int next(int slot) {
        return slot + 1 == slots.length ? 0 : slot + 1;
    }

    /** Moves later entries back into the gap, so that no probe ends early and no tombstones gather. */
    private void remove(int slot) {
        if (valueAt(slot) == 0) {
            return;
        }
        int gap = slot;
        boolean direct = limit == Integer.MAX_VALUE;
        for (int at = next(gap); !direct && valueAt(at) != 0; at = next(at)) {
            int home = home(addressAt(at));
            if (Math.floorMod(at - home, slots.length) >= Math.floorMod(at - gap, slots.length)) {
                slots[gap] = slots[at];
                if (wide) {
                    highHalves[gap] = highHalves[at];
                }
                gap = at;
            }
        }
        slots[gap] = 0;
        size--;
    }
}
