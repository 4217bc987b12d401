package org.wisard4j.multipass;

import static org.wisard4j.multipass.lut.LutTables.TUPLE_SIZE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.BitInput;
import org.wisard4j.internal.format.BitOutput;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.Explainable;
import org.wisard4j.model.Ranking;
import org.wisard4j.model.Saturable;
import org.wisard4j.model.Saturation;
import org.wisard4j.model.lookup.Cells;
import org.wisard4j.model.lookup.Lookups;
import org.wisard4j.model.lookup.Readout;
import org.wisard4j.model.lookup.VoteCount;
import org.wisard4j.multipass.lut.LutTables;

/**
 * A WiSARD whose RAMs are an FPGA's look-up tables, of six inputs and 64 cells of one bit. The class with the most votes
 * wins, and among equals the first. Its scores are log odds. Wiring and cells are learned over many passes, so it cannot
 * learn more, untrain or merge.
 */
public final class LutClassifier implements Classifier, Explainable, Saturable, Lookups.Source {
    /** Its name in a model file. */
    public static final String KIND = "lut-classifier";

    /** Rows scored together: more share each visit to a RAM, until their scores leave the cache. */
    private static final int RUN = 2048;

    private final LutTables tables;
    private final List<String> labels;
    private final int width;
    private final double vote;
    private int threads = Workers.allCores();

    /** For the library's own learner, with sorted labels and the log odds that one vote stands for. */
    public LutClassifier(LutTables tables, List<String> labels, int width, double vote) {
        this.tables = tables;
        this.labels = List.copyOf(labels);
        this.width = width;
        this.vote = vote;
    }

    private int rams() {
        return labels.size() * tables.ramsPerClass();
    }

    /** The most look-up tables that the exported circuit takes, from encoded bits to the class. */
    public int luts() {
        return VoteCount.lutsOfClassifier(labels.size(), tables.ramsPerClass());
    }

    /**
     * The scores, row by row and class by class.
     *
     * @throws WisardException if a row has another width or base
     */
    public double[] scores(BitMatrix rows) {
        rows.checkShape(width, 2);
        int classes = labels.size();
        double[] scores = new double[Math.multiplyExact(rows.rows(), classes)];
        Workers.forEach(threads, (rows.rows() + RUN - 1) / RUN, run -> {
            int first = run * RUN;
            int count = Math.min(RUN, rows.rows() - first);
            int[][] votes = tables.scores(rows.slice(first, first + count));
            for (int own = 0; own < classes; own++) {
                for (int row = 0; row < count; row++) {
                    scores[(first + row) * classes + own] = votes[own][row] * vote;
                }
            }
        });
        return scores;
    }

    @Override
    public List<String> labels() {
        return labels;
    }

    @Override
    public List<String> classify(BitMatrix rows) {
        return MultiPassClassifier.answers(scores(rows), labels);
    }

    @Override
    public List<Ranking> rank(BitMatrix rows) {
        return MultiPassClassifier.rankings(scores(rows), labels);
    }

    @Override
    public Explainer explainer() {
        return new LutExplainer(this, tables, vote);
    }

    @Override
    public List<Saturation> saturation() {
        int each = tables.ramsPerClass();
        return IntStream.range(0, labels.size())
                .mapToObj(own -> new Saturation(
                        labels.get(own),
                        IntStream.range(own * each, (own + 1) * each)
                                .map(ram -> Long.bitCount(tables.cells(ram)))
                                .toArray(),
                        ram -> Long.SIZE))
                .toList();
    }

    @Override
    public Lookups lookups() {
        int[][] votes = new int[rams()][Long.SIZE];
        for (int ram = 0; ram < votes.length; ram++) {
            long cells = tables.cells(ram);
            Arrays.setAll(votes[ram], address -> (int) (cells >>> address) & 1);
        }
        return new Lookups(
                IntStream.range(0, rams()).mapToObj(tables::tuple).toArray(int[][]::new),
                new int[1],
                IntStream.range(0, labels.size())
                        .mapToObj(own -> new Lookups.Group(tables.ramsPerClass(), own, 1))
                        .toList(),
                new Cells.Dense(votes),
                Readout.Highest.of(labels, new int[labels.size()], Comparator.naturalOrder(), Readout.Highest.A_TIE));
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public void threads(int count) {
        threads = Workers.check(count);
    }

    @Override
    public long sizeInBytes() {
        return rams() * (20L + Integer.BYTES * TUPLE_SIZE + Long.BYTES);
    }

    @Override
    public Map<String, Object> describe() {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("width", width);
        facts.put("tupleSize", TUPLE_SIZE);
        facts.put("rams", rams());
        facts.put("luts", luts());
        facts.put("labels", labels);
        return facts;
    }

    @Override
    public String kind() {
        return KIND;
    }

    /** How many bytes of a file a RAM takes, with its wiring, on rows of this width. */
    public static double fileBytesPerRam(int width) {
        return Long.BYTES + TUPLE_SIZE * BitOutput.bitsFor(width - 1) / (double) Byte.SIZE;
    }

    @Override
    public void write(ModelOutput out) {
        out.writeNumber(width);
        out.writeDouble(vote);
        out.writeNumber(labels.size());
        labels.forEach(out::writeString);
        out.writeNumber(tables.ramsPerClass());
        BitOutput bits = new BitOutput();
        for (int ram = 0; ram < rams(); ram++) {
            for (int position : tables.tuple(ram)) {
                bits.write(position, BitOutput.bitsFor(width - 1));
            }
            bits.write(tables.cells(ram), Long.SIZE);
        }
        out.writeBytes(bits.toByteArray());
    }

    /** For the library itself: reads its part of a model file. */
    public static LutClassifier read(ModelInput in) {
        int width = in.readInt(BitMatrix.MAX_WIDTH);
        double vote = in.readDouble();
        ModelInput.require(width > 0 && vote >= Float.MIN_NORMAL && vote <= Float.MAX_VALUE, "a size is out of range");
        List<String> labels = new ArrayList<>();
        for (int left = in.readCount(1); left > 0; left--) {
            labels.add(in.readString());
        }
        ModelInput.require(
                labels.size() > 1
                        && labels.equals(labels.stream().distinct().sorted().toList()),
                "classes are too few, or out of order");
        long rams = (long) labels.size() * in.readInt(LutTables.MAX_RAMS_PER_CLASS);
        BitInput bits = new BitInput(in.readBytes());
        ModelInput.require(rams > 0 && rams <= bits.bitsLeft() / Long.SIZE, "RAMs are missing");
        int[][] tuples = new int[(int) rams][TUPLE_SIZE];
        long[] cells = new long[tuples.length];
        for (int ram = 0; ram < cells.length; ram++) {
            Arrays.setAll(tuples[ram], place -> (int) bits.read(BitOutput.bitsFor(width - 1)));
            ModelInput.require(Arrays.stream(tuples[ram]).allMatch(at -> at < width), "a RAM reads past the row");
            cells[ram] = bits.read(Long.SIZE);
        }
        return new LutClassifier(new LutTables(labels.size(), tuples, cells), labels, width, vote);
    }

    @Override
    public String toString() {
        return summary();
    }
}
