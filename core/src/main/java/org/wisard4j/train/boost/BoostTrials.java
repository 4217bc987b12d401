package org.wisard4j.train.boost;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.wisard4j.evaluate.split.Folds;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.multipass.WeightTables;
import org.wisard4j.multipass.boost.Boosted;
import org.wisard4j.multipass.boost.Booster;
import org.wisard4j.train.Metric;
import org.wisard4j.train.option.Hyperparameter;
import org.wisard4j.train.option.MethodSpec;
import org.wisard4j.train.search.SearchState;
import org.wisard4j.train.search.Trial;
import org.wisard4j.train.search.Validator;

/** Trains boosted RAMs with given settings: on every fold side by side, or at the end on all rows. */
final class BoostTrials {
    /** More RAMs in one trial gain little, and leave time for fewer trials. */
    private static final int MOST_RAMS = 4000;

    /** Bounds on a final model: its RAMs set the time of a prediction, its heap the time to load it. */
    private static final int MOST_RAMS_IN_ALL = 12_000;

    private static final long MOST_HEAP = 96 << 20;

    /** Rows that are easy to tell apart reward ever more RAMs by a hair, so the file is kept in step with the data. */
    private static final long FILE_BYTES_PER_ROW = 8000;

    /** A fall of the loss by less than this share does not count as one. */
    private static final double NOTICEABLE = 1e-3;

    private final SearchState state;
    private final Validator validation;
    private final BoostInputs inputs;

    BoostTrials(SearchState state, BoostInputs inputs) {
        this.state = state;
        this.validation = state.validation;
        this.inputs = inputs;
    }

    /** Adds RAMs until the held rows gain no more or it is {@code late}. Null if not one RAM fits the size limit. */
    @Nullable
    Trial run(MethodSpec method, int threads, BooleanSupplier late) {
        BoostInputs.Encoded encoded = inputs.get(method);
        Folds folds = validation.folds;
        int bags = state.fixed.has(Hyperparameter.BAGS) ? state.fixed.count(Hyperparameter.BAGS) : 1;
        long room = state.room(encoded.encoder(), method) / bags;
        boolean given = state.fixed.has(Hyperparameter.RAMS);
        if (room < (given ? method.count(Hyperparameter.RAMS) : 1)) {
            return null;
        }
        Booster[] boosters = new Booster[folds.count()];
        Workers.forEach(threads, boosters.length, fold -> {
            boosters[fold] = start(method, encoded, folds.training(fold), -1 - fold);
        });
        double began = state.budget.elapsed();
        int most = given
                ? method.count(Hyperparameter.RAMS)
                : (int) Math.min(
                        Math.min(room, Math.min(MOST_RAMS, ramsForTheRows(method))),
                        ramsInHeap(method) * 3 / Math.max(3, boosters.length));
        int rams = grow(boosters, Math.max(1, most), given, threads, late);
        int waves = (boosters.length - 1) / threads + 1;
        double seconds = 1.15 * (state.budget.elapsed() - began) / waves * rams / boosters[0].rams();
        double[][] scores = new double[boosters.length][];
        List<Boosted> models =
                Arrays.stream(boosters).map(booster -> booster.first(rams)).toList();
        Workers.forEach(threads, boosters.length, fold -> {
            scores[fold] = Boosted.average(List.of(models.get(fold)))
                    .scores(encoded.held().get(fold), 1);
        });
        List<Boosted> kept = models.subList(0, Math.min(boosters.length, mostBags(method, rams)));
        return state.judge(
                method.with(Hyperparameter.RAMS, rams).with(Hyperparameter.BAGS, kept.size()),
                encoded.encoder(),
                () -> Boosted.average(kept),
                Arrays.stream(scores).flatMapToDouble(Arrays::stream).toArray(),
                seconds);
    }

    private Booster start(MethodSpec method, BoostInputs.Encoded encoded, int[] rows, int stream) {
        Booster.Plan plan = new Booster.Plan(
                method.count(Hyperparameter.TUPLE),
                method.count(Hyperparameter.CANDIDATES),
                method.get(Hyperparameter.STEP),
                method.get(Hyperparameter.SMOOTHING),
                method.count(Hyperparameter.BITS));
        long seed = Hashes.combine(state.options.seed(), stream);
        return validation.classifies()
                ? Booster.forClasses(encoded.candidates(), validation.classes, validation.outputs(), rows, plan, seed)
                : Booster.forNumbers(
                        encoded.candidates(),
                        validation.examples.targets(),
                        validation.metric == Metric.MAE,
                        rows,
                        plan,
                        seed);
    }

    /** Returns how many RAMs to keep. */
    private int grow(Booster[] boosters, int most, boolean keepAll, int threads, BooleanSupplier late) {
        double[] losses = new double[boosters.length];
        double least = Double.POSITIVE_INFINITY;
        int best = 1;
        int rams = 0;
        do {
            int goal = Math.min(most, rams + Math.min(rams + 1, Math.max(8, rams / 16)));
            Workers.forEach(threads, boosters.length, fold -> {
                do {
                    boosters[fold].addRam();
                } while (boosters[fold].rams() < goal && !late.getAsBoolean());
                losses[fold] = boosters[fold].loss(validation.folds.held(fold));
            });
            rams = Arrays.stream(boosters).mapToInt(Booster::rams).min().orElseThrow();
            double loss = 0;
            for (double one : losses) {
                loss += one;
            }
            if (keepAll || loss < least * (1 - NOTICEABLE)) {
                least = loss;
                best = rams;
            }
            state.report();
        } while (rams < most && rams < best * 5L / 4 + 50 && !late.getAsBoolean());
        return best;
    }

    private long ramsForTheRows(MethodSpec method) {
        return (long) (FILE_BYTES_PER_ROW
                * validation.examples.rows()
                / state.bytesPerRam(inputs.get(method).encoder(), method));
    }

    private long ramsInHeap(MethodSpec method) {
        return Math.min(MOST_HEAP, Runtime.getRuntime().maxMemory() / 8)
                / WeightTables.heapBytesPerRam(method.count(Hyperparameter.TUPLE), validation.outputs());
    }

    /** How many models of so many RAMs may be averaged. */
    int mostBags(MethodSpec method, int rams) {
        if (state.fixed.has(Hyperparameter.BAGS)) {
            return state.fixed.count(Hyperparameter.BAGS);
        }
        if (state.fixed.has(Hyperparameter.RAMS)) {
            return 1;
        }
        long room = Math.min(state.room(inputs.get(method).encoder(), method), ramsInHeap(method));
        return (int) Math.max(1, Math.min(room, Math.min(MOST_RAMS_IN_ALL, ramsForTheRows(method))) / rams);
    }

    /** The average of up to {@code bags} models trained on all rows; the trial itself if none was ready in time. */
    Trial refit(Trial trial, int bags, BooleanSupplier late) {
        MethodSpec method = trial.method();
        BoostInputs.Encoded encoded = inputs.get(method);
        int rams = method.count(Hyperparameter.RAMS);
        Boosted[] done = new Boosted[bags];
        Workers.forEach(state.options.threads(), bags, bag -> {
            if (late.getAsBoolean()) {
                return;
            }
            Booster booster = start(method, encoded, validation.folds.allRows(), bag);
            while (booster.rams() < rams && !late.getAsBoolean()) {
                booster.addRam();
            }
            if (booster.rams() == rams) {
                done[bag] = booster.first(rams);
            }
            state.report();
        });
        List<Boosted> ready = Arrays.stream(done).takeWhile(Objects::nonNull).toList();
        return ready.isEmpty()
                ? trial
                : state.refitted(trial, method.with(Hyperparameter.BAGS, ready.size()), Boosted.average(ready));
    }
}
