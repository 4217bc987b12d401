package org.wisard4j.encode.series;

import org.wisard4j.WisardException;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.Storable;

/** One way to describe a series by a fixed count of numbers. Immutable, and the same on every JDK. */
public sealed interface SeriesFeatures extends Storable permits LocalShapes, Rhythm, Spectrogram, Outline {
    /** How many channels a series must have. */
    int channels();

    /** How many numbers describe a series. */
    int count();

    /** The finite numbers for a series that has at least one step and no gaps; see {@link Signals#filled}. */
    float[] of(double[][] series);

    /** Reads a part of any kind. */
    static SeriesFeatures read(ModelInput in) {
        String kind = in.readString();
        return switch (kind) {
            case LocalShapes.KIND -> LocalShapes.read(in);
            case Rhythm.KIND -> Rhythm.read(in);
            case Spectrogram.KIND -> Spectrogram.read(in);
            case Outline.KIND -> Outline.read(in);
            default ->
                throw new WisardException("the file describes series by " + kind + ", which this release cannot");
        };
    }
}
