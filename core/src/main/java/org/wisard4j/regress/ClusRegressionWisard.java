package org.wisard4j.regress;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Checks;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.address.AddressRun;
import org.wisard4j.model.Capability;
import org.wisard4j.model.Growing;
import org.wisard4j.model.Growth;
import org.wisard4j.model.pool.GrowingPool;

/**
 * ClusRegression WiSARD: a pool of regression discriminators that grows by ClusWiSARD's rule. The one most similar to
 * a row predicts it, the first among equals.
 *
 * <pre>{@code
 * ClusRegressionWisard model = ClusRegressionWisard.builder().growth(Growth.DEFAULT.withLimit(3)).build();
 * model.train(rows, targets);
 * }</pre>
 *
 * <p>The order of the rows matters, so these models cannot merge. A call that is refused changes nothing. Any number
 * of threads may predict at once; a change needs the model alone.
 */
public final class ClusRegressionWisard extends CellRegressor implements Growing {
    /** Its name in a model file. */
    public static final String KIND = "clusregression";

    private final Pool pool = new Pool();
    private final boolean mappingPerDiscriminator;
    private Growth growth;

    /** The settings of a {@link ClusRegressionWisard}. */
    public static final class Builder extends RegressionSettings<Builder> {
        private Growth growth = Growth.DEFAULT;
        private boolean mappingPerDiscriminator;

        private Builder() {}

        @Override
        Builder self() {
            return this;
        }

        /** When the pool gets a new discriminator. The default is {@link Growth#DEFAULT}. */
        public Builder growth(Growth rule) {
            growth = rule;
            return this;
        }

        /** Draws a mapping from the wiring for each discriminator after the first. Each then takes its own look-up. */
        public Builder mappingPerDiscriminator(boolean separate) {
            mappingPerDiscriminator = separate;
            return this;
        }

        /**
         * A model that has learned nothing.
         *
         * @throws IllegalArgumentException if a setting is out of range, or two contradict each other
         */
        public ClusRegressionWisard build() {
            return new ClusRegressionWisard(recipe(), growth, mappingPerDiscriminator, threads);
        }
    }

    private ClusRegressionWisard(RegressionConfig recipe, Growth growth, boolean mappingPerDiscriminator, int threads) {
        super(recipe, threads);
        checkMean(recipe.mean());
        this.growth = growth;
        this.mappingPerDiscriminator = mappingPerDiscriminator;
    }

    /** Starts a model with the default settings. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Reads what {@link #save} wrote.
     *
     * @throws IOException if the file cannot be read
     * @throws WisardException if it is damaged, or holds something else
     */
    public static ClusRegressionWisard load(Path file) throws IOException {
        return ModelFile.load(file, KIND, ClusRegressionWisard::read);
    }

    private static Mean checkMean(Mean mean) {
        if (mean.kind() == Mean.Kind.WEIGHTED) {
            throw new IllegalArgumentException("a weighted mean is for a single discriminator, not a pool");
        }
        return mean;
    }

    @Override
    public void mean(Mean other) {
        super.mean(checkMean(other));
    }

    @Override
    public Growth growth() {
        return growth;
    }

    @Override
    public void growth(Growth rule) {
        growth = rule;
    }

    /** Whether each discriminator draws a mapping of its own. */
    public boolean mappingPerDiscriminator() {
        return mappingPerDiscriminator;
    }

    @Override
    public List<RegressionDiscriminator> discriminators() {
        return List.copyOf(pool.members);
    }

    /** How many rows the pool has learned, each once however many discriminators took it; 0 if cells were only set. */
    public long rows() {
        return pool.rows;
    }

    /** The mean target of those rows: the prediction when no RAM answers. */
    public double targetMean() {
        return pool.isEmpty() ? 0 : pool.targetMean();
    }

    /**
     * Sets {@link #rows} and {@link #targetMean} for a pool whose cells were set.
     *
     * @throws WisardException if the rows are negative, or the mean is out of range
     */
    public void setRows(long learned, double targetMean) {
        if (learned < 0 || !(Math.abs(targetMean) <= RegressionConfig.MAX_TARGET)) {
            throw new WisardException("a pool cannot have " + learned + " rows with the mean target " + targetMean);
        }
        pool.rows = learned;
        pool.targetSum = targetMean * (double) learned;
    }

    /**
     * Adds an empty discriminator with this mapping, whose cells can then be set.
     *
     * @throws WisardException if the mapping is for rows of another width
     */
    public RegressionDiscriminator addDiscriminator(Mapping mapping) {
        if (width() > 0 && mapping.width() != width()) {
            throw new WisardException("the mapping is for rows of " + mapping.width() + ", not " + width());
        }
        recipe.filter().check(mapping, base());
        if (width() == 0) {
            recipe = recipe.with(mapping);
        }
        boolean shared = !mappingPerDiscriminator && mapping.equals(recipe.mapping());
        return pool.add(mapping, base(), shared ? growth.limit() - pool.members.size() - 1 : 0);
    }

    @Override
    public void train(byte[] row, double target) {
        double learned = recipe.check(row, target);
        Learner learner = new Learner(row.length, 1, 1);
        learner.reader.load(addresses -> addresses.load(row));
        learner.learn(0, learned);
    }

    @Override
    public void train(BitMatrix rows, double[] targets) {
        double[] learned = recipe.check(rows, targets);
        if (rows.rows() == 0) {
            return;
        }
        int run = AddressRun.runFor(rows.rows(), recipe.mappingFor(rows.width()).rams());
        Learner learner = new Learner(rows.width(), rows.rows(), run);
        BatchPredictor.inRuns(rows, run, 1, () -> (first, count) -> {
            learner.reader.load(addresses -> addresses.load(rows, first, count));
            for (int row = 0; row < count; row++) {
                learner.learn(row, learned[first + row]);
            }
        });
        for (int step = 0; step < steps(); step++) {
            correct(rows, learned);
        }
    }

    /** One step: each discriminator is corrected by the errors on the rows that it predicts. */
    private void correct(BitMatrix rows, double[] targets) {
        PoolPredictor forecast = forecast(rows);
        double[] errors = errors(targets, forecast.predictions);
        for (int index = 0; index < pool.members.size(); index++) {
            int chosen = index;
            int[] own = IntStream.range(0, errors.length)
                    .filter(row -> forecast.predictors[row] == chosen)
                    .toArray();
            SumUpdates.correct(
                    pool.members.get(index),
                    rows.select(own),
                    IntStream.of(own).mapToDouble(row -> errors[row]).toArray(),
                    threads);
        }
    }

    /** Teaches rows in order, once it is sure that they fit. */
    private final class Learner extends GrowingPool {
        final PoolReader reader;
        private double target;

        Learner(int rowWidth, int moreRows, int run) {
            super(growth);
            pool.members.forEach(own -> own.checkRoomFor(moreRows));
            recipe = recipe.with(recipe.mappingFor(rowWidth));
            pool.adoptTotals();
            reader = new PoolReader(pool.members, recipe, run);
        }

        void learn(int row, double rowTarget) {
            target = rowTarget;
            reader.compare(row, growth.similarity());
            learn(row);
            pool.rows++;
            pool.targetSum += target;
        }

        @Override
        protected int size() {
            return pool.members.size();
        }

        @Override
        protected int rows(int index) {
            return pool.members.get(index).rows;
        }

        @Override
        protected double similarity(int row, int index) {
            return reader.similarities[index];
        }

        @Override
        protected void grow() {
            addDiscriminator(
                    mappingPerDiscriminator && size() > 0
                            ? recipe.wiring().draw(width(), Hashes.combine(seed(), size()))
                            : recipe.mappingFor(width()));
            reader.catchUp();
        }

        @Override
        protected void teach(int row, int index) {
            pool.members.get(index).learn(reader.addresses(index), reader.start(index, row), target);
        }
    }

    /**
     * Takes each row, in order, out of the most similar discriminator that holds it. Others that learned it keep it. A
     * discriminator that loses its last row disappears.
     */
    @Override
    public void untrain(BitMatrix rows, double[] targets) {
        require(Capability.UNTRAIN);
        double[] learned = recipe.check(rows, targets);
        if (rows.rows() > 0) {
            PoolRemoval.remove(pool, recipe, growth.similarity(), rows, learned);
        }
    }

    @Override
    public double predict(byte[] row) {
        requireRows();
        BitMatrix.checkRow(row, width(), base());
        return PoolPredictor.of(pool, recipe, growth.similarity(), row).predictions[0];
    }

    @Override
    public double[] predict(BitMatrix rows) {
        return forecast(rows).predictions;
    }

    @Override
    public double[] coverage(BitMatrix rows) {
        return forecast(rows).coverage;
    }

    /**
     * For each row, the index in {@link #discriminators} of the one that predicts it.
     *
     * @throws WisardException if the model has learned nothing, or a row has another width or base
     */
    public int[] predictors(BitMatrix rows) {
        return forecast(rows).predictors;
    }

    @Override
    int predictorOf(byte[] row) {
        return PoolPredictor.of(pool, recipe, growth.similarity(), row).predictors[0];
    }

    private PoolPredictor forecast(BitMatrix rows) {
        requireRows();
        rows.checkShape(width(), base());
        return PoolPredictor.of(pool, recipe, growth.similarity(), rows, threads);
    }

    private void requireRows() {
        if (pool.isEmpty()) {
            throw Checks.untrained();
        }
    }

    @Override
    public ClusRegressionWisard emptyCopy() {
        return new ClusRegressionWisard(recipe, growth, mappingPerDiscriminator, threads);
    }

    @Override
    public Map<String, Object> describe() {
        Map<String, Object> facts = super.describe();
        if (pool.rows > 0) {
            facts.put("rows", pool.rows);
        }
        growth.describe(facts);
        facts.put("mappingPerDiscriminator", mappingPerDiscriminator);
        facts.put("discriminators", pool.members.stream().map(own -> own.rows).toList());
        return facts;
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        recipe.write(out);
        growth.write(out);
        out.writeBoolean(mappingPerDiscriminator);
        pool.write(out, recipe);
    }

    /** For the library itself: reads its part of a model file. */
    public static ClusRegressionWisard read(ModelInput in) {
        ClusRegressionWisard model =
                new ClusRegressionWisard(RegressionConfig.read(in), Growth.read(in), in.readBoolean(), in.threads());
        model.pool.readTotals(in);
        for (int left = in.readCount(1); left > 0; left--) {
            model.addDiscriminator(in.readBoolean() ? Mapping.read(in) : model.recipe.mappingFor(model.width()))
                    .read(in);
        }
        return model;
    }
}
