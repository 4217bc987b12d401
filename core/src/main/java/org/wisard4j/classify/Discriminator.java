package org.wisard4j.classify;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.score.BatchScorer;
import org.wisard4j.classify.score.RowScores;
import org.wisard4j.classify.score.ScoringOptions;
import org.wisard4j.classify.store.DiscriminatorSlot;
import org.wisard4j.classify.store.DiscriminatorStore;
import org.wisard4j.classify.store.Facts;
import org.wisard4j.classify.store.LabelledBatch;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Checks;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.memory.RamCells;
import org.wisard4j.model.Imaging;
import org.wisard4j.model.MentalImage;
import org.wisard4j.model.Regressor;

/**
 * A discriminator on its own: a model of one class, whose answer is its score.
 *
 * <pre>{@code
 * Discriminator letterA = new Discriminator(Wiring.random().tupleSize(4).draw(64, seed));
 * letterA.train(drawing);
 * int ramsThatKnowIt = letterA.score(anotherDrawing);
 * }</pre>
 */
public final class Discriminator extends DiscriminatorView implements Regressor, Imaging {
    /** Its name in a model file. */
    public static final String KIND = "discriminator";

    private long[] sums = {};
    private int rowsAtSums;
    private int threads = Workers.allCores();

    /** An empty discriminator for rows of bits. */
    public Discriminator(Mapping mapping) {
        this(mapping, 2, false);
    }

    /**
     * An empty discriminator for digits below {@code base}. With {@code ignoreZero}, address 0 never adds to a score.
     *
     * @throws IllegalArgumentException if the base is not from 2 to 256
     */
    public Discriminator(Mapping mapping, int base, boolean ignoreZero) {
        super(new DiscriminatorStore(base).add(KIND, mapping), ignoreZero);
    }

    private Discriminator(DiscriminatorSlot member, boolean ignoreZero) {
        super(member, ignoreZero);
    }

    /**
     * Reads what {@link #save} wrote.
     *
     * @throws IOException if the file cannot be read
     * @throws WisardException if it is damaged, or holds something else
     */
    public static Discriminator load(Path file) throws IOException {
        return ModelFile.load(file, KIND, Discriminator::read);
    }

    /**
     * Learns one row.
     *
     * @throws WisardException if a row has another width or base
     */
    public void train(byte[] row) {
        BitMatrix.checkRow(row, mapping().width(), base());
        member().checkRoomFor(1);
        member().bank.learn(row, member().id);
        member().rows++;
    }

    /**
     * Learns rows.
     *
     * @throws WisardException if a row has another width or base
     */
    public void train(BitMatrix rows) {
        member().checkRoomFor(rows.rows());
        labelled(rows).learn(List.of(member()), threads);
    }

    /**
     * Takes a row out. It is refused if a count would go below zero.
     *
     * @throws WisardException if it has not learned the row
     */
    public void untrain(byte[] row) {
        untrain(BitMatrix.of(new byte[][] {row}, base()));
    }

    /**
     * Takes rows out: all of them, or none.
     *
     * @throws WisardException if it has not learned a row
     */
    public void untrain(BitMatrix rows) {
        labelled(rows).unlearn(List.of(member()), threads);
    }

    private LabelledBatch labelled(BitMatrix rows) {
        rows.checkShape(mapping().width(), base());
        return new LabelledBatch(rows, Collections.nCopies(rows.rows(), KIND));
    }

    /**
     * How many RAMs know each row.
     *
     * @throws WisardException if a row has another width or base
     */
    public int[] score(BitMatrix rows) {
        int[] scores = new int[rows.rows()];
        new BatchScorer(List.of(member()), new ScoringOptions(Decision.none(), ignoreZero(), false, 0))
                .score(
                        rows,
                        row -> RowScores.NOBODY,
                        threads,
                        (bleacher, row) -> scores[row] = (int) bleacher.votes.scores[0]);
        return scores;
    }

    /** Each row's score. */
    @Override
    public double[] predict(BitMatrix rows) {
        if (rows() == 0) {
            throw Checks.untrained();
        }
        return Arrays.stream(score(rows)).asDoubleStream().toArray();
    }

    @Override
    public double[] coverage(BitMatrix rows) {
        return Arrays.stream(predict(rows))
                .map(score -> score / mapping().rams())
                .toArray();
    }

    /**
     * Sets one cell's count. {@link #rows} becomes the largest sum of one RAM's counts.
     *
     * @throws IllegalArgumentException if the count is negative, or the RAM has no such address
     */
    public void set(int ram, long address, int count) {
        int change = Checks.atLeast(0, count, "a count") - count(ram, address);
        refreshSums();
        member().checkRoomFor(sums[ram] + change - rows());
        member().bank.table(ram).add(address, member().id, change);
        boolean wasLargest = sums[ram] == rows();
        sums[ram] += change;
        member().rows = (int)
                (wasLargest && change < 0 ? Arrays.stream(sums).max().orElseThrow() : Math.max(rows(), sums[ram]));
        rowsAtSums = rows();
    }

    /**
     * Adds counts above 0 to one RAM, far faster than cell by cell. {@link #rows} follows as for {@link #set}.
     *
     * @throws IllegalArgumentException if a count is not above 0, or the RAM has no such address
     */
    public void add(int ram, RamCells cells) {
        for (int i = 0; i < cells.size(); i++) {
            checkAddress(ram, cells.addresses()[i]);
            if (cells.counts()[i] <= 0) {
                throw new IllegalArgumentException("a count to add must be above 0, not " + cells.counts()[i]);
            }
        }
        refreshSums();
        long sum = sums[ram] + cells.rows();
        member().checkRoomFor(sum - rows());
        member().bank.table(ram).addAll(cells, member().id);
        sums[ram] = sum;
        member().rows = (int) Math.max(rows(), sum);
        rowsAtSums = rows();
    }

    /** Each RAM's sum of counts is kept between calls of {@link #set}. Training moves it as it moves the rows. */
    private void refreshSums() {
        if (sums.length == 0) {
            sums = new long[mapping().rams()];
            for (int ram = 0; ram < sums.length; ram++) {
                int index = ram;
                member().bank.table(ram).forEach((address, id, count) -> sums[index] += count);
            }
        } else if (rowsAtSums != rows()) {
            Arrays.setAll(sums, ram -> sums[ram] + rows() - rowsAtSums);
        }
        rowsAtSums = rows();
    }

    @Override
    public List<MentalImage> mentalImages() {
        return DiscriminatorStore.mentalImages(List.of(member()));
    }

    @Override
    public int width() {
        return mapping().width();
    }

    @Override
    public void threads(int count) {
        threads = Workers.check(count);
    }

    @Override
    public Map<String, Object> describe() {
        Map<String, Object> facts = Facts.of(mapping(), base());
        facts.put("ignoreZero", ignoreZero());
        facts.put("rows", rows());
        return facts;
    }

    @Override
    public long sizeInBytes() {
        return member().bank.sizeInBytes();
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        out.writeBoolean(ignoreZero());
        out.writeNumber(base());
        DiscriminatorStore.write(out, List.of(member()), List.of());
    }

    /** For the library itself: reads its part of a model file. */
    public static Discriminator read(ModelInput in) {
        boolean ignoreZero = in.readBoolean();
        List<DiscriminatorSlot> members = new DiscriminatorStore(in.readInt(BitMatrix.MAX_BASE)).read(in, List.of());
        ModelInput.require(members.size() == 1, "a lone discriminator is not alone");
        return new Discriminator(members.get(0), ignoreZero);
    }
}
