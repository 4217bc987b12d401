package org.wisard4j.train.search;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.train.option.Hyperparameter;
import org.wisard4j.train.option.MethodSpec;

/** The values that a search tries for each setting that the user left open, in rising order. */
public final class SearchSpace {
    private final MethodSpec fixed;
    private final Map<Hyperparameter, double[]> rungs = new EnumMap<>(Hyperparameter.class);

    public SearchSpace(MethodSpec fixed) {
        this.fixed = fixed;
    }

    public SearchSpace add(Hyperparameter parameter, double... values) {
        if (!fixed.has(parameter) && values.length > 1) {
            rungs.put(parameter, values);
        }
        return this;
    }

    /** The method with each open setting on its nearest rung, and the user's settings as they are. */
    public MethodSpec settle(MethodSpec method) {
        MethodSpec settled = method;
        for (Hyperparameter parameter : rungs.keySet()) {
            settled = moved(settled, parameter, 0);
        }
        return settled.under(fixed);
    }

    /** The method with from one to {@code most} settings moved, each by up to {@code reach} rungs. */
    public MethodSpec neighbour(MethodSpec method, int most, int reach, SeededRandom random) {
        List<Hyperparameter> open = new ArrayList<>(rungs.keySet());
        MethodSpec next = method;
        for (int left = 1 + random.nextInt(most); left > 0 && !open.isEmpty(); left--) {
            int steps = (1 + random.nextInt(reach)) * (2 * random.nextInt(2) - 1);
            next = moved(next, open.remove(random.nextInt(open.size())), steps);
        }
        return next;
    }

    private MethodSpec moved(MethodSpec method, Hyperparameter parameter, int steps) {
        double[] values = Objects.requireNonNull(rungs.get(parameter));
        int nearest = 0;
        for (int i = 1; i < values.length; i++) {
            if (Math.abs(values[i] - method.get(parameter)) < Math.abs(values[nearest] - method.get(parameter))) {
                nearest = i;
            }
        }
        return method.with(parameter, values[Math.max(0, Math.min(values.length - 1, nearest + steps))]);
    }
}
