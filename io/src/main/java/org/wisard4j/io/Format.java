package org.wisard4j.io;

import java.util.Locale;

/** The kinds of data that {@link DataFiles} reads. */
public enum Format {
    /** Delimited text, with any separator. */
    CSV,
    XLSX,
    ARFF,
    LIBSVM,
    /** JSON Lines, or one array of objects. */
    JSONL,
    NPY,
    NPZ,
    IDX,
    /** Time series, as in the UCR and UEA archives. */
    TS,
    /** wisardpkg's data sets. */
    WPKDS,
    /** One file, or a folder of parts. */
    PARQUET,
    /** A folder of images for each class, a folder of unlabelled images, or one image. */
    IMAGES,
    /** A workbook of Excel 97 to 2003. */
    XLS,
    /** A folder of WAV files for each class, a folder of unlabelled ones, or one. */
    WAV;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
