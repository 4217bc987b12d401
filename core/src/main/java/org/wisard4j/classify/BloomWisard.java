package org.wisard4j.classify;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.memory.Bloom;
import org.wisard4j.memory.bloom.BloomCounters;
import org.wisard4j.memory.bloom.BloomFilters;
import org.wisard4j.model.Explainable;
import org.wisard4j.model.Imaging;
import org.wisard4j.model.MentalImage;
import org.wisard4j.model.Model;
import org.wisard4j.model.OnlineClassifier;
import org.wisard4j.model.Ranking;
import org.wisard4j.model.Saturable;
import org.wisard4j.model.Saturation;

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
public final class BloomWisard implements Saturable, OnlineClassifier, Explainable, Imaging {
    public static final String KIND = "bloom-wisard";

    private final BloomCounters counters;
    private BloomClasses classes;
    private int threads;

    private BloomWisard(BloomCounters counters, BloomClasses classes, int threads) {
        this.counters = counters;
        this.classes = classes;
        this.threads = threads;
    }

    /**
     * A model that has learned nothing.
     *
     * @param like gives its mapping, base, ignoreZero, seed, threads and any fixed level, but no cells. It must know
     *     its width, have one mapping for all classes and not be balanced.
     */
    public static BloomWisard of(Wisard like, Bloom size) {
        Mapping mapping = like.mappings().shared();
        if (mapping == null || !like.mappings().given().isEmpty() || like.balanced()) {
            throw new IllegalArgumentException(
                    "Bloom RAMs need a known width and one mapping for all classes, and cannot be balanced");
        }
        BloomFilters filters = new BloomFilters(mapping, like.base(), size, like.ignoreZero());
        return new BloomWisard(
                new BloomCounters(filters, like.decision().level), BloomClasses.none(like.seed()), like.threads());
    }

    public static BloomWisard load(Path file) throws IOException {
        return ModelFile.load(file, KIND, BloomWisard::read);
    }

    @Override
    public void train(BitMatrix rows, List<String> labels) {
        LabelledBatch lesson = new LabelledBatch(rows, labels);
        if (rows.rows() == 0) {
            return;
        }
        rows.checkShape(width(), base());
        BloomClasses next = classes.after(lesson);
        counters.reserveIds(next.labels().size());
        classes = next;
        int[] ids = lesson.labels.stream()
                .mapToInt(label -> next.ids()[next.indexOf(label)])
                .toArray();
        counters.learn(
                rows, IntStream.of(lesson.classOfRow).map(index -> ids[index]).toArray(), threads);
    }

    @Override
    public void untrain(BitMatrix rows, List<String> labels) {
        throw refusal("untrain");
    }

    @Override
    public void merge(Model other) {
        throw refusal("merge");
    }

    private static WisardException refusal(String wish) {
        return new WisardException(
                "a model with Bloom RAMs cannot " + wish
                        + ", because its rows share counters and raise only some of them; train one with exact memory for that");
    }

    /** An entry votes when its count is above this. */
    public int level() {
        return counters.level();
    }

    /** Changes the level, which leaves the counts as they are. */
    public void level(int level) {
        counters.level(Decision.fixed(level).level);
    }

    /** The lowest level that gets the most of these validation rows right. Above 24, levels are tried 8% apart. */
    public int bestLevel(BitMatrix rows, List<String> labels) {
        LabelledBatch lesson = new LabelledBatch(rows, labels);
        classes.check(counters.filters(), rows);
        int[] truths = lesson.labels.stream().mapToInt(classes::indexOf).toArray();
        int[] levels =
                BloomCounters.levelsBelow(IntStream.of(classes.rows()).max().orElseThrow());
        long[][] entriesSet = counters.entriesAbove(levels);
        AtomicIntegerArray right = new AtomicIntegerArray(levels.length);
        counters.score(rows, levels, threads, (scores, row) -> {
            for (int index = 0; index < levels.length; index++) {
                long[] set = entriesSet[index];
                if (classes.winner(scores[index], id -> set[id]) == truths[lesson.classOfRow[row]]) {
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

    /** A copy with one bit an entry: whether its count is above the level. */
    public FrozenBloom freeze(int level) {
        classes.requireSome();
        return new FrozenBloom(
                counters.filtersAt(Decision.fixed(level).level),
                level,
                classes,
                QuantisedAttribution.of(profiles()),
                threads);
    }

    @Override
    public List<String> labels() {
        return classes.labels();
    }

    @Override
    public List<String> classify(BitMatrix rows) {
        return classes.classify(counters.filters(), rows, threads);
    }

    @Override
    public List<Ranking> rank(BitMatrix rows) {
        return classes.rank(counters.filters(), level(), rows, threads);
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
    public int width() {
        return counters.filters().mapping().width();
    }

    @Override
    public int base() {
        return counters.filters().base();
    }

    @Override
    public void threads(int count) {
        threads = Workers.check(count);
    }

    @Override
    public BloomWisard emptyCopy() {
        return new BloomWisard(
                new BloomCounters(counters.filters().emptyCopy(), level()), BloomClasses.none(classes.seed()), threads);
    }

    @Override
    public List<Saturation> saturation() {
        return classes.saturation(counters.filters());
    }

    @Override
    public long sizeInBytes() {
        return counters.sizeInBytes();
    }

    @Override
    public Map<String, Object> describe() {
        return classes.describe(counters.filters(), level());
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

    public static BloomWisard read(ModelInput in) {
        BloomCounters counters = new BloomCounters(BloomFilters.readShape(in), in.readInt(Integer.MAX_VALUE));
        BloomClasses classes = BloomClasses.read(in);
        counters.read(in, classes.rows());
        return new BloomWisard(counters, classes, in.threads());
    }
}
