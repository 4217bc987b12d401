package org.wisard4j.classify;

import java.io.IOException;
import java.nio.file.Path;
import java.util.SortedMap;
import org.wisard4j.WisardException;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.format.Storable;
import org.wisard4j.mapping.Mapping;

/**
 * One RAM on its own: a table of counts, addressed by the digits at its tuple's positions.
 *
 * <pre>{@code
 * Ram ram = new Ram(4, new int[] {0, 2});
 * ram.train(new byte[] {1, 0, 1, 0});
 * int count = ram.vote(new byte[] {1, 1, 1, 1}); // 1
 * }</pre>
 */
public final class Ram implements Storable {
    /** Its name in a model file. */
    public static final String KIND = "ram";

    private final Discriminator counts;

    /** A RAM that reads these positions of rows of {@code width} bits. */
    public Ram(int width, int[] tuple) {
        this(width, tuple, 2, false);
    }

    /**
     * The same for digits below {@code base}. With {@code ignoreZero}, address 0 never votes.
     *
     * @throws IllegalArgumentException if the tuple is empty or reads outside the row, or the base is not from 2 to 256
     */
    public Ram(int width, int[] tuple, int base, boolean ignoreZero) {
        this(new Discriminator(Mapping.of(width, tuple), base, ignoreZero));
    }

    private Ram(Discriminator counts) {
        this.counts = counts;
    }

    /**
     * Reads what {@link #save} wrote.
     *
     * @throws IOException if the file cannot be read
     * @throws WisardException if it is damaged, or holds something else
     */
    public static Ram load(Path file) throws IOException {
        return ModelFile.load(file, KIND, in -> {
            Discriminator counts = Discriminator.read(in);
            ModelInput.require(counts.mapping().rams() == 1, "a lone RAM is not alone");
            return new Ram(counts);
        });
    }

    /** A copy of the positions that it reads. */
    public int[] tuple() {
        return counts.mapping().tuple(0);
    }

    /**
     * The address that a row's digits at those positions spell.
     *
     * @throws WisardException if a row has another width or base
     */
    public long address(byte[] row) {
        return counts.addresses(row)[0];
    }

    /**
     * The count at the row's address.
     *
     * @throws WisardException if a row has another width or base
     */
    public int vote(byte[] row) {
        return counts.votes(row)[0];
    }

    /**
     * Adds 1 to the count at the row's address.
     *
     * @throws WisardException if a row has another width or base
     */
    public void train(byte[] row) {
        counts.train(row);
    }

    /**
     * Takes a row out. It is refused if the count would go below zero.
     *
     * @throws WisardException if the count is 0
     */
    public void untrain(byte[] row) {
        counts.untrain(row);
    }

    /**
     * The count at an address.
     *
     * @throws IllegalArgumentException if there is no such address
     */
    public int count(long address) {
        return counts.count(0, address);
    }

    /**
     * Sets the count at an address.
     *
     * @throws IllegalArgumentException if there is no such address, or the count is negative
     */
    public void set(long address, int count) {
        counts.set(0, address, count);
    }

    /** A copy of the counts above 0, by address in unsigned order. */
    public SortedMap<Long, Integer> cells() {
        return counts.cells(0);
    }

    /** For each position of a row, how many learned rows had that bit set; 0 outside the tuple. */
    public int[] mentalImage() {
        return counts.mentalImage();
    }

    /** Roughly the heap that it takes. */
    public long sizeInBytes() {
        return counts.sizeInBytes();
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        counts.write(out);
    }
}
