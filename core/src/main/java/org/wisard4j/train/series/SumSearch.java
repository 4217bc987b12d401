package org.wisard4j.train.series;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.CanvasOptions;
import org.wisard4j.encode.CanvasOptions.Motion;
import org.wisard4j.encode.KernelCanvas;
import org.wisard4j.encode.series.LocalShapes;
import org.wisard4j.encode.series.Outline;
import org.wisard4j.encode.series.Rhythm;
import org.wisard4j.encode.series.SeriesFeatures;
import org.wisard4j.encode.series.Signals;
import org.wisard4j.encode.series.Spectrogram;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Batch;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Layout;
import org.wisard4j.table.SeriesColumn;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.data.Examples;
import org.wisard4j.train.data.TrainingRows;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;
import org.wisard4j.train.search.Choice;
import org.wisard4j.train.search.HeldOut;
import org.wisard4j.train.search.ModelFamily;

/**
 * The default for rows that are one series. Each of its thousands of features says little, and rows are often few, so
 * tuples of them alone would learn slowly. So the recipe holds sums of the features, fitted by ridge regression, and
 * the cells count rows by thresholds of those sums.
 */
public final class SumSearch {
    public static final ModelFamily FAMILY = new ModelFamily(
            "fitted sums of a series' features",
            Set.of(Option.ENCODER, Option.MODEL, Option.RAMS, Option.DECISION, Option.BALANCED),
            SumSearch::accepts,
            SumSearch::choose);

    /** The kinds of features are weighed on this many rows. The time for that grows with their cube. */
    private static final int ROWS_FOR_THE_BLEND = 400;

    /** Each class costs a sum, and a bit in every tuple. */
    private static final int MOST_CLASSES = 256;

    private static final int FEWEST_ROWS = 4;

    /** More features gain a little accuracy, and cost time in proportion. Short series have fewer shapes to show. */
    private static final int SHAPES = 2600;

    private static final int SHAPES_FOR_A_STEP = 64;
    private static final int SHAPES_FOR_A_CHANNEL = 100;
    private static final int SHAPES_OF_A_SPECTROGRAM = 2000;
    private static final int KERNELS = 256;
    private static final double ACTIVATION = 0.04;

    /** A search for the best model takes this many times the features, unless it is given less time than this. */
    private static final int EFFORT_OF_A_SEARCH = 6;

    private static final Duration TIME_FOR_THAT = Duration.ofSeconds(20);

    private SumSearch() {}

    /** A limit on size, and a multi-pass method, need an encoder that is small and knows nothing of the labels. */
    private static boolean accepts(TrainingRows rows, Options options) {
        Examples sample = rows.examples;
        boolean suitsTask = rows.task == Task.REGRESS
                ? !options.has(Option.DECISION) && !options.has(Option.BALANCED)
                : rows.task == Task.CLASSIFY;
        if (!suitsTask
                || sample.inputs().schema().size() != 1
                || !(sample.inputs().column(0) instanceof SeriesColumn)
                || options.grows()
                || options.isToBeFound(Option.DECISION)
                || options.has(Option.MAX_SIZE)
                || options.has(Option.MAX_LUTS)
                || options.has(Option.METHOD)
                || (options.has(Option.ENCODER) && !options.get(Option.ENCODER).leavesSeriesOpen())) {
            return false;
        }
        Examples usable = Described.usable(sample);
        int classes = rows.task == Task.REGRESS ? 2 : new HashSet<>(usable.labels()).size();
        return usable.rows() >= FEWEST_ROWS && classes >= 2 && classes <= MOST_CLASSES;
    }

    private static Choice choose(TrainingRows rows, Options options) throws IOException {
        Examples usable = Described.usable(rows.examples);
        Examples some = usable.atMost(ROWS_FOR_THE_BLEND);
        Described trial = Described.of(some, kindsFor(Signals.present(some.inputs()), options), options);
        List<float[][]> products = trial.products();
        Blend blend = Blend.choose(products, trial.answers);
        boolean whole = !rows.hasRepeats && rows.examples.rows() == rows.examples.allRows();
        Described all = trial;
        if (!whole || some.rows() < usable.rows()) {
            List<SeriesFeatures> kinds =
                    blend.used(trial.kinds).stream().map(kind -> kind.kind).toList();
            blend = blend.withoutUnused();
            all = whole || usable.rows() >= Described.MOST_ROWS || options.has(Option.SAMPLE_OF)
                    ? Described.of(usable.atMost(Described.MOST_ROWS), kinds, options)
                    : Described.ofSource(rows, kinds, options);
            products = all.products();
        }
        SumModel model = new SumModel(new SumFit(all, products, blend, options.threads()), all.answers, options);
        String summary = String.format(
                Locale.ROOT,
                "%s (%,d bits); %,d RAMs; tuple size up to %d",
                model.encoder,
                model.encoder.width(),
                model.rams(),
                model.tupleSize());
        boolean encoded = whole && model.bits.rows() == rows.examples.rows();
        return new Choice(model.encoder, model.emptyModel(), summary, (pipeline, given) -> {
            long learned = encoded ? teach(pipeline, given.all, model.bits) : pipeline.train(given.all);
            return new Choice.Fitted(learned, model.test("on %,d held-out rows" + HeldOut.remark(given)), "");
        });
    }

    /** Teaches rows whose bits are known, which saves working out their features a second time. */
    private static long teach(Pipeline pipeline, TableSource source, BitMatrix bits) throws IOException {
        Layout layout = pipeline.layout();
        List<Table> batches = new ArrayList<>();
        layout.readLabelled(source, layout.labelAt(source, layout.label()), batches::add);
        return pipeline.train(new Batch(bits, Table.concat(batches), 1));
    }

    /** Local shapes come first, as the best guess. */
    private static List<SeriesFeatures> kindsFor(List<double[][]> all, Options options) {
        boolean thorough = options.has(Option.BEST)
                && options.get(Option.TIME, TIME_FOR_THAT).compareTo(TIME_FOR_THAT) >= 0;
        int effort = thorough ? EFFORT_OF_A_SEARCH : 1;
        long seed = options.seed();
        int shapes = Math.max(
                Math.min(SHAPES, SHAPES_FOR_A_STEP * Math.min(SHAPES, Signals.usualLength(all))),
                Math.min(3 * SHAPES, SHAPES_FOR_A_CHANNEL * all.get(0).length));
        List<SeriesFeatures> kinds = new ArrayList<>();
        kinds.add(LocalShapes.fit(all, effort * shapes, seed));
        if (Spectrogram.suits(all)) {
            kinds.add(Spectrogram.fit(all, effort * SHAPES_OF_A_SPECTROGRAM, seed));
        }
        kinds.add(Outline.fit(
                all, canvas(effort, seed).standardiseByTraining(true).time(true).motion(Motion.SLOPE)));
        kinds.add(Outline.fit(all, canvas(effort, seed).motion(Motion.DIRECTION)));
        kinds.add(Rhythm.fit(all));
        return kinds;
    }

    private static CanvasOptions canvas(int effort, long seed) {
        return KernelCanvas.withKernels(effort * KERNELS)
                .activation(ACTIVATION)
                .bitsPerKernel(1)
                .kernelsFromData(true)
                .seed(seed);
    }
}
