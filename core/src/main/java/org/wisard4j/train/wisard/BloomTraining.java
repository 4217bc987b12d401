package org.wisard4j.train.wisard;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.BloomWisard;
import org.wisard4j.classify.Wisard;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.memory.Bloom;
import org.wisard4j.model.Calibration;
import org.wisard4j.model.Ranking;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Batch;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Training;
import org.wisard4j.train.Training.Estimate;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.search.Choice;
import org.wisard4j.train.search.Estimates;

/**
 * Trains a model with Bloom RAMs. No row can be taken out of those, so some are held back: they choose the level,
 * calibrate and give the estimate, and are learned last.
 */
public final class BloomTraining {
    private static final int MOST_HELD_BACK = 6000;
    private static final int FEWEST_ENTRIES = 256;
    private static final int MOST_ENTRIES = 8192;

    private final BloomWisard model;
    private final long seed;
    private final long oneIn;
    private final List<BitMatrix> heldRows = new ArrayList<>();
    private final List<String> heldLabels = new ArrayList<>();
    private long rowsSeen;

    private BloomTraining(BloomWisard model, long allRows, long seed) {
        this.model = model;
        this.seed = seed;
        this.oneIn = Math.max(5, allRows / MOST_HELD_BACK);
    }

    /** Refuses, before any search, what Bloom RAMs cannot do. */
    public static void check(Task task, TrainOptions options) {
        if (task != Task.CLASSIFY) {
            throw new IllegalArgumentException("Bloom RAMs only classify; leave out --memory, or use --task classify");
        }
        if (options.balanced || options.mappingPerClass) {
            throw new IllegalArgumentException(
                    "Bloom RAMs cannot be balanced or have a mapping for each class; leave that out, or --memory");
        }
        if (options.decision != null && !List.of("fixed", "none").contains(options.decision.name())) {
            throw new IllegalArgumentException("Bloom RAMs answer at one level; use --decide fixed[:LEVEL]");
        }
    }

    /** The settings that were found for exact RAMs, with Bloom RAMs in their place. */
    public static Choice convert(Choice exact, Examples examples, TrainOptions options) {
        if (!(exact.model() instanceof Wisard like)) {
            throw new IllegalArgumentException("a " + exact.model().kind() + " model cannot have Bloom RAMs");
        }
        Bloom size = options.bloomSize != null ? options.bloomSize : sizeFor(examples);
        return new Choice(exact.encoder(), BloomWisard.of(like, size), exact.summary());
    }

    /** Two to four entries for each row of an average class. */
    private static Bloom sizeFor(Examples examples) {
        long rowsEach =
                examples.allRows() / examples.labels().stream().distinct().count();
        return new Bloom(
                (int) Math.max(FEWEST_ENTRIES, Math.min(MOST_ENTRIES, 4 * Long.highestOneBit(rowsEach))),
                Bloom.DEFAULT_HASHES);
    }

    public static Training train(Pipeline pipeline, TableSource source, long allRows, TrainOptions options)
            throws IOException {
        BloomWisard model = (BloomWisard) pipeline.model();
        BloomTraining training = new BloomTraining(model, allRows, options.seed);
        pipeline.encode(source, pipeline.layout().labelIn(source), training::learnOrHoldBack);
        List<Estimate> estimates = training.finish(pipeline, options.decision == null || options.findLevel);
        Map<String, Object> facts = model.describe();
        String settings = String.format(
                Locale.ROOT,
                "%s; %s RAMs of tuple size %s; %s at level %d",
                pipeline.encoder(),
                facts.get("rams"),
                facts.get("tupleSize"),
                facts.get("memory"),
                model.level());
        return new Training(pipeline, training.rowsSeen, settings, estimates);
    }

    private void learnOrHoldBack(Batch batch) {
        List<String> labels = batch.labels();
        IntStream.Builder learned = IntStream.builder();
        IntStream.Builder held = IntStream.builder();
        for (int row = 0; row < labels.size(); row++) {
            if (batch.extra(0).isMissing(row)) {
                throw batch.values().error(row, batch.inputs(), "the label is missing");
            }
            (Math.floorMod(Hashes.combine(seed, rowsSeen++), oneIn) == 0 ? held : learned).add(row);
        }
        int[] now = learned.build().toArray();
        model.train(
                batch.bits().select(now),
                IntStream.of(now).mapToObj(labels::get).toList());
        int[] later = held.build().toArray();
        heldRows.add(batch.bits().select(later));
        IntStream.of(later).mapToObj(labels::get).forEach(heldLabels::add);
    }

    private List<Estimate> finish(Pipeline pipeline, boolean findLevel) {
        BitMatrix rows = BitMatrix.concat(heldRows);
        List<Estimate> estimates = List.of();
        if (!heldLabels.isEmpty() && !model.labels().isEmpty()) {
            if (findLevel) {
                model.level(model.bestLevel(rows, heldLabels));
            }
            List<Ranking> rankings = model.rank(rows);
            pipeline.calibration(Calibration.fit(rankings, heldLabels));
            estimates = List.of(Estimates.accuracy(rankings, heldLabels, "%,d held-out rows"));
        }
        model.train(rows, heldLabels);
        return estimates;
    }
}
