package org.wisard4j.classify;

import java.io.IOException;
import java.nio.file.Path;
import org.wisard4j.WisardException;
import org.wisard4j.classify.attribute.QuantisedAttribution;
import org.wisard4j.classify.store.BloomClasses;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.memory.bloom.BloomFilters;

/** A {@link BloomWisard} with one bit an entry. It gives the same answers, and learns no more. */
public final class FrozenBloom extends BloomClassifier {
    /** Its name in a model file. */
    public static final String KIND = "frozen-bloom";

    private final BloomFilters filters;
    private final int level;
    private final QuantisedAttribution salience;

    FrozenBloom(BloomFilters filters, int level, BloomClasses classes, QuantisedAttribution salience, int threads) {
        super(classes, threads);
        this.filters = filters;
        this.level = level;
        this.salience = salience;
    }

    /**
     * Reads what {@link #save} wrote.
     *
     * @throws IOException if the file cannot be read
     * @throws WisardException if it is damaged, or holds something else
     */
    public static FrozenBloom load(Path file) throws IOException {
        return ModelFile.load(file, KIND, FrozenBloom::read);
    }

    @Override
    public int level() {
        return level;
    }

    @Override
    BloomFilters filters() {
        return filters;
    }

    @Override
    public Explainer explainer() {
        return classes.explainer(filters, salience);
    }

    @Override
    public long sizeInBytes() {
        return filters.sizeInBytes();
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

    /** For the library itself: reads its part of a model file. */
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
