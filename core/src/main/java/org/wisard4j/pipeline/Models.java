package org.wisard4j.pipeline;

import org.wisard4j.WisardException;
import org.wisard4j.classify.BloomWisard;
import org.wisard4j.classify.ClusWisard;
import org.wisard4j.classify.Discriminator;
import org.wisard4j.classify.FrozenBloom;
import org.wisard4j.classify.FrozenWisard;
import org.wisard4j.classify.OneClassWisard;
import org.wisard4j.classify.Wisard;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.model.Model;
import org.wisard4j.multipass.LutClassifier;
import org.wisard4j.multipass.MultiPassClassifier;
import org.wisard4j.multipass.MultiPassRegressor;
import org.wisard4j.regress.ClusRegressionWisard;
import org.wisard4j.regress.RegressionWisard;
import org.wisard4j.stream.AdaptiveClassifier;
import org.wisard4j.stream.AdaptiveRegressor;
import org.wisard4j.stream.WindowedClassifier;
import org.wisard4j.stream.WindowedDetector;
import org.wisard4j.stream.WindowedRegressor;

/** Reads any kind of saved model. */
final class Models {
    private Models() {}

    static Model read(String kind, ModelInput in) {
        return switch (kind) {
            case Wisard.KIND -> Wisard.read(in);
            case Discriminator.KIND -> Discriminator.read(in);
            case ClusWisard.KIND -> ClusWisard.read(in);
            case RegressionWisard.KIND -> RegressionWisard.read(in);
            case ClusRegressionWisard.KIND -> ClusRegressionWisard.read(in);
            case BloomWisard.KIND -> BloomWisard.read(in);
            case FrozenWisard.KIND -> FrozenWisard.read(in);
            case FrozenBloom.KIND -> FrozenBloom.read(in);
            case AdaptiveClassifier.KIND -> AdaptiveClassifier.read(in);
            case AdaptiveRegressor.KIND -> AdaptiveRegressor.read(in);
            case WindowedClassifier.KIND -> WindowedClassifier.read(in);
            case WindowedRegressor.KIND -> WindowedRegressor.read(in);
            case MultiPassClassifier.KIND -> MultiPassClassifier.read(in);
            case LutClassifier.KIND -> LutClassifier.read(in);
            case MultiPassRegressor.KIND -> MultiPassRegressor.read(in);
            case OneClassWisard.KIND -> OneClassWisard.read(in);
            case WindowedDetector.KIND -> WindowedDetector.read(in);
            default -> throw new WisardException("the file holds a " + kind + ", which is no model that reads tables");
        };
    }
}
