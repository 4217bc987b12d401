package org.wisard4j.train.chain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.internal.util.SeededRandom;

/** Draws lists of inputs, the more often those that tell about the errors, and chains from such lists. */
final class ChainSampler {
    /** An input with more bits, such as a text or an image, has its telling bits drawn more often. */
    private static final int MOST_BITS_DRAWN_EVENLY = 300;

    /** A fresh list has 1, 2, 4 ... inputs, up to this many doublings. */
    private static final int FRESH_DOUBLINGS = 6;

    /** A list of all inputs holds no more than this, so that a tuple has room for two bits of each. */
    private static final int MOST_IN_A_FULL_LIST = 21;

    /** Inputs run out of new bits, so a tuple stops after this many draws for each bit that it wants. */
    private static final int TRIES_PER_BIT = 4;

    /** A leaning draw takes the most telling of this many bits. More would fit the sample's noise. */
    private static final int LEANING_DRAWS = 3;

    /**
     * A round of turns takes about this many bits if all inputs are hashes. So a chain of few inputs soon tells all
     * categories apart, later ones too, and one of many has room for them all.
     */
    private static final int HASH_BITS_PER_ROUND = 8;

    /**
     * One chain in this many starts with a lone cut, which takes a far-out number for the nearest one that it knows. So
     * such a number leans that way. With more of them, it would get a confidence that no row supports.
     */
    private static final int CHAINS_PER_EXTRAPOLATING = 5;

    /** Very wide tables give only their first columns a RAM of their own. */
    private static final int MOST_STANDING = 64;

    private final BitMatrix bits;
    private final List<Input> inputs;
    private final SeededRandom random;
    private final int[] ones;

    /** For each input, the positions worth drawing. */
    private final int[][] positions;

    /** Running sums of the chances of each input's positions. */
    private final double[][] positionChances;

    private final double[] firstMerits;
    private double[] inputChances;
    private double[] explained;

    /** With no {@code loss}, all bits are as likely, those that never vary too: any of them may show an anomaly. */
    ChainSampler(BitMatrix bits, List<Input> inputs, @Nullable Loss loss, SeededRandom random) {
        this.bits = bits;
        this.inputs = inputs;
        this.random = random;
        this.ones = BitScores.ones(bits);
        this.positions = inputs.stream()
                .map(loss == null ? Input::positions : this::worthDrawing)
                .toArray(int[][]::new);
        this.explained = loss == null ? new double[bits.width()] : BitScores.explained(bits, positions, ones, loss);
        this.positionChances = Arrays.stream(positions)
                .map(own -> running(IntStream.of(own)
                        .mapToDouble(at -> own.length <= MOST_BITS_DRAWN_EVENLY ? 1 : Math.max(0.1, explained[at] - 2))
                        .toArray()))
                .toArray(double[][]::new);
        this.firstMerits = merits();
        this.inputChances = running(firstMerits);
    }

    /** Bits that never vary are of use only to later rows. A hash or a grid has them for those; other inputs lack them. */
    private int[] worthDrawing(Input input) {
        int[] all = input.positions();
        int[] varying = IntStream.of(all).filter(this::varies).toArray();
        if (input instanceof Input.Grid grid) {
            return IntStream.of(all)
                    .filter(at -> varies(at) || (varying.length == 0 && grid.cutAt(at) >= 0))
                    .toArray();
        }
        return varying.length == 0 || ((Input.Bits) input).hashed() ? all : varying;
    }

    private boolean varies(int position) {
        return ones[position] > 0 && (ones[position] < bits.rows() || bits.base() > 2);
    }

    /** As shares of 1: how much the best bit of each input explains. */
    private double[] merits() {
        double[] merits = Arrays.stream(positions)
                .mapToDouble(own -> Math.sqrt(IntStream.of(own)
                                .mapToDouble(at -> explained[at])
                                .max()
                                .orElse(0))
                        + 1e-3)
                .toArray();
        double all = Arrays.stream(merits).reduce(0, Double::sum);
        return Arrays.stream(merits).map(merit -> merit / all).toArray();
    }

    /** From now on, half of the chances go by the errors that are left. */
    void follow(Loss loss) {
        explained = BitScores.explained(bits, positions, ones, loss);
        double[] merits = merits();
        Arrays.setAll(merits, input -> merits[input] + firstMerits[input]);
        inputChances = running(merits);
    }

    int[] fresh() {
        int[] list = new int[1 << random.nextInt(FRESH_DOUBLINGS)];
        Arrays.setAll(list, index -> pick(inputChances, random));
        return list;
    }

    /** The first {@code count} inputs, or if they are too many for one tuple, a draw of the more telling ones. */
    int[] all(int count) {
        if (count <= MOST_IN_A_FULL_LIST) {
            return IntStream.range(0, count).toArray();
        }
        double[] chances = Arrays.copyOf(inputChances, count);
        return IntStream.range(0, MOST_IN_A_FULL_LIST)
                .map(index -> pick(chances, random))
                .toArray();
    }

    /** The list with an input dropped, replaced or added, or as it is. An input that says nothing alone may come too. */
    int[] vary(int[] list) {
        int change = random.nextInt(4);
        int dropped = change < 2 ? list[random.nextInt(list.length)] : -1;
        int[] kept = IntStream.of(list).filter(input -> input != dropped).toArray();
        if (change == 1 || change == 2 || kept.length == 0) {
            kept = Arrays.copyOf(kept, kept.length + 1);
            kept[kept.length - 1] = random.nextInt(4) == 0 ? random.nextInt(inputs.size()) : pick(inputChances, random);
        }
        return kept;
    }

    /**
     * A chain whose RAMs split the sample this many times each, or as often as the inputs and {@code room} bits allow.
     * A lone RAM repeats a bit until it fills the room. The inputs take turns. A {@code guided} chain may lean towards telling bits, and may keep one input for its finer
     * RAMs, whose evidence is then what that input adds to the others.
     */
    Chain draw(int[] list, int[] splits, int room, boolean guided) {
        boolean leans = guided && random.nextInt(2) == 0;
        int late = guided && random.nextInt(2) == 0 ? list[random.nextInt(list.length)] : -1;
        int early = splits[Math.min(1, splits.length - 1)];
        Tuple tuple = new Tuple(
                room,
                Math.max(
                        1,
                        HASH_BITS_PER_ROUND
                                / (int) IntStream.of(list).distinct().count()));
        IntStream.Builder sizes = IntStream.builder();
        int[] turns = list.clone();
        int first = list[random.nextInt(list.length)];
        if (splits.length > 1
                && inputs.get(first) instanceof Input.Grid grid
                && random.nextInt(CHAINS_PER_EXTRAPOLATING) == 0) {
            tuple.cut(first, grid, leans, grid.missing());
            sizes.add(tuple.size);
            tuple.take(grid.unusual());
        }
        for (int ram = 0, tries = 0;
                ram < splits.length && tries < TRIES_PER_BIT * splits[splits.length - 1];
                tries++) {
            if (tries % turns.length == 0) {
                random.shuffle(turns);
            }
            int input = turns[tries % turns.length];
            if (input != late || tuple.splits >= early || tries >= 2 * early) {
                tuple.add(input, leans && tuple.splits < early);
            }
            if (tuple.splits >= splits[ram]) {
                sizes.add(tuple.size);
                ram++;
            }
        }
        if (tuple.size == 0) {
            tuple.add(list[0], false);
        }
        if (splits.length == 1) {
            Arrays.fill(tuple.taken, tuple.size, room, tuple.taken[0]);
            return new Chain(list, tuple.taken, new int[] {room});
        }
        return new Chain(
                list,
                Arrays.copyOf(tuple.taken, tuple.size),
                sizes.add(tuple.size).build().distinct().toArray());
    }

    /**
     * A RAM for each category alone, and for each number that never varies here. The sample cannot show what new values
     * of theirs will mean, so until it says otherwise they together count in full. Where the source has
     * {@code unsampledRows}, one more reads which numbers are unusual.
     */
    List<Chain> standing(int count, boolean unsampledRows) {
        List<Chain> chains = new ArrayList<>();
        for (int input = 0; input < count && chains.size() < MOST_STANDING; input++) {
            boolean open = inputs.get(input) instanceof Input.Bits plain
                    ? plain.hashed()
                    : IntStream.of(positions[input]).noneMatch(this::varies);
            if (open) {
                chains.add(draw(new int[] {input}, new int[] {Long.SIZE, Long.SIZE}, Long.SIZE, false));
            }
        }
        chains.forEach(chain -> chain.expectedWeight = 1.0 / chains.size());
        int[] flags = inputs.stream()
                .limit(count)
                .flatMapToInt(
                        input -> input instanceof Input.Grid grid ? IntStream.of(grid.unusual()) : IntStream.empty())
                .limit(Long.SIZE)
                .toArray();
        if (unsampledRows && flags.length > 0) {
            chains.add(new Chain(new int[0], flags, new int[] {flags.length}));
        }
        chains.forEach(chain -> chain.standing = true);
        return chains;
    }

    /** A tuple as it is drawn. */
    private final class Tuple {
        private final int[] taken;
        private final BitSet used = new BitSet();

        /** For each grid that has its first cut: that cut, and the last digit that was taken. */
        private final Map<Integer, int[]> cuts = new HashMap<>();

        private final int hashBitsPerTurn;
        private int size;
        private int splits;

        Tuple(int room, int hashBitsPerTurn) {
            this.hashBitsPerTurn = hashBitsPerTurn;
            taken = new int[room];
        }

        void add(int input, boolean leaning) {
            if (!(inputs.get(input) instanceof Input.Grid grid)) {
                boolean hashed = ((Input.Bits) inputs.get(input)).hashed();
                boolean split = false;
                for (int bit = 0; bit < (hashed ? hashBitsPerTurn : 1); bit++) {
                    int position = drawBit(input, leaning);
                    split |= take(position) && (varies(position) || !hashed);
                }
                splits += split ? 1 : 0;
                return;
            }
            int[] cut = cuts.get(input);
            if (cut != null) {
                splits += cut[1] > 0 && take(grid.position(--cut[1], cut[0])) ? 1 : 0;
            } else if (size + 3 <= taken.length) {
                // An unusual number shares its other bits with usual ones, so no RAM may read those without this one.
                cut(input, grid, leaning, grid.unusual());
            }
        }

        /** Takes a grid's first cut, with a flag, and with the missing bit if the sample has such rows. */
        void cut(int input, Input.Grid grid, boolean leaning, int flag) {
            take(flag);
            if (varies(grid.missing())) {
                take(grid.missing());
            }
            int position = drawBit(input, leaning);
            splits += take(position) ? 1 : 0;
            if (grid.cutAt(position) >= 0) {
                cuts.put(
                        input,
                        new int[] {grid.cutAt(position), grid.axis().scale().digits()});
            }
        }

        private int drawBit(int input, boolean leaning) {
            int best = positions[input][pick(positionChances[input], random)];
            for (int draw = 1; leaning && draw < LEANING_DRAWS; draw++) {
                int other = positions[input][pick(positionChances[input], random)];
                best = !used.get(other) && (used.get(best) || explained[other] > explained[best]) ? other : best;
            }
            return best;
        }

        private boolean take(int position) {
            if (used.get(position) || size == taken.length) {
                return false;
            }
            used.set(position);
            taken[size++] = position;
            return true;
        }
    }

    static double[] running(double[] chances) {
        double[] sums = new double[chances.length];
        for (int i = 0; i < sums.length; i++) {
            sums[i] = (i == 0 ? 0 : sums[i - 1]) + chances[i];
        }
        return sums;
    }

    /** An index, with the chances whose running sums are given. */
    static int pick(double[] running, SeededRandom random) {
        int found = Arrays.binarySearch(running, random.nextDouble() * running[running.length - 1]);
        return found >= 0 ? found : -found - 1;
    }
}
