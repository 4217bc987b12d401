package org.wisard4j.regress;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Checks;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.address.AddressRun;
import org.wisard4j.memory.sums.SumBank;
import org.wisard4j.model.Capability;
import org.wisard4j.model.Model;

/**
 * Regression WiSARD: each cell holds a count and a sum of targets, and a {@link Mean} of the addressed cells is the
 * prediction. Where no RAM answers, it is the mean training target.
 *
 * <pre>{@code
 * RegressionWisard model = RegressionWisard.builder().tupleSize(20).build();
 * model.train(rows, targets);
 * double[] predictions = model.predict(rows);
 * }</pre>
 *
 * <p>Without steps, {@link #untrain} and {@link #merge} are exact in the counts, and in the sums to rounding. A call
 * that is refused changes nothing. Any number of threads may predict at once; a change needs the model alone.
 */
public final class RegressionWisard extends CellRegressor {
    /** Its name in a model file. */
    public static final String KIND = "regression";

    /** Null until the width is known. */
    private @Nullable RegressionDiscriminator own;

    /** The settings of a {@link RegressionWisard}. */
    public static final class Builder extends RegressionSettings<Builder> {
        private Builder() {}

        @Override
        Builder self() {
            return this;
        }

        /**
         * A model that has learned nothing.
         *
         * @throws IllegalArgumentException if a setting is out of range, or two contradict each other
         */
        public RegressionWisard build() {
            return new RegressionWisard(recipe(), threads);
        }
    }

    private RegressionWisard(RegressionConfig recipe, int threads) {
        super(recipe, threads);
        if (recipe.width() > 0) {
            admit(recipe.width());
        }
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
    public static RegressionWisard load(Path file) throws IOException {
        return ModelFile.load(file, KIND, RegressionWisard::read);
    }

    private RegressionDiscriminator admit(int rowWidth) {
        if (own == null) {
            Mapping mapping = recipe.mappingFor(rowWidth);
            recipe = recipe.with(mapping);
            own = new RegressionDiscriminator(new SumBank(mapping, base(), 1), 0);
        }
        return own;
    }

    private RegressionDiscriminator trained() {
        if (own == null || own.rows == 0) {
            throw Checks.untrained();
        }
        return own;
    }

    @Override
    public void train(byte[] row, double target) {
        double learned = recipe.check(row, target);
        RegressionDiscriminator learner = admit(row.length);
        learner.checkRoomFor(1);
        learner.learn(addressesOf(row, learner).values, 0, learned);
    }

    @Override
    public void train(BitMatrix rows, double[] targets) {
        double[] learned = recipe.check(rows, targets);
        if (rows.rows() > 0) {
            RegressionDiscriminator learner = admit(rows.width());
            SumUpdates.learn(learner, rows, learned, threads);
            for (int step = 0; step < steps(); step++) {
                SumUpdates.correct(learner, rows, errors(learned, predict(rows)), threads);
            }
        }
    }

    @Override
    public void untrain(byte[] row, double target) {
        require(Capability.UNTRAIN);
        double learned = recipe.check(row, target);
        long[] addresses = addressesOf(row, trained()).values;
        if (!SumUpdates.holds(trained(), addresses, 0, learned)) {
            throw SumUpdates.notLearned(0, target);
        }
        SumUpdates.unlearn(trained(), addresses, 0, learned);
    }

    @Override
    public void untrain(BitMatrix rows, double[] targets) {
        require(Capability.UNTRAIN);
        double[] learned = recipe.check(rows, targets);
        if (rows.rows() > 0) {
            SumUpdates.unlearn(trained(), rows, learned, threads);
        }
    }

    @Override
    public void merge(Model other) {
        if (!(other instanceof RegressionWisard that)) {
            throw new WisardException("a " + KIND + " model cannot merge with a " + other.kind() + " model");
        }
        require(Capability.MERGE);
        that.require(Capability.MERGE);
        int rowWidth = Math.max(width(), that.width());
        if (!Arrays.equals(recipeFor(rowWidth), that.recipeFor(rowWidth))) {
            throw new WisardException(
                    "the models differ in mapping, seed or mean, so they cannot merge; train one like the other");
        }
        if (that.own != null) {
            SumUpdates.add(admit(rowWidth), that.own, threads);
        }
    }

    @Override
    public Optional<String> whyNot(Capability wish) {
        return steps() == 0 && (wish == Capability.MERGE || wish == Capability.LEAVE_ONE_OUT)
                ? Optional.empty()
                : super.whyNot(wish);
    }

    private byte[] recipeFor(int rowWidth) {
        ModelOutput out = new ModelOutput(1);
        (rowWidth == 0 ? recipe : recipe.with(recipe.mappingFor(rowWidth))).write(out);
        return out.toByteArray();
    }

    @Override
    public double predict(byte[] row) {
        RegressionDiscriminator cells = trained();
        BitMatrix.checkRow(row, width(), base());
        RowPredictor predictor = new RowPredictor(cells.bank, addressesOf(row, cells));
        predictor.find(0, recipe.filter());
        double prediction = predictor.predict(cells, mean(), Double.NaN);
        return predictor.answers > 0 ? prediction : cells.targetMean();
    }

    private AddressRun addressesOf(byte[] row, RegressionDiscriminator cells) {
        AddressRun addresses = new AddressRun(cells.mapping(), base(), 1);
        addresses.load(row);
        return addresses;
    }

    @Override
    public double[] predict(BitMatrix rows) {
        return forecast(rows, null).predictions;
    }

    @Override
    public double[] coverage(BitMatrix rows) {
        return forecast(rows, null).coverage;
    }

    /**
     * Predicts rows that the model has learned, each as if that one row had been left out of training.
     *
     * @throws WisardException if the model has steps or has learned nothing, or the rows or targets do not suit it
     */
    public double[] leaveOneOut(BitMatrix rows, double[] targets) {
        require(Capability.LEAVE_ONE_OUT);
        double[] learned = recipe.check(rows, targets);
        return forecast(rows, learned).predictions;
    }

    private BatchPredictor forecast(BitMatrix rows, double @Nullable [] leftOut) {
        RegressionDiscriminator cells = trained();
        rows.checkShape(width(), base());
        return BatchPredictor.of(cells, recipe, rows, leftOut, threads);
    }

    /**
     * A live view of the cells. The width must be known: from a mapping, the builder or a first row.
     *
     * @throws WisardException if the width is not known yet
     */
    public RegressionDiscriminator discriminator() {
        if (own == null) {
            throw Checks.untrained();
        }
        return own;
    }

    @Override
    public List<RegressionDiscriminator> discriminators() {
        return own == null ? List.of() : List.of(own);
    }

    @Override
    public RegressionWisard emptyCopy() {
        return new RegressionWisard(recipe, threads);
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        recipe.write(out);
        discriminators().forEach(cells -> cells.write(out, recipe));
    }

    /** For the library itself: reads its part of a model file. */
    public static RegressionWisard read(ModelInput in) {
        RegressionWisard model = new RegressionWisard(RegressionConfig.read(in), in.threads());
        model.discriminators().forEach(cells -> cells.read(in));
        return model;
    }
}
