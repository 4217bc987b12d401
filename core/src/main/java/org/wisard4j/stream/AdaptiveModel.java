package org.wisard4j.stream;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.wisard4j.internal.util.Checks;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.model.Contributions;
import org.wisard4j.model.Explainable;
import org.wisard4j.model.OnlineModel;
import org.wisard4j.model.Saturable;
import org.wisard4j.model.Saturation;
import org.wisard4j.stream.adaptive.Ensemble;
import org.wisard4j.stream.adaptive.Plan;
import org.wisard4j.stream.adaptive.Reading;
import org.wisard4j.stream.adaptive.RowShape;

/**
 * A model that follows its stream. It starts from no rows, counts its latest ones in windows of several lengths, learns
 * how far to trust each RAM, and redraws the tuples that help least. It holds those latest rows, and so does its file.
 *
 * <p>It takes raw values, since no encoder could be fitted beforehand: a row is its numbers, then a code for each of its
 * categories, then any zeros and ones. NaN is a missing value. Where a row is given as bits, each number and each code
 * takes 64, lowest first, as a pipeline's encoder writes them.
 */
public abstract sealed class AdaptiveModel implements OnlineModel, Explainable, Saturable
        permits AdaptiveClassifier, AdaptiveRegressor {
    /** The bytes that a model may take, unless it is given another bound. */
    public static final long DEFAULT_MAX_MEMORY = Plan.DEFAULT_MEMORY;

    /** How many RAMs a model has, unless it is given another number. More are a little more accurate, and slower. */
    public static final int DEFAULT_RAMS = 128;

    final Ensemble ensemble;
    final RowShape shape;

    AdaptiveModel(Ensemble ensemble) {
        this.ensemble = ensemble;
        this.shape = ensemble.plan().shape();
    }

    /** How many rows it holds. While there are none, it refuses to answer. */
    public final int heldRows() {
        return ensemble.held();
    }

    /** The most rows that it holds, which the bound on its memory decides. */
    public final int longestWindow() {
        return ensemble.plan().longestWindow();
    }

    final void requireRows() {
        if (heldRows() == 0) {
            throw Checks.untrained();
        }
    }

    final Explainer explainer(Reading reading, Function<long[], Contributions> ofRow) {
        requireRows();
        return new Explainer() {
            @Override
            public Contributions of(byte[] row) {
                return ofRow.apply(shape.wordsOf(row));
            }

            @Override
            public Contributions overall() {
                return reading.overall();
            }
        };
    }

    @Override
    public final List<Saturation> saturation() {
        return List.of(ensemble.saturation());
    }

    @Override
    public final int width() {
        return shape.width();
    }

    /** It uses one thread, since each row's step depends on the one before. */
    @Override
    public final void threads(int count) {
        Workers.check(count);
    }

    @Override
    public final long sizeInBytes() {
        return ensemble.sizeInBytes();
    }

    @Override
    public Map<String, Object> describe() {
        return ensemble.describe();
    }

    /**
     * The columns and settings of a model.
     *
     * @param <M> the model that it builds
     */
    public static final class Builder<M extends AdaptiveModel> {
        private final boolean summing;
        private final Function<Ensemble, M> maker;
        private int numbers;
        private int categories;
        private int bits;
        private long maxMemory = DEFAULT_MAX_MEMORY;
        private int rams = DEFAULT_RAMS;
        private long seed = SeededRandom.DEFAULT_SEED;

        Builder(boolean summing, Function<Ensemble, M> maker) {
            this.summing = summing;
            this.maker = maker;
        }

        /** How many numbers a row starts with. */
        public Builder<M> numbers(int count) {
            numbers = count;
            return this;
        }

        /** How many categories follow, each as any number that stands for it, such as its name's hash code. */
        public Builder<M> categories(int count) {
            categories = count;
            return this;
        }

        /** How many zeros and ones come last. */
        public Builder<M> bits(int count) {
            bits = count;
            return this;
        }

        /** The most bytes that rows and cells may ever take. Fewer mean shorter windows, and then fewer RAMs. */
        public Builder<M> maxMemory(long bytes) {
            maxMemory = bytes;
            return this;
        }

        /** How many RAMs there are, if the memory allows. It is rounded up to whole chains of four. */
        public Builder<M> rams(int count) {
            rams = count;
            return this;
        }

        /** Decides every random choice. */
        public Builder<M> seed(long value) {
            seed = value;
            return this;
        }

        /**
         * A model that has learned nothing.
         *
         * @throws IllegalArgumentException if a row would have no values, the RAMs are not from 1 to 4,096, or the
         *     memory is too small for any model
         */
        public M build() {
            return maker.apply(
                    new Ensemble(Plan.within(maxMemory, rams, new RowShape(numbers, categories, bits), summing, seed)));
        }
    }

    @Override
    public String toString() {
        return summary();
    }
}
