package org.wisard4j.train.wisard;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.BloomWisard;
import org.wisard4j.classify.Decision;
import org.wisard4j.classify.Wisard;
import org.wisard4j.evaluate.split.Folds;
import org.wisard4j.evaluate.split.Splitter;
import org.wisard4j.evaluate.split.StreamSplitter;
import org.wisard4j.memory.Bloom;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.TextColumn;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.data.TrainingRows;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;
import org.wisard4j.train.search.Choice;
import org.wisard4j.train.search.HeldOut;
import org.wisard4j.train.search.ModelFamily;

/**
 * The family of WiSARDs with Bloom RAMs. No row can be taken out of those, so some are held back: they choose the level,
 * calibrate and give the estimate, and are learned last.
 */
public final class BloomTraining {
    /** One row in five is held back, up to about this many, whose bits wait in memory. */
    private static final int MOST_HELD_BACK = 6000;

    /** On fewer rows the best level is partly the luckiest, so they are not ranked at the level that they chose. */
    private static final int FEW_HELD_BACK = 1000;

    /** Bounds on a RAM's entries: fewer make a smaller file, more let fewer addresses collide. */
    private static final int FEWEST_ENTRIES = 256;

    private static final int MOST_ENTRIES = 8192;

    public static final ModelFamily FAMILY = new ModelFamily(
            "Bloom RAMs",
            Option.union(Option.WIRING, Set.of(Option.MEMORY, Option.DECISION)),
            (rows, options) -> rows.task == Task.CLASSIFY && options.has(Option.MEMORY) && !options.grows(),
            BloomTraining::choose);

    private BloomTraining() {}

    private static Choice choose(TrainingRows rows, Options options) {
        Optional<Decision> decision = options.fixed(Option.DECISION);
        if (decision.isPresent() && decision.get().fixedLevel().isEmpty()) {
            throw new IllegalArgumentException("Bloom RAMs answer at one level; use `decision=fixed[:LEVEL]`");
        }
        Choice exact = ClassifierSearch.choose(rows.examples, options);
        BloomWisard model = BloomWisard.of(
                (Wisard) exact.model(), options.fixed(Option.MEMORY).orElseGet(() -> sizeFor(rows.examples)));
        Map<String, Object> facts = model.describe();
        String summary = "%s; %s RAMs of tuple size %s; %s"
                .formatted(exact.encoder(), facts.get("rams"), facts.get("tupleSize"), facts.get("memory"));
        return new Choice(
                exact.encoder(),
                model,
                summary,
                (pipeline, all) -> fit(pipeline, all, decision.isEmpty(), options.seed()));
    }

    /** Two to four entries for each row of an average class. */
    private static Bloom sizeFor(Examples examples) {
        long rowsEach =
                examples.allRows() / examples.labels().stream().distinct().count();
        return new Bloom(
                (int) Math.max(FEWEST_ENTRIES, Math.min(MOST_ENTRIES, 4 * Long.highestOneBit(rowsEach))),
                Bloom.DEFAULT_HASHES);
    }

    private static Choice.Fitted fit(Pipeline pipeline, TrainingRows rows, boolean findLevel, long seed)
            throws IOException {
        BloomWisard model = (BloomWisard) pipeline.model();
        long oneIn = Math.max(5, rows.examples.allRows() / MOST_HELD_BACK);
        StreamSplitter splitter = new StreamSplitter(
                oneIn,
                rows.examples.allRows(),
                rows.hasRepeats,
                rows.examples.splitter().hasRuns(),
                seed);
        List<BitMatrix> heldBits = new ArrayList<>();
        List<String> heldLabels = new ArrayList<>();
        IntStream.Builder heldGroups = IntStream.builder();

        pipeline.encodeLabelled(rows.all, pipeline.layout().labelIn(rows.all), batch -> {
            List<String> labels = batch.labels();
            IntStream.Builder learned = IntStream.builder();
            IntStream.Builder held = IntStream.builder();
            for (int row = 0; row < labels.size(); row++) {
                int own = row;
                if (splitter.holdsNext(
                        labels.get(row), () -> Arrays.hashCode(batch.bits().row(own)))) {
                    held.add(row);
                    heldLabels.add(labels.get(row));
                    heldGroups.add(splitter.group());
                } else {
                    learned.add(row);
                }
            }
            int[] now = learned.build().toArray();
            model.train(batch.bits().select(now), pick(labels, now));
            heldBits.add(batch.bits().select(held.build().toArray()));
        });
        BitMatrix held = BitMatrix.concat(heldBits);
        HeldOut answers = new HeldOut("%,d held-out rows" + HeldOut.remark(rows));
        if (!heldLabels.isEmpty() && !model.labels().isEmpty()) {
            int[] groups = heldGroups.build().toArray();
            if (findLevel && groups.length < FEW_HELD_BACK) {
                rankByHalves(model, held, heldLabels, groups, answers);
            }
            if (findLevel) {
                model.level(model.bestLevel(held, heldLabels));
            }
            if (!findLevel || groups.length >= FEW_HELD_BACK) {
                answers.add(model.rank(held), heldLabels, groups);
            }
        }
        model.train(held, heldLabels);
        return new Choice.Fitted(splitter.rows(), answers, " at level " + model.level());
    }

    /** Ranks each half of the groups at the level that is best for the other. */
    private static void rankByHalves(
            BloomWisard model, BitMatrix held, List<String> labels, int[] groups, HeldOut answers) {
        Folds halves = Splitter.grouped(
                        TextColumn.of(labels),
                        new TextColumn(
                                IntStream.of(groups).mapToObj(Integer::toString).toArray(String[]::new)))
                .folds(2, 2, 1);
        for (int half = 0; half < halves.count(); half++) {
            int[] own = halves.held(half);
            model.level(model.bestLevel(held.select(halves.training(half)), pick(labels, halves.training(half))));
            answers.add(
                    model.rank(held.select(own)),
                    pick(labels, own),
                    IntStream.of(own).map(row -> groups[row]).toArray());
        }
    }

    private static List<String> pick(List<String> labels, int[] rows) {
        return IntStream.of(rows).mapToObj(labels::get).toList();
    }
}
