package org.wisard4j.classify;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.attribute.QuantisedAttribution;
import org.wisard4j.classify.store.BloomClasses;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.memory.bloom.BloomFilters;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.Explainable;
import org.wisard4j.model.Ranking;
import org.wisard4j.model.Saturable;
import org.wisard4j.model.Saturation;

/** A {@link BloomWisard} with one bit an entry. It gives the same answers, and learns no more. */
public final class FrozenBloom implements Saturable, Classifier, Explainable {
    public static final String KIND = "frozen-bloom";

    private final BloomFilters filters;
    private final int level;
    private final BloomClasses classes;
    private final QuantisedAttribution salience;
    private int threads;

    FrozenBloom(BloomFilters filters, int level, BloomClasses classes, QuantisedAttribution salience, int threads) {
        this.filters = filters;
        this.level = level;
        this.classes = classes;
        this.salience = salience;
        this.threads = threads;
    }

    public static FrozenBloom load(Path file) throws IOException {
        return ModelFile.load(file, KIND, FrozenBloom::read);
    }

    /** The level at which it was frozen. */
    public int level() {
        return level;
    }

    @Override
    public List<String> labels() {
        return classes.labels();
    }

    @Override
    public List<String> classify(BitMatrix rows) {
        return classes.classify(filters, rows, threads);
    }

    @Override
    public List<Ranking> rank(BitMatrix rows) {
        return classes.rank(filters, level, rows, threads);
    }

    @Override
    public Explainer explainer() {
        return classes.explainer(filters, salience);
    }

    @Override
    public int width() {
        return filters.mapping().width();
    }

    @Override
    public int base() {
        return filters.base();
    }

    @Override
    public void threads(int count) {
        threads = Workers.check(count);
    }

    @Override
    public List<Saturation> saturation() {
        return classes.saturation(filters);
    }

    @Override
    public long sizeInBytes() {
        return filters.sizeInBytes();
    }

    @Override
    public Map<String, Object> describe() {
        return classes.describe(filters, level);
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        filters.writeShape(out);
        out.writeNumber(level);
        classes.write(out);
        filters.write(out, classes.ids());
        salience.write(out);
    }

    public static FrozenBloom read(ModelInput in) {
        BloomFilters filters = BloomFilters.readShape(in);
        int level = in.readInt(Integer.MAX_VALUE);
        BloomClasses classes = BloomClasses.read(in);
        filters.read(in, classes.labels().size());
        return new FrozenBloom(
                filters,
                level,
                classes,
                QuantisedAttribution.read(in, filters.mapping().width()),
                in.threads());
    }
}
