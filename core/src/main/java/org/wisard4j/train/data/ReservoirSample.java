package org.wisard4j.train.data;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.wisard4j.WisardException;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Selection;
import org.wisard4j.table.SparseRows;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;

/**
 * A bounded, uniform sample from the whole of a source, which is often sorted by label. Each row draws a ticket from
 * the seed and its number, and the lowest tickets stay, so neither batch sizes nor the heap change the sample.
 */
public final class ReservoirSample {
    /** A larger sample chooses better settings, but takes more time and heap. Wide rows meet the bytes first. */
    private static final int MAX_ROWS = 20_000;

    private static final int MIN_ROWS = 200;
    private static final long MAX_BYTES = 24 << 20;

    private final int capacity;

    /** What a dense row takes, where a sample of sparse rows may grow past the capacity; else 0. */
    private final long denseBytes;

    private final long seed;
    private final List<Table> held = new ArrayList<>();
    private long[] tickets = new long[0];
    private long highestTicket = Long.MAX_VALUE;

    /** The source may draw on another thread, and reads only the rows whose tickets are not above this. */
    private volatile long highestWanted = Long.MAX_VALUE;

    private final TicketQueue ticketsOfRowsToCome = new TicketQueue();
    private long rowsSeen;

    /** Every batch, for as long as they are small enough to keep, so that the source need not be read again. */
    private final List<Table> whole = new ArrayList<>();

    private final long mostWholeBytes = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 16);
    private long wholeBytes;

    private ReservoirSample(int capacity, long denseBytes, long seed) {
        this.capacity = capacity;
        this.denseBytes = denseBytes;
        this.seed = seed;
    }

    /** Samples the layout's input columns, then the {@code extra} ones. */
    public static ReservoirSample draw(TableSource source, Layout layout, Selection extra, long seed)
            throws IOException {
        return draw(source, layout, extra, new ReservoirSample(capacityFor(layout), 0, seed));
    }

    /** The same with up to {@code capacity} rows. */
    public static ReservoirSample draw(TableSource source, Layout layout, Selection extra, long seed, int capacity)
            throws IOException {
        return draw(source, layout, extra, new ReservoirSample(capacity, 0, seed));
    }

    /** The same with more rows if they prove {@link #isSparse}, for a caller that will never make all of them dense. */
    static ReservoirSample drawMoreIfSparse(TableSource source, Layout layout, Selection extra, long seed)
            throws IOException {
        long denseBytes = layout.inputPositions().length > SparseRows.FEW_COLUMNS ? typicalBytes(layout) : 0;
        return draw(source, layout, extra, new ReservoirSample(capacityFor(layout), denseBytes, seed));
    }

    private static int capacityFor(Layout layout) {
        return (int) Math.max(MIN_ROWS, Math.min(MAX_ROWS, MAX_BYTES / typicalBytes(layout)));
    }

    private static ReservoirSample draw(TableSource source, Layout layout, Selection extra, ReservoirSample sample)
            throws IOException {
        source.read(
                layout.inputsIn(source).and(extra), sample::drawTicket, batch -> sample.add(batch, source.progress()));
        if (sample.rowsSeen == 0) {
            throw new WisardException(source.name() + ": there are no rows to learn from");
        }
        sample.prune();
        return sample;
    }

    /** About what one row's inputs take. */
    public static long typicalBytes(Layout layout) {
        return layout.inputs().fields().stream()
                .mapToLong(ReservoirSample::typicalBytes)
                .sum();
    }

    private static long typicalBytes(Field field) {
        return switch (field.type()) {
            case IMAGE -> field.shape().size();
            case SERIES -> 4096;
            case TEXT -> 256;
            case NUMBER, BOOLEAN, TIME, CATEGORY, ID -> Double.BYTES;
        };
    }

    /** The sampled rows, in the source's order. */
    public Table rows() {
        return held.get(0);
    }

    /** Whether the rows are wide and sparse, and were drawn by {@link #drawMoreIfSparse}. */
    boolean isSparse() {
        return denseBytes > 0
                && !held.isEmpty()
                && held.stream().allMatch(batch -> SparseRows.behind(batch).isPresent());
    }

    /** How many rows the source has. */
    public long rowsSeen() {
        return rowsSeen;
    }

    /** All of the source's batches, or none if they were too large to keep. */
    List<Table> whole() {
        return whole;
    }

    private boolean drawTicket() {
        long ticket = Hashes.combine(seed, rowsSeen++);
        boolean wanted = ticket <= highestWanted;
        if (wanted) {
            ticketsOfRowsToCome.add(ticket);
        }
        return wanted;
    }

    private void add(Table batch, double progress) {
        wholeBytes += wholeBytes > mostWholeBytes ? 0 : batch.sizeInBytes();
        if (progress > 0 && wholeBytes / progress > mostWholeBytes) {
            wholeBytes = Long.MAX_VALUE;
        }
        keep(batch, ticketsOfRowsToCome.take(batch.rows()));
        if (tickets.length >= 2 * capacity
                && (!isSparse()
                        || tickets.length >= 2 * MAX_ROWS
                        || LongStream.of(sparseBytes()).sum() >= 2 * MAX_BYTES)) {
            prune();
        }
        if (wholeBytes > mostWholeBytes) {
            whole.clear();
            highestWanted = highestTicket;
        } else {
            whole.add(batch);
        }
    }

    private void keep(Table batch, long[] drawn) {
        int[] lucky = IntStream.range(0, drawn.length)
                .filter(row -> drawn[row] <= highestTicket)
                .toArray();
        if (lucky.length == 0) {
            return;
        }
        held.add(lucky.length == drawn.length ? batch : batch.selectRows(lucky));
        int before = tickets.length;
        tickets = Arrays.copyOf(tickets, before + lucky.length);
        for (int i = 0; i < lucky.length; i++) {
            tickets[before + i] = drawn[lucky[i]];
        }
    }

    /** Drops all but the lowest tickets, and joins what is left into one table. */
    private void prune() {
        long[] drawn = tickets;
        long[] sorted = drawn.clone();
        Arrays.sort(sorted);
        int room = isSparse() ? roomForSparse(sorted) : capacity;
        if (drawn.length > room) {
            highestTicket = sorted[room] - 1;
        }
        List<Table> batches = List.copyOf(held);
        held.clear();
        tickets = new long[0];
        int start = 0;
        for (Table batch : batches) {
            keep(batch, Arrays.copyOfRange(drawn, start, start + batch.rows()));
            start += batch.rows();
        }
        Table joined = Table.concat(List.copyOf(held));
        held.clear();
        held.add(joined);
    }

    /** How many of the held rows fit, taken by rising ticket. */
    private int roomForSparse(long[] sortedTickets) {
        long[] bytes = sparseBytes();
        long[] bytesByTicket = new long[bytes.length];
        for (int row = 0; row < bytes.length; row++) {
            bytesByTicket[Arrays.binarySearch(sortedTickets, tickets[row])] += bytes[row];
        }
        int room = 0;
        for (long sum = 0; room < Math.min(MAX_ROWS, bytes.length) && sum + bytesByTicket[room] <= MAX_BYTES; ) {
            sum += bytesByTicket[room++];
        }
        return Math.max(capacity, room);
    }

    /** What each held row takes. */
    private long[] sparseBytes() {
        return held.stream()
                .flatMapToLong(batch -> IntStream.range(0, batch.rows())
                        .map(SparseRows.behind(batch).orElseThrow()::entriesOf)
                        .mapToLong(entries -> Math.min(denseBytes, (long) SparseRows.BYTES_PER_ENTRY * entries)))
                .toArray();
    }

    /** Hands tickets from the thread that reads to the one that samples. */
    private static final class TicketQueue {
        private long[] tickets = new long[64];
        private int size;

        synchronized void add(long ticket) {
            tickets = size < tickets.length ? tickets : Arrays.copyOf(tickets, 2 * size);
            tickets[size++] = ticket;
        }

        synchronized long[] take(int count) {
            long[] taken = Arrays.copyOf(tickets, count);
            size -= count;
            System.arraycopy(tickets, count, tickets, 0, size);
            return taken;
        }
    }
}
