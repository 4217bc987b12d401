package org.wisard4j.bits;

import static org.wisard4j.bits.BitMatrix.BLOCK;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.wisard4j.internal.util.Transposition;

/** Copies chosen rows of a {@link BitMatrix}. */
final class RowPicker {
    private RowPicker() {}

    static List<BitMatrix> pick(BitMatrix source, List<int[]> selections) {
        List<BitMatrix.Builder> results = new ArrayList<>();
        long total = 0;
        int most = 0;
        for (int[] chosen : selections) {
            for (int row : chosen) {
                Objects.checkIndex(row, source.rows());
            }
            results.add(BitMatrix.builder(chosen.length, source.width(), source.base()));
            total += chosen.length;
            most = Math.max(most, chosen.length);
        }
        if (total >= (long) BLOCK / 4 * selections.size() && total >= Math.max(BLOCK, source.rows() / 16)) {
            pickTransposed(source, selections, results, BitMatrix.blocksFor(most));
        } else {
            for (int i = 0; i < selections.size(); i++) {
                pickBitByBit(source, selections.get(i), results.get(i));
            }
        }
        return results.stream().map(BitMatrix.Builder::build).toList();
    }

    /** Moves 64 lines of a row at a time, which pays for transposing all rows unless few are chosen. */
    private static void pickTransposed(
            BitMatrix source, List<int[]> selections, List<BitMatrix.Builder> results, int mostBlocks) {
        long[][] from = new long[BLOCK][source.blocks()];
        long[][] to = new long[BLOCK][mostBlocks];
        for (int first = 0; first < source.lines(); first += BLOCK) {
            int count = Math.min(BLOCK, source.lines() - first);
            for (int line = 0; line < count; line++) {
                source.copyLine(first + line, 0, from[line], source.blocks());
            }
            Transposition.transpose(from, BLOCK, source.blocks());
            for (int i = 0; i < selections.size(); i++) {
                move(from, selections.get(i), to);
                Transposition.transpose(to, BLOCK, BitMatrix.blocksFor(selections.get(i).length));
                for (int line = 0; line < count; line++) {
                    results.get(i).setLine(first + line, to[line]);
                }
            }
        }
    }

    private static void move(long[][] from, int[] chosen, long[][] to) {
        for (int row = 0; row < chosen.length; row++) {
            to[row & (BLOCK - 1)][row >>> 6] = from[chosen[row] & (BLOCK - 1)][chosen[row] >>> 6];
        }
    }

    private static void pickBitByBit(BitMatrix source, int[] chosen, BitMatrix.Builder result) {
        for (int line = 0; line < source.lines(); line++) {
            for (int from = 0; from < chosen.length; from += BLOCK) {
                long word = 0;
                for (int i = Math.min(chosen.length, from + BLOCK) - 1; i >= from; i--) {
                    word = word << 1 | source.bit(line, chosen[i]);
                }
                result.setWord(line, from / BLOCK, word);
            }
        }
    }
}
