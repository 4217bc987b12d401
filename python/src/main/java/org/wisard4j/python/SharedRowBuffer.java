package org.wisard4j.python;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Discriminator;
import org.wisard4j.encode.KernelCanvas;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.OnlineClassifier;
import org.wisard4j.model.OnlineRegressor;
import org.wisard4j.model.Regressor;

/**
 * Memory that one Python thread shares with Java, so that a single row costs one call: JPype would convert an array
 * element by element, and wrap each that comes back. A method reads its row from the start of the memory. If it returns
 * a count, it has left that many results there. None is overloaded, since choosing costs JPype time too.
 */
public final class SharedRowBuffer {
    private final ByteBuffer bytes;
    private final DoubleBuffer doubles;

    public SharedRowBuffer(ByteBuffer memory) {
        bytes = memory.order(ByteOrder.nativeOrder());
        doubles = bytes.asDoubleBuffer();
    }

    public int paint(KernelCanvas canvas, int steps, int channels) {
        double[][] points = new double[steps][channels];
        for (int step = 0; step < steps; step++) {
            doubles.get(step * channels, points[step]);
        }
        byte[] bits = canvas.transform(points);
        bytes.put(0, bits);
        return bits.length;
    }

    public void learnLabel(OnlineClassifier model, int width, String label) {
        model.train(row(width), label);
    }

    public void learnTarget(OnlineRegressor model, int width, double target) {
        model.train(row(width), target);
    }

    public void learn(Discriminator model, int width) {
        model.train(row(width));
    }

    public String classify(Classifier model, int width) {
        return model.classify(row(width));
    }

    public double predict(Regressor model, int width) {
        return model.predict(row(width));
    }

    /** Leaves doubles. */
    public int rank(Classifier model, int width) {
        double[] scores = model.rank(row(width)).scores();
        doubles.put(0, scores);
        return scores.length;
    }

    /** Leaves ints. */
    public int votes(Discriminator model, int width) {
        int[] votes = model.votes(row(width));
        bytes.asIntBuffer().put(votes);
        return votes.length;
    }

    public BitMatrix matrix(int rows, int width, int base) {
        return BitMatrix.ofFlat(row(rows * width), width, base);
    }

    private byte[] row(int width) {
        byte[] row = new byte[width];
        bytes.get(0, row);
        return row;
    }
}
