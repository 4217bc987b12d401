package org.wisard4j.io.infer;

/** Counts the cells of a column that are quantities, though not plain numbers: 7h 16m, $920K or &lt;0.5. */
final class QuantityProfile {
    /** Parsing is slow, so it stops once a column has had this many other cells, and more of them than quantities. */
    private static final int MISSES_TO_GIVE_UP = 20;

    int durations;
    /** Numbers with no unit that are only a limit. */
    int bounds;

    int magnitudes;
    boolean sawMoney;
    /** Whether there is a magnitude other than B, which alone is more often part of a code such as 12B. */
    boolean sawClearMagnitude;

    boolean sawBound;

    private int misses;

    void add(String cell) {
        if (misses > MISSES_TO_GIVE_UP && misses > durations + bounds + magnitudes) {
            return;
        }
        String text = NumberText.withoutBound(cell);
        if (!NumberText.startsLikeNumber(text)) {
            misses++;
            return;
        }
        sawBound |= text.length() < cell.length();
        NumberText number = NumberText.parse(text);
        if (number != null && number.unit().isEmpty()) {
            bounds++;
        } else if (number != null && number.magnitude() > 0) {
            magnitudes++;
            sawMoney |= number.money();
            sawClearMagnitude |= !number.unit().equalsIgnoreCase("b");
        } else if (Double.isNaN(DurationText.seconds(text))) {
            misses++;
        } else {
            durations++;
        }
    }
}
