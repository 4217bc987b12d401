package org.wisard4j.train.chain;

/** A loss in which each row has one score, so that a term is one number for each row. */
abstract class OneScoreLoss implements Loss {
    final float[] scores;
    final float[] errors;

    /** The loss's second derivative by each row's score. */
    final float[] curvatures;

    /** As of the last {@link #whole}: what the terms add to each score, times its curvature. */
    private final float[] weightedFit;

    OneScoreLoss(int rows) {
        weightedFit = new float[rows];
        scores = new float[rows];
        errors = new float[rows];
        curvatures = new float[rows];
    }

    @Override
    public int outputs() {
        return 1;
    }

    @Override
    public float[] errors() {
        return errors;
    }

    /** The score of a row before any term. */
    abstract float start();

    @Override
    public Term whole() {
        float[] fitted = new float[scores.length];
        for (int row = 0; row < fitted.length; row++) {
            fitted[row] = scores[row] - start();
            weightedFit[row] = fitted[row] * curvatures[row];
        }
        return term(fitted);
    }

    /** A term with this value for each row. */
    final Term term(float[] values) {
        return new Term() {
            @Override
            void measure() {
                slope = dot(values, errors);
                curvature = weightedSquares(values, curvatures);
            }

            @Override
            double overlap() {
                return dot(values, weightedFit);
            }

            /** The errors follow along their tangents, until {@link #refresh} makes them true again. */
            @Override
            void addToScores(float amount) {
                for (int row = 0; row < values.length; row++) {
                    scores[row] += amount * values[row];
                }
                for (int row = 0; row < values.length; row++) {
                    errors[row] -= amount * values[row] * curvatures[row];
                }
            }
        };
    }

    /** Four sums, so that no addition waits for the one before. */
    private static float dot(float[] a, float[] b) {
        float first = 0;
        float second = 0;
        float third = 0;
        float fourth = 0;
        int i = 0;
        for (; i + 3 < a.length; i += 4) {
            first += a[i] * b[i];
            second += a[i + 1] * b[i + 1];
            third += a[i + 2] * b[i + 2];
            fourth += a[i + 3] * b[i + 3];
        }
        for (; i < a.length; i++) {
            first += a[i] * b[i];
        }
        return first + second + third + fourth;
    }

    private static float weightedSquares(float[] values, float[] weights) {
        float even = 0;
        float odd = 0;
        int i = 0;
        for (; i + 1 < values.length; i += 2) {
            even += values[i] * values[i] * weights[i];
            odd += values[i + 1] * values[i + 1] * weights[i + 1];
        }
        return even + odd + (i < values.length ? values[i] * values[i] * weights[i] : 0);
    }
}
