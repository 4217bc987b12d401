package org.wisard4j.benchmarks;

import java.io.IOException;
import java.util.Locale;
import org.wisard4j.evaluate.ClassificationMetrics;
import org.wisard4j.evaluate.Evaluation;
import org.wisard4j.model.Calibration;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Table;
import org.wisard4j.train.Trainer;

/** The default model's calibration on test rows, as a Markdown table. Arguments: the data sets. */
public final class Probabilities {
    private Probabilities() {}

    public static void main(String[] args) throws IOException {
        System.out.println("| data | accuracy | calibration error | log loss | calibration error, unfitted |");
        System.out.println("|---|---|---|---|---|");
        for (String set : args) {
            Pipeline pipeline =
                    Trainer.train(DataSets.readClasses(DataSets.train(set))).pipeline();
            Table test = DataSets.readClasses(DataSets.test(set));
            ClassificationMetrics fitted = (ClassificationMetrics) Evaluation.of(pipeline, test);
            pipeline.calibration(Calibration.DEFAULT);
            ClassificationMetrics unfitted = (ClassificationMetrics) Evaluation.of(pipeline, test);
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.4f | %.4f | %.3f | %.4f |%n",
                    set,
                    fitted.accuracy(),
                    fitted.probabilities().calibrationError(),
                    fitted.probabilities().logLoss(),
                    unfitted.probabilities().calibrationError());
        }
    }
}
