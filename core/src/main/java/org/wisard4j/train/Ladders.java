package org.wisard4j.train;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.wisard4j.support.SeededRandom;

/** The values that a search tries for each setting that the user left open, in rising order. */
final class Ladders {
    private final Method fixed;
    private final Map<Knob, double[]> rungs = new EnumMap<>(Knob.class);

    Ladders(Method fixed) {
        this.fixed = fixed;
    }

    Ladders add(Knob knob, double... values) {
        if (!fixed.has(knob) && values.length > 1) {
            rungs.put(knob, values);
        }
        return this;
    }

    /** The method with each open setting on its nearest rung, and the user's settings as they are. */
    Method settle(Method method) {
        Method settled = method;
        for (Knob knob : rungs.keySet()) {
            settled = moved(settled, knob, 0);
        }
        return settled.under(fixed);
    }

    /** The method with from one to {@code most} settings moved, each by up to {@code reach} rungs. */
    Method neighbour(Method method, int most, int reach, SeededRandom random) {
        List<Knob> open = new ArrayList<>(rungs.keySet());
        Method next = method;
        for (int left = 1 + random.nextInt(most); left > 0 && !open.isEmpty(); left--) {
            int steps = (1 + random.nextInt(reach)) * (2 * random.nextInt(2) - 1);
            next = moved(next, open.remove(random.nextInt(open.size())), steps);
        }
        return next;
    }

    private Method moved(Method method, Knob knob, int steps) {
        double[] values = Objects.requireNonNull(rungs.get(knob));
        int nearest = 0;
        for (int i = 1; i < values.length; i++) {
            if (Math.abs(values[i] - method.get(knob)) < Math.abs(values[nearest] - method.get(knob))) {
                nearest = i;
            }
        }
        return method.with(knob, values[Math.max(0, Math.min(values.length - 1, nearest + steps))]);
    }
}
