package org.wisard4j.train.chain;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.OneClassWisard;
import org.wisard4j.classify.oneclass.Thresholds;
import org.wisard4j.encode.EncoderSpec;
import org.wisard4j.evaluate.split.Splitter;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.model.Task;
import org.wisard4j.stream.Window;
import org.wisard4j.stream.WindowedDetector;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.NumberColumn;
import org.wisard4j.table.Table;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.data.TrainingRows;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;
import org.wisard4j.train.search.Choice;
import org.wisard4j.train.search.HeldOut;
import org.wisard4j.train.search.ModelFamily;
import org.wisard4j.train.wisard.Designs;

/** From a sample of mostly normal rows to a detector of anomalies. With no labels to steer by, its chains are random. */
public final class DetectorTraining {
    public static final ModelFamily FAMILY = new ModelFamily(
            "the task detect",
            Set.of(Option.ENCODER, Option.RAMS, Option.WINDOW, Option.FALSE_ALARMS),
            (rows, options) -> rows.task == Task.DETECT,
            DetectorTraining::choose);

    private static final double USUAL_FALSE_ALARMS = 0.01;

    /** The fine RAMs draw one part in this many of the sample. Fewer parts see more detail, but scores then drift more as the model grows. */
    private static final int PARTS_FOR_THE_FINEST_DRAW = 2;

    /** With a smaller draw, even a cell that holds every row would have some rarity. */
    private static final int SMALLEST_DRAW = 16;

    /** More chains steady the scores, and take longer to read. */
    private static final int FEWEST_CHAINS = 32;

    /** Images, series and wide tables get a chain for so many bits, up to a limit, so that most bits are read. */
    private static final int BITS_PER_CHAIN = 16;

    private static final int MOST_CHAINS = 256;

    /** Fitted thresholds would give no bit to a pixel that is always blank, where a mark is strangest. */
    private static final EncoderSpec FOR_PIXELS = EncoderSpec.parse("thermometer:4:32:288");

    /** For numbers that are too many for grids. */
    private static final int MOST_THRESHOLDS = 16;

    private static final int BITS_FOR_NUMBERS = 8192;

    private DetectorTraining() {}

    private static Choice choose(TrainingRows rows, Options options) {
        int window = options.get(Option.WINDOW, Window.MAX_SIZE);
        if (options.followsStream()) {
            throw new IllegalArgumentException(
                    "`window=auto` follows labels, and a detector has none; give a number of rows");
        }
        if (rows.examples.rows() < 2) {
            throw new WisardException(
                    rows.all.name() + ": it takes two rows or more to learn what is normal, so one sample is too few");
        }
        Examples sample = inUsableOrder(rows.examples, options.seed());
        ChainEncoding encoding = encodingOf(sample, options);
        double falseAlarms = options.get(Option.FALSE_ALARMS, USUAL_FALSE_ALARMS);
        int finestDraw = Math.max(SMALLEST_DRAW, Math.min(window, sample.rows()) / PARTS_FOR_THE_FINEST_DRAW);
        DetectorWiring wiring = new DetectorWiring(
                encoding.encoder.encode(sample.inputs(), options.threads()), encoding, finestDraw, options.seed());
        wiring.addChains(chains(encoding, options));
        wiring.addGuards(falseAlarms);
        ChainEncoding.Wired wired = encoding.wire(wiring.tuples());
        Thresholds unknown = new Thresholds(falseAlarms, new int[] {1}, new double[] {0});
        OneClassWisard trial = OneClassWisard.of(wired.mapping(), wiring.rarity(), unknown);
        trial.threads(options.threads());
        BitMatrix bits = wired.encoder().encode(sample.inputs(), options.threads());
        OneClassWisard model = OneClassWisard.of(
                wired.mapping(), wiring.rarity(), DetectorThresholds.of(trial, bits, falseAlarms, window));
        return new Choice(
                        wired.encoder(),
                        options.has(Option.WINDOW) ? WindowedDetector.of(model, window) : model,
                        summary(wired, wiring.guards(), sample.rows(), options))
                .testedBy((trained, all) -> new HeldOut(List.of()));
    }

    private static String summary(ChainEncoding.Wired wired, int guards, int rows, Options options) {
        double falseAlarms = options.get(Option.FALSE_ALARMS, USUAL_FALSE_ALARMS);
        return String.format(
                Locale.ROOT,
                "%s (%,d bits); %,d RAMs, %,d of them for one column; %sa threshold for %s%% of false alarms%s",
                wired.encoder(),
                wired.encoder().width(),
                wired.mapping().rams(),
                guards,
                options.has(Option.WINDOW) ? "window " + options.get(Option.WINDOW) + "; " : "",
                BigDecimal.valueOf(falseAlarms)
                        .movePointRight(2)
                        .stripTrailingZeros()
                        .toPlainString(),
                falseAlarms * (rows + 1) < 1
                        ? String.format(Locale.ROOT, ", but %,d rows can show no rate below 1 in %,d", rows, rows + 1)
                        : "");
    }

    /** Without the repeats that would vouch for each other, and shuffled if the order is only that of sorting. */
    private static Examples inUsableOrder(Examples all, long seed) {
        Table inputs = all.inputs();
        Table noAnswers =
                Table.builder().numbers("answer", new double[inputs.rows()]).build();
        int[] order = Splitter.of(inputs, noAnswers, 1).withoutRepeats();
        order = order.length < 2 ? IntStream.range(0, inputs.rows()).toArray() : order;
        if (IntStream.range(0, inputs.schema().size())
                .anyMatch(column -> inputs.column(column) instanceof NumberColumn numbers
                        && inputs.schema().field(column).type() == ColumnType.NUMBER
                        && isSorted(numbers.values()))) {
            new SeededRandom(seed).shuffle(order);
        }
        return all.select(order);
    }

    private static boolean isSorted(double[] values) {
        double direction = Math.signum(values[values.length - 1] - values[0]);
        return direction != 0
                && IntStream.range(1, values.length).allMatch(row -> (values[row] - values[row - 1]) * direction >= 0);
    }

    private static ChainEncoding encodingOf(Examples sample, Options options) {
        Table inputs = sample.inputs();
        boolean images = inputs.schema().fields().stream().anyMatch(field -> field.type() == ColumnType.IMAGE);
        EncoderSpec usual = images ? FOR_PIXELS : Designs.defaultEncoder(inputs, MOST_THRESHOLDS, BITS_FOR_NUMBERS);
        EncoderSpec spec = options.get(Option.ENCODER, usual).anonymous();
        ChainEncoding encoding = options.has(Option.ENCODER)
                ? ChainEncoding.of(inputs.schema(), spec.fit(inputs))
                : ChainEncoding.fit(
                        inputs, spec::fit, (columns, size) -> DetectorGrids.of(columns, size, options.seed()));
        if (Designs.requireBits(encoding.encoder).base() != 2) {
            throw new IllegalArgumentException("a detector reads bits, not digits; give another `encoder`");
        }
        return encoding;
    }

    private static int chains(ChainEncoding encoding, Options options) {
        if (options.has(Option.RAMS)) {
            return 1 + (options.get(Option.RAMS) - 1) / DetectorWiring.RAMS_PER_CHAIN;
        }
        int bits = encoding.inputs.stream()
                .mapToInt(input -> input instanceof Input.Bits plain && !plain.hashed() ? plain.positions().length : 2)
                .sum();
        return Math.max(FEWEST_CHAINS, Math.min(MOST_CHAINS, bits / BITS_PER_CHAIN));
    }
}
