package org.wisard4j.train.wisard;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.wisard4j.classify.Decision;
import org.wisard4j.classify.WisardBuilder;
import org.wisard4j.encode.Encoder;
import org.wisard4j.model.Task;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;
import org.wisard4j.train.search.Choice;
import org.wisard4j.train.search.HeldOut;
import org.wisard4j.train.search.LineSearch;
import org.wisard4j.train.search.ModelFamily;

/** Chooses a WiSARD's design, tuple size, RAM count and way to decide, by exact leave-one-out on a sample. */
public final class ClassifierSearch {
    /** The options that it takes, as does a family that builds on its choice. */
    public static final Set<Option<?>> OPTIONS =
            Option.union(Option.WIRING, Set.of(Option.MAPPING_PER_CLASS, Option.DECISION, Option.BALANCED));

    /** The family of plain WiSARDs. */
    public static final ModelFamily FAMILY = new ModelFamily(
            "a WiSARD that classifies",
            OPTIONS,
            (rows, options) -> rows.task == Task.CLASSIFY && !options.grows(),
            (rows, options) -> choose(rows.examples, options));

    private static final int USUAL_RAMS = 200;
    private static final int IMAGE_RAMS = 300;
    private static final int MOST_RAMS = 1000;
    private static final int FEWEST_RAMS = 32;

    /** Small data gets more RAMs, up to about this many writes in all, because there they cost nothing. */
    private static final int FREE_WRITES = 600_000;

    /** Large data gets fewer RAMs once the model would pass this many cells, a few hundred megabytes. */
    private static final double MOST_CELLS = 12e6;

    private static final Decision BLEACHING = Decision.bleaching();

    private final Options options;
    private final LeaveOneOutTrials trials;
    private Decision decision;
    private InputDesign design;
    private int tupleSize;

    private ClassifierSearch(InputDesign first, LeaveOneOutTrials trials, Options options) {
        this.options = options;
        this.trials = trials;
        this.decision = options.fixed(Option.DECISION).orElse(BLEACHING);
        this.design = first;
        this.tupleSize = options.get(Option.TUPLE_SIZE, LineSearch.USUAL_SIZE);
    }

    public static Choice choose(Examples examples, Options options) {
        return choose(Designs.of(examples, options), examples, options);
    }

    /** The same among given designs. */
    static Choice choose(List<InputDesign> designs, Examples examples, Options options) {
        if (options.sizesAreGiven() && !options.isToBeFound(Option.DECISION)) {
            Decision decision = options.fixed(Option.DECISION).orElse(BLEACHING);
            return choice(
                    designs.get(0),
                    options.get(Option.TUPLE_SIZE),
                    options.get(Option.RAMS),
                    decision,
                    examples,
                    options);
        }
        int rams = options.get(Option.RAMS, usualRams(designs.get(0), examples));
        ClassifierSearch search =
                new ClassifierSearch(designs.get(0), new LeaveOneOutTrials(examples, rams, options), options);
        search.findDesignAndSize(designs);
        search.findDecision(examples);
        return search.scaleUp(rams, examples);
    }

    private static int usualRams(InputDesign design, Examples examples) {
        if (design instanceof PixelDesign) {
            return (int) Math.max(IMAGE_RAMS, Math.min(MOST_RAMS, FREE_WRITES / examples.allRows()));
        }
        long toCoverTheRow = design.encoder(1, 1).width() / 32;
        return (int) Math.max(
                USUAL_RAMS, Math.min(MOST_RAMS, Math.max(toCoverTheRow, FREE_WRITES / examples.allRows())));
    }

    private void findDesignAndSize(List<InputDesign> designs) {
        double best = findSize(design, 0);
        for (InputDesign rival : designs.subList(1, designs.size())) {
            // Only a rival that is about as good at this size, or the next longer, earns a search of its own.
            double glance = options.has(Option.TUPLE_SIZE)
                    ? score(rival, tupleSize)
                    : Math.max(score(rival, tupleSize), score(rival, LineSearch.next(tupleSize)));
            if (glance > best) {
                best = Math.max(best, findSize(rival, best + trials.noise(best) / 2));
            }
        }
    }

    /** Adopts a design at its best size if that scores above {@code toBeat}, and then returns its score. */
    private double findSize(InputDesign candidate, double toBeat) {
        int size = tupleSize;
        double score = score(candidate, size);
        if (!options.has(Option.TUPLE_SIZE)) {
            LineSearch line = new LineSearch(rung -> score(candidate, rung), size, trials.noise(score));
            size = line.bestSize();
            score = line.bestScore();
        }
        if (score <= toBeat) {
            return 0;
        }
        design = candidate;
        tupleSize = size;
        return score;
    }

    private void findDecision(Examples examples) {
        if (options.isToBeFound(Option.DECISION)) {
            decision = Decision.fixed(trials.bestLevel(design, tupleSize, examples));
        } else if (!options.has(Option.DECISION)) {
            Decision share = Decision.share();
            double usual = score(design, tupleSize);
            if (trials.of(design, tupleSize, share).score() > usual + trials.noise(usual) / 2) {
                decision = share;
            }
        }
    }

    private double score(InputDesign candidate, int size) {
        return trials.of(candidate, size, decision).score();
    }

    /**
     * More rows and more RAMs than the trials had both favour longer tuples, by a few percent for each doubling. Cells
     * grow as a power of the rows that is nearer 1 the more of them are new.
     */
    private Choice scaleUp(int usualRams, Examples examples) {
        double perRam = trials.of(design, tupleSize, decision).addressesPerRam().getAsDouble();
        double cellsPerRam = perRam * StrictMath.pow(trials.growth(), 0.7 + 0.3 * Math.min(1, perRam / trials.rows()));
        int rams = options.get(Option.RAMS, (int) Math.max(FEWEST_RAMS, Math.min(usualRams, MOST_CELLS / cellsPerRam)));
        double doublings = StrictMath.log(Math.min(64, trials.growth() * rams / trials.rams())) / StrictMath.log(2);
        int longer = (int) Math.round(tupleSize * (1 + 0.06 * Math.max(0, doublings)));
        int size = options.has(Option.TUPLE_SIZE) || options.isToBeFound(Option.DECISION)
                ? tupleSize
                : Math.min(longer, Math.max(tupleSize, Long.SIZE));
        return choice(design, size, rams, decision, examples, options);
    }

    private static Choice choice(
            InputDesign design, int tupleSize, int rams, Decision decision, Examples examples, Options options) {
        Encoder encoder = design.encoder(tupleSize, rams);
        WisardBuilder settings = LeaveOneOutTrials.builder(design, tupleSize, rams, options)
                .width(encoder.width())
                .base(encoder.base())
                .mappingPerClass(options.has(Option.MAPPING_PER_CLASS))
                .decision(decision);
        Choice choice = new Choice(
                encoder,
                settings.build(),
                String.format(
                        Locale.ROOT,
                        "%s (%,d bits); %s; %,d RAMs; tuple size %d; decide by %s",
                        encoder,
                        encoder.width(),
                        design.name(),
                        rams,
                        tupleSize,
                        decision));
        if (!design.flattersItsRows() || examples.rows() != examples.allRows()) {
            return choice;
        }
        return choice.testedBy((trained, rows) -> HeldOut.byFolds(
                rows,
                examples.folds(CrossFitting.FOLDS, CrossFitting.FOLDS),
                known -> new Choice(
                        encoder, settings.wiring(design.wiringFrom(known)).build(), "")));
    }
}
