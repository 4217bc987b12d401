package org.wisard4j.train.boost;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.encode.Encoder;
import org.wisard4j.encode.Slants;
import org.wisard4j.evaluate.split.Folds;
import org.wisard4j.multipass.boost.BitSampler;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Table;
import org.wisard4j.train.option.Hyperparameter;
import org.wisard4j.train.option.MethodSpec;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.search.SearchState;

/** The encoders that boosting may try on some rows, and their bits, of which the latest few are kept. */
final class BoostInputs {
    /** What one encoder's bits may take, and all that are kept. */
    private static final long MOST_BYTES = 192 << 20;

    /** More rows would hardly move a threshold, and every encoder sorts them. */
    private static final int FITTING_ROWS = 20_000;

    private static final int BYTES_PER_SLANT = 11;

    private final SearchState state;
    private final Table rows;
    private final Table fittingRows;
    private final Encoder onePass;
    private final boolean open;
    private final int slantColumns;
    private final Map<List<Integer>, Encoded> kept = new LinkedHashMap<>(16, 1, true);

    /** All rows as bits, and the held rows of each fold. */
    record Encoded(Encoder encoder, BitSampler candidates, List<BitMatrix> held) {}

    BoostInputs(SearchState state, Encoder onePass) {
        this.state = state;
        this.rows = state.validation.examples.inputs();
        this.fittingRows = state.validation.examples.atMost(FITTING_ROWS).inputs();
        this.onePass = onePass;
        this.open = !state.options.has(Option.ENCODER)
                && rows.schema().fields().stream()
                        .noneMatch(field -> field.type() == ColumnType.IMAGE || field.type() == ColumnType.SERIES);
        this.slantColumns = open ? Slants.columnsIn(fittingRows).length : 0;
    }

    /** The thresholds a column that are worth a try; 0 stands for the one-pass model's encoder. */
    double[] levels() {
        long numbers = rows.schema().fields().stream()
                .filter(field -> field.type().isNumeric())
                .count();
        long bytesPerLevel = rows.rows() * numbers / Byte.SIZE;
        return open
                ? DoubleStream.of(1, 2, 4, 8, 16, 32, 64, 128, 256, 1024, 4096)
                        .filter(levels -> levels >= 4 || state.isSizeLimited())
                        .filter(levels -> levels <= 4 || (levels <= 2 * rows.rows() && fits(levels * bytesPerLevel)))
                        .toArray()
                : new double[] {0};
    }

    /** How many sums of columns are worth a try. */
    double[] slants() {
        return DoubleStream.of(0, 0.5, 1, 2, 4, 8, 16)
                .map(perColumn -> slantColumns < 2 ? 0 : Math.rint(perColumn * slantColumns))
                .filter(count -> count <= 512 && fits(count * rows.rows() * BYTES_PER_SLANT))
                .distinct()
                .toArray();
    }

    double[] mixes() {
        return DoubleStream.of(2, 3, 5, 8, 16, 32)
                .map(mix -> Math.max(2, Math.min(mix, slantColumns)))
                .distinct()
                .toArray();
    }

    int slantColumns() {
        return slantColumns;
    }

    private static boolean fits(double bytes) {
        return bytes <= Math.min(MOST_BYTES, Runtime.getRuntime().maxMemory() / 16);
    }

    synchronized Encoded get(MethodSpec method) {
        List<Integer> key = List.of(
                method.count(Hyperparameter.LEVELS),
                method.count(Hyperparameter.SLANTS),
                method.count(Hyperparameter.MIX));
        Encoded encoded = kept.get(key);
        if (encoded == null) {
            for (List<Integer> oldest : new ArrayList<>(kept.keySet())) {
                if (!fits(kept.values().stream()
                        .mapToDouble(one -> one.encoder.width() * (rows.rows() / 4.0 + 64))
                        .sum())) {
                    kept.remove(oldest);
                }
            }
            encoded = encode(key.get(0), key.get(1), key.get(2));
            kept.put(key, encoded);
        }
        return encoded;
    }

    private Encoded encode(int levels, int slants, int mix) {
        Encoder plain =
                levels == 0 || state.options.has(Option.ENCODER) ? onePass : state.thresholds(levels, fittingRows);
        Encoder encoder = Slants.beside(plain, fittingRows, slants, mix, state.options.seed());
        int threads = state.options.threads();
        Folds folds = state.validation.folds;
        return new Encoded(
                encoder,
                new BitSampler(encoder, encoder.encode(rows, threads)),
                IntStream.range(0, folds.count())
                        .mapToObj(fold -> encoder.encode(rows.selectRows(folds.held(fold)), threads))
                        .toList());
    }
}
