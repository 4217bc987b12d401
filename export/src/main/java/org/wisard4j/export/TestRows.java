package org.wisard4j.export;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.lookup.ReferenceEvaluator;
import org.wisard4j.pipeline.Batch;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.pipeline.lookup.Networks;
import org.wisard4j.table.Selection;
import org.wisard4j.table.TableSource;

/** Rows as exported code takes them, with the answers that it must give. */
final class TestRows {
    /** Bounds the memory that a test's source takes here, and in a compiler. */
    private static final long MOST_VALUES = 20_000_000;

    private final List<double[]> values = new ArrayList<>();
    private final DoubleStream.Builder collected = DoubleStream.builder();
    private final double[] answers;
    private int changed;

    /** The first rows of a source, up to {@code most}. */
    TestRows(Pipeline pipeline, Inputs inputs, TableSource source, int most) throws IOException {
        ReferenceEvaluator evaluator = new ReferenceEvaluator(inputs.network);
        pipeline.encode(source, Selection.NONE, batch -> {
            int count = Math.min(batch.bits().rows(), most - values.size());
            if ((long) (values.size() + count) * inputs.network.values() > MOST_VALUES) {
                throw new WisardException(source.name() + ": a test has room for "
                        + MOST_VALUES / inputs.network.values() + " of these rows; take fewer with `rows`");
            }
            add(pipeline, inputs, evaluator, batch, count);
        });
        if (values.isEmpty()) {
            throw new WisardException(source.name() + ": there are no rows to test with");
        }
        answers = collected.build().toArray();
    }

    /** A row that the inputs hold exactly must get the library's answer. Another gets that of its rounded values. */
    private void add(Pipeline pipeline, Inputs inputs, ReferenceEvaluator evaluator, Batch batch, int count) {
        double[] own = answers(pipeline, batch.bits().slice(0, count));
        double[][] rows = Networks.rows(inputs.network, batch, count);
        for (int row = 0; row < count; row++) {
            double[] held = inputs.restate(rows[row]);
            double answer = inputs.holdExactly(rows[row], held) ? own[row] : evaluator.answer(held);
            changed += answer == own[row] ? 0 : 1;
            values.add(held);
            collected.add(answer);
        }
    }

    private static double[] answers(Pipeline pipeline, BitMatrix bits) {
        if (pipeline.model() instanceof Classifier classifier) {
            List<String> labels = classifier.labels();
            return classifier.classify(bits).stream()
                    .mapToDouble(labels::indexOf)
                    .toArray();
        }
        return pipeline.regressor().predict(bits);
    }

    int size() {
        return answers.length;
    }

    List<double[]> values() {
        return values;
    }

    /** Predicted numbers, or places among the labels. */
    double[] answers() {
        return answers;
    }

    /** How many answers are not the library's, because the inputs cannot hold the row's values. */
    int changed() {
        return changed;
    }
}
