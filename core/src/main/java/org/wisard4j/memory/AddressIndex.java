package org.wisard4j.memory;

import java.util.Arrays;
import org.wisard4j.WisardException;
import org.wisard4j.support.Hashes;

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
        long[] table = slots;
        int slot = home(address);
        while (holdsAnother(table[slot], (int) address) || (wide && differsAbove(slot, address))) {
            slot = next(slot);
        }
        return slot;
    }

    /** "Taken, and by another low half" as one test, since a hit and a miss are equally hard to predict. */
    private static boolean holdsAnother(long entry, int low) {
        return (long) (int) entry * ((int) (entry >>> Integer.SIZE) ^ low) != 0;
    }

    private boolean differsAbove(int slot, long address) {
        return (long) valueAt(slot) * (highHalves[slot] ^ (int) (address >>> Integer.SIZE)) != 0;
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

    /** 1 for 0 and else 0, with no branch. */
    static int isZero(int value) {
        return (int) ((Integer.toUnsignedLong(value) - 1) >>> (Long.SIZE - 1));
    }

    /** Slots are numbered from 0 up to this. */
    public int slots() {
        return slots.length;
    }

    public long addressAt(int slot) {
        return slots[slot] >>> Integer.SIZE | (wide ? (long) highHalves[slot] << Integer.SIZE : 0);
    }

    /** Every address, in unsigned order. */
    public long[] sortedAddresses() {
        long[] addresses = new long[size + 1];
        int count = 0;
        for (int slot = 0; slot < slots.length; slot++) {
            addresses[count] = addressAt(slot);
            count += 1 - isZero(valueAt(slot));
        }
        return RadixSort.sort(Arrays.copyOf(addresses, size), addressBits);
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
