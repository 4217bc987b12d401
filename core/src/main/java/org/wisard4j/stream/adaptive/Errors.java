package org.wisard4j.stream.adaptive;

import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;

/** Running means of how far off the model has been, and for numbers how far off each window's mean has been. */
final class Errors {
    /** Fewer rows show a change sooner, and more often where there is none. */
    private static final int FEW_ROWS = 64;

    private static final int MANY_ROWS = 1024;

    /** The recent error counts as risen at this many times the usual one. */
    private static final double RISE = 1.3;

    /** A class's error is a probability, and must also rise by this much, or a model that is nearly always right would never rest. */
    private static final double LEAST_RISE_FOR_CLASSES = 0.03;

    /** A window whose mean is this many times as far off as another's holds an outlier, or targets of another level. */
    private static final double STALE = 4;

    /** One error counts as no more than this many recent ones, so that an outlier is soon forgotten. */
    private static final double OUTLIER = 4;

    /** Keeps a mean of errors away from 0, where nothing could be divided by it. */
    private static final double TINY = 1e-150;

    private static final int RECENT = 0;
    private static final int USUAL = 1;

    private final double leastRise;
    private final double[] ofModel = {TINY, TINY};
    private final double[] ofWindows;

    Errors(Plan plan) {
        leastRise = plan.summing() ? 0 : LEAST_RISE_FOR_CLASSES;
        ofWindows = new double[plan.summing() ? plan.rungs() : 0];
    }

    /** Notes the error for the row that follows this many. */
    void add(double error, long rows) {
        double size = Math.abs(error) + TINY;
        ofModel[RECENT] += (size - ofModel[RECENT]) / Math.min(rows, FEW_ROWS);
        ofModel[USUAL] += (size - ofModel[USUAL]) / Math.min(rows, MANY_ROWS);
    }

    /** A number in units of the recent error, but within {@code most} of 0. */
    double relative(double number, double most) {
        return Math.max(-most, Math.min(most, number / Math.max(TINY, ofModel[RECENT])));
    }

    /** An error in those units. */
    double relative(double error) {
        return relative(error, OUTLIER);
    }

    /** Whether the stream seems to have changed. */
    boolean haveRisen() {
        return ofModel[RECENT] > RISE * ofModel[USUAL] + leastRise;
    }

    void addForWindow(int rung, double error) {
        ofWindows[rung] += (Math.abs(error) - ofWindows[rung]) / FEW_ROWS;
    }

    /** The window whose mean has been nearest to the targets, the longest among equals. */
    int bestWindow() {
        int best = 0;
        for (int rung = 1; rung < ofWindows.length; rung++) {
            best = ofWindows[rung] <= ofWindows[best] ? rung : best;
        }
        return best;
    }

    /** Whether a window is so much worse than the best that even a tiny weight on it would spoil the answer. */
    boolean isStale(int rung, int best) {
        return ofWindows[rung] > STALE * ofWindows[Math.max(best, Redraws.SHORTEST_RUNG)];
    }

    void write(ModelOutput out) {
        out.writeDoubles(ofModel);
        out.writeDoubles(ofWindows);
    }

    void read(ModelInput in) {
        Weights.readInto(ofModel, 0, Double.MAX_VALUE, in);
        Weights.readInto(ofWindows, 0, Double.MAX_VALUE, in);
    }
}
