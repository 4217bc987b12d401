package org.wisard4j.classify;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.attribute.FrequencyAttribution;
import org.wisard4j.classify.attribute.QuantisedAttribution;
import org.wisard4j.classify.store.BloomClasses;
import org.wisard4j.classify.store.LabelledBatch;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.memory.Bloom;
import org.wisard4j.memory.bloom.BloomCounters;
import org.wisard4j.memory.bloom.BloomFilters;
import org.wisard4j.model.Capability;
import org.wisard4j.model.Imaging;
import org.wisard4j.model.MentalImage;
import org.wisard4j.model.OnlineClassifier;

/**
 * A WiSARD whose RAMs are counting Bloom filters, as in BTHOWeN: its size is fixed, whatever it learns. It answers at
 * one bleaching level.
 *
 * <pre>{@code
 * BloomWisard model = BloomWisard.of(Wisard.builder().width(784).tupleSize(28).build(), new Bloom(1024, 2));
 * model.train(rows, labels);
 * model.level(model.bestLevel(validationRows, validationLabels));
 * FrozenBloom small = model.freeze(model.level());
 * }</pre>
 *
 * <p>Rows share counters, so it can neither untrain nor merge. Any number of threads may classify at once; a change
 * needs the model alone.
 */
public final class BloomWisard extends BloomClassifier implements OnlineClassifier, Imaging {
    /** Its name in a model file. */
    public static final String KIND = "bloom-wisard";

    private final BloomCounters counters;

    private BloomWisard(BloomCounters counters, BloomClasses classes, int threads) {
        super(classes, threads);
        this.counters = counters;
    }

    /**
     * A model that has learned nothing.
     *
     * @param like gives its mapping, base, ignoreZero, seed, threads and any fixed level, but no cells. It must know
     *     its width, have one mapping for all classes and not be balanced.
     * @throws IllegalArgumentException if the model {@code like} does not meet these conditions
     */
    public static BloomWisard of(Wisard like, Bloom size) {
        Mapping mapping = like.mappings().shared();
        if (mapping == null || !like.mappings().given().isEmpty() || like.balanced()) {
            throw new IllegalArgumentException(
                    "Bloom RAMs need a known width and one mapping for all classes, and cannot be balanced");
        }
        BloomFilters filters = new BloomFilters(mapping, like.base(), size, like.ignoreZero());
        return new BloomWisard(
                new BloomCounters(filters, like.decision().level()), BloomClasses.none(like.seed()), like.threads);
    }

    /**
     * Reads what {@link #save} wrote.
     *
     * @throws IOException if the file cannot be read
     * @throws WisardException if it is damaged, or holds something else
     */
    public static BloomWisard load(Path file) throws IOException {
        return ModelFile.load(file, KIND, BloomWisard::read);
    }

    @Override
    public void train(BitMatrix rows, List<String> labels) {
        LabelledBatch labelled = new LabelledBatch(rows, labels);
        if (rows.rows() == 0) {
            return;
        }
        rows.checkShape(width(), base());
        BloomClasses next = classes.after(labelled);
        counters.reserveIds(next.labels().size());
        classes = next;
        int[] ids = labelled.labels.stream()
                .mapToInt(label -> next.ids()[next.indexOf(label)])
                .toArray();
        counters.learn(
                rows, IntStream.of(labelled.classOfRow).map(index -> ids[index]).toArray(), threads);
    }

    @Override
    public void untrain(BitMatrix rows, List<String> labels) {
        require(Capability.UNTRAIN);
    }

    @Override
    public Optional<String> whyNot(Capability wish) {
        return switch (wish) {
            case UPDATE, FREEZE -> Optional.empty();
            case UNTRAIN, MERGE, LEAVE_ONE_OUT ->
                Optional.of(
                        "the rows in Bloom RAMs share counters and raise only some of them; train one with exact memory for that");
            case SELF_TRAIN -> OnlineClassifier.super.whyNot(wish);
        };
    }

    @Override
    public int level() {
        return counters.level();
    }

    /**
     * Changes the level, which leaves the counts as they are.
     *
     * @throws IllegalArgumentException if the level is negative
     */
    public void level(int level) {
        counters.level(Decision.fixed(level).level());
    }

    /**
     * The lowest level that gets the most of these validation rows right. Above 24, levels are tried 8% apart.
     *
     * @throws WisardException if the model has learned nothing, or the rows or labels do not suit it
     */
    public int bestLevel(BitMatrix rows, List<String> labels) {
        LabelledBatch labelled = new LabelledBatch(rows, labels);
        classes.check(counters.filters(), rows);
        int[] truths = labelled.labels.stream().mapToInt(classes::indexOf).toArray();
        int[] levels =
                BloomCounters.levelsBelow(IntStream.of(classes.rows()).max().orElseThrow());
        long[][] entriesSet = counters.entriesAbove(levels);
        AtomicIntegerArray right = new AtomicIntegerArray(levels.length);
        counters.score(rows, levels, threads, (scores, row) -> {
            for (int index = 0; index < levels.length; index++) {
                long[] set = entriesSet[index];
                if (classes.winner(scores[index], id -> set[id]) == truths[labelled.classOfRow[row]]) {
                    right.incrementAndGet(index);
                }
            }
        });
        int best = 0;
        for (int index = 1; index < levels.length; index++) {
            best = right.get(index) > right.get(best) ? index : best;
        }
        return levels[best];
    }

    /**
     * A copy with one bit an entry: whether its count is above the level.
     *
     * @throws WisardException if the model has learned nothing
     * @throws IllegalArgumentException if the level is negative
     */
    public FrozenBloom freeze(int level) {
        classes.requireSome();
        return new FrozenBloom(
                counters.filtersAt(Decision.fixed(level).level()),
                level,
                classes,
                QuantisedAttribution.of(profiles()),
                threads);
    }

    @Override
    BloomFilters filters() {
        return counters.filters();
    }

    @Override
    public List<MentalImage> mentalImages() {
        return IntStream.range(0, labels().size())
                .mapToObj(index -> new MentalImage(
                        labels().get(index),
                        classes.rows()[index],
                        counters.mentalImage(classes.ids()[index]),
                        counters.filters().mapping()))
                .toList();
    }

    private FrequencyAttribution profiles() {
        return new FrequencyAttribution(classes.rows(), index -> counters.mentalImage(classes.ids()[index]));
    }

    @Override
    public Explainer explainer() {
        return classes.explainer(counters.filters(), profiles());
    }

    @Override
    public BloomWisard emptyCopy() {
        return new BloomWisard(
                new BloomCounters(counters.filters().emptyCopy(), level()), BloomClasses.none(classes.seed()), threads);
    }

    @Override
    public long sizeInBytes() {
        return counters.sizeInBytes();
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        counters.filters().writeShape(out);
        out.writeNumber(level());
        classes.write(out);
        counters.write(out, classes.ids());
    }

    /** For the library itself: reads its part of a model file. */
    public static BloomWisard read(ModelInput in) {
        BloomCounters counters = new BloomCounters(BloomFilters.readShape(in), in.readInt(Integer.MAX_VALUE));
        BloomClasses classes = BloomClasses.read(in);
        counters.read(in, classes.rows());
        return new BloomWisard(counters, classes, in.threads());
    }
}
