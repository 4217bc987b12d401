package org.wisard4j.io.wisardpkg;

import org.wisard4j.WisardException;
import org.wisard4j.classify.CountingClassifier;
import org.wisard4j.classify.Decision;
import org.wisard4j.model.Model;
import org.wisard4j.regress.CellRegressor;
import org.wisard4j.regress.Mean;
import org.wisard4j.regress.RegressionDiscriminator;

/** Refuses the models that wisardpkg's JSON can hold, but that wisardpkg cannot load or would answer otherwise with. */
final class Portability {
    /** A double holds powers of e from about -708 to 709. */
    private static final double LARGEST_EXPONENT = 700;

    private Portability() {}

    static void check(Model model) {
        if (model instanceof CountingClassifier classifier) {
            check(classifier.balanced(), classifier.decision());
        } else if (model instanceof CellRegressor regressor && !computesRightly(regressor)) {
            throw MeanJson.miscomputed(regressor.mean());
        }
    }

    private static void check(boolean balanced, Decision decision) {
        if (balanced) {
            throw new WisardException("wisardpkg cannot hold a balanced model; train one without `balanced`");
        }
        DecisionJson.checkPortable(decision);
    }

    private static boolean computesRightly(CellRegressor model) {
        Mean mean = model.mean();
        return switch (mean.kind()) {
            case MEDIAN, EXPONENTIAL -> false;
            case POWER, HARMONIC_POWER -> mean.parameters()[0] == (int) mean.parameters()[0];
            case GEOMETRIC -> model.discriminators().stream().allMatch(Portability::productsFit);
            default -> true;
        };
    }

    /** wisardpkg multiplies the values of all RAMs, which can pass the range of a double. */
    private static boolean productsFit(RegressionDiscriminator discriminator) {
        double exponent = 0;
        for (int ram = 0; ram < discriminator.mapping().rams(); ram++) {
            double largest = 0;
            for (long address : discriminator.addresses(ram)) {
                double value = discriminator.sum(ram, address) / discriminator.count(ram, address);
                largest = Math.max(largest, value > 0 ? Math.abs(Math.log(value)) : 0);
            }
            exponent += largest;
        }
        return exponent <= LARGEST_EXPONENT;
    }
}
