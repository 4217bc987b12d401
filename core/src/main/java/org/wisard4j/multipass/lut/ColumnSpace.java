package org.wisard4j.multipass.lut;

import java.util.Arrays;
import java.util.List;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.multipass.boost.BitSampler;

/** The bits of a table's columns. A number varies by being moved past some of its thresholds. */
public final class ColumnSpace implements BitSpace {
    /** The standard deviation of a number's move, as a share of its thresholds. */
    private static final double NOISE = 0.05;

    private final BitSampler sampler;
    private final List<Run> thermometers;

    /** The positions of one number's rising thresholds. */
    public record Run(int first, int size) {}

    /** A space whose positions come from the sampler, and in which only these runs vary. */
    public ColumnSpace(BitSampler sampler, List<Run> thermometers) {
        this.sampler = sampler;
        this.thermometers = List.copyOf(thermometers);
    }

    @Override
    public int any(SeededRandom random) {
        return sampler.position(sampler.any(random));
    }

    @Override
    public int near(int position, SeededRandom random) {
        return random.nextInt(2) == 0
                ? any(random)
                : sampler.position(sampler.near(sampler.candidate(position), random));
    }

    @Override
    public void vary(double strength, SeededRandom random, int[] sources) {
        Arrays.setAll(sources, position -> position);
        for (Run run : thermometers) {
            double bell = 2 * (random.nextDouble() + random.nextDouble() + random.nextDouble()) - 3;
            int move = (int) Math.floor(bell * strength * NOISE * run.size + random.nextDouble());
            for (int level = 0; level < run.size; level++) {
                sources[run.first + level] = run.first + Math.max(0, Math.min(run.size - 1, level + move));
            }
        }
    }
}
