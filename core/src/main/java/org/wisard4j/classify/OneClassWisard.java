package org.wisard4j.classify;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.oneclass.Rarity;
import org.wisard4j.classify.oneclass.RarityExplainer;
import org.wisard4j.classify.oneclass.Thresholds;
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
import org.wisard4j.model.Capability;
import org.wisard4j.model.Detector;
import org.wisard4j.model.Explainable;
import org.wisard4j.model.Imaging;
import org.wisard4j.model.MentalImage;
import org.wisard4j.model.Model;
import org.wisard4j.model.OnlineModel;
import org.wisard4j.model.Saturable;
import org.wisard4j.model.Saturation;
import org.wisard4j.model.Targets;

/**
 * A detector of anomalies: one discriminator that counts normal rows. A row is strange if few of them share its cells.
 * It updates, untrains and merges exactly. A trainer chooses its tuples and its threshold:
 *
 * <pre>{@code
 * Pipeline pipeline = Trainer.train(normalRows, new TrainOptions().falseAlarms(0.01)).pipeline();
 * double[] scores = pipeline.anomalyScores(newRows);
 * }</pre>
 */
public final class OneClassWisard implements Detector, OnlineModel, Explainable, Imaging, Saturable {
    /** Its name in a model file. */
    public static final String KIND = "one-class";

    private final DiscriminatorSlot cells;
    private final Rarity rarity;
    private final Thresholds thresholds;
    private final int[] chainEnds;
    private double threshold;
    private int threads = Workers.allCores();

    private OneClassWisard(DiscriminatorSlot cells, Rarity rarity, Thresholds thresholds) {
        Mapping mapping = cells.bank.mapping();
        if (mapping.rams() != rarity.draws().length || mapping.tupleSize() > Long.SIZE) {
            throw new IllegalArgumentException(
                    "a one-class model needs a weight for each RAM, and tuples of up to 64 bits");
        }
        this.cells = cells;
        this.rarity = rarity;
        this.thresholds = thresholds;
        this.chainEnds = Rarity.chainEnds(mapping);
        this.threshold = thresholds.at(cells.rows);
    }

    /**
     * For the library itself: an empty model with this recipe.
     *
     * @throws IllegalArgumentException if the parts do not fit each other
     */
    @SuppressWarnings("exports")
    public static OneClassWisard of(Mapping mapping, Rarity rarity, Thresholds thresholds) {
        return new OneClassWisard(new DiscriminatorStore(2).add(NORMAL, mapping), rarity, thresholds);
    }

    /**
     * Reads what {@link #save} wrote.
     *
     * @throws IOException if the file cannot be read
     * @throws WisardException if it is damaged, or holds something else
     */
    public static OneClassWisard load(Path file) throws IOException {
        return ModelFile.load(file, KIND, OneClassWisard::read);
    }

    /**
     * Learns rows as normal.
     *
     * @throws WisardException if a row has another width or base
     */
    public void train(BitMatrix rows) {
        cells.checkRoomFor(rows.rows());
        batchOf(rows).learn(List.of(cells), threads);
        threshold = thresholds.at(cells.rows);
    }

    /** Learns the rows as normal, whatever their targets. */
    @Override
    public void train(BitMatrix rows, Targets targets) {
        train(rows);
    }

    /**
     * Takes rows out: all of them, or none.
     *
     * @throws WisardException if it has not learned a row
     */
    public void untrain(BitMatrix rows) {
        batchOf(rows).unlearn(List.of(cells), threads);
        threshold = thresholds.at(cells.rows);
    }

    @Override
    public void untrain(BitMatrix rows, Targets targets) {
        untrain(rows);
    }

    private LabelledBatch batchOf(BitMatrix rows) {
        rows.checkShape(width(), base());
        return new LabelledBatch(rows, Collections.nCopies(rows.rows(), NORMAL));
    }

    @Override
    public void merge(Model other) {
        other.require(Capability.MERGE);
        if (!(other instanceof OneClassWisard that && Arrays.equals(recipe(), that.recipe()))) {
            throw new WisardException("the models differ in tuples or threshold, so they cannot merge;"
                    + " train one with `like` the other");
        }
        cells.checkRoomFor(that.cells.rows);
        // Tables cannot be added to themselves while they are read.
        OneClassWisard source = that == this
                ? ModelFile.fromBytes(ModelFile.toBytes(this), threads, in -> {
                    in.expectKind(KIND);
                    return read(in);
                })
                : that;
        DiscriminatorStore.addAll(List.of(cells), List.of(source.cells), threads);
        threshold = thresholds.at(cells.rows);
    }

    private byte[] recipe() {
        return ModelFile.toBytes(emptyCopy());
    }

    @Override
    public Optional<String> whyNot(Capability wish) {
        return switch (wish) {
            case MERGE -> Optional.empty();
            case LEAVE_ONE_OUT -> Optional.of("it has no labels to test; untrain the row, and score it");
            default -> OnlineModel.super.whyNot(wish);
        };
    }

    @Override
    public OneClassWisard emptyCopy() {
        OneClassWisard copy = of(cells.bank.mapping(), rarity, thresholds);
        copy.threads = threads;
        return copy;
    }

    @Override
    public double[] anomalyScores(BitMatrix rows) {
        rows.checkShape(width(), base());
        return rarity.scores(trained(), chainEnds, rows, threads);
    }

    private DiscriminatorSlot trained() {
        if (cells.rows == 0) {
            throw Checks.untrained();
        }
        return cells;
    }

    @Override
    public double threshold() {
        return threshold;
    }

    /** The contributions add up to the row's anomaly score. */
    @Override
    public Explainer explainer() {
        return new RarityExplainer(trained(), rarity);
    }

    @Override
    public List<MentalImage> mentalImages() {
        return DiscriminatorStore.mentalImages(List.of(cells));
    }

    @Override
    public List<Saturation> saturation() {
        return DiscriminatorStore.saturation(List.of(cells));
    }

    @Override
    public int width() {
        return cells.bank.mapping().width();
    }

    @Override
    public void threads(int count) {
        threads = Workers.check(count);
    }

    @Override
    public Map<String, Object> describe() {
        Map<String, Object> facts = Facts.of(cells.bank.mapping(), base());
        facts.put("falseAlarms", thresholds.falseAlarms());
        facts.put("threshold", threshold);
        facts.put("rows", (long) cells.rows);
        facts.put("entries", cells.bank.addresses());
        return facts;
    }

    @Override
    public long sizeInBytes() {
        return cells.bank.sizeInBytes();
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        DiscriminatorStore.write(out, List.of(cells), List.of());
        rarity.write(out);
        thresholds.write(out);
    }

    /** For the library itself: reads its part of a model file. */
    public static OneClassWisard read(ModelInput in) {
        List<DiscriminatorSlot> members = new DiscriminatorStore(2).read(in, List.of());
        ModelInput.require(members.size() == 1, "a one-class model has other than one class");
        return new OneClassWisard(members.get(0), Rarity.read(in), Thresholds.read(in));
    }

    @Override
    public String toString() {
        return summary();
    }
}
