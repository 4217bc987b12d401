package org.wisard4j.train.chain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.oneclass.Rarity;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.mapping.address.AddressKernel;
import org.wisard4j.mapping.address.Addresses;

/**
 * Draws a detector's RAMs. A chain's tuple is cut where, for each size of draw, normal rows begin to be rare; so its RAMs
 * suit any number of columns and rows. Beside the chains, a <em>guard</em> for a column alone knows its categories or
 * its range, since one wrong value among many columns would sway too few chains.
 */
final class DetectorWiring {
    /** The mean rarity of normal rows at which a tuple is cut. Higher finds subtler anomalies, but with more noise. */
    private static final double USUAL_RARITY = 0.1;

    /** The draw of a chain's first RAM. The smaller, the more learned anomalies it overlooks, and the less detail it sees. */
    private static final int COARSE_DRAW = 64;

    /** A coarse one and a fine one. */
    static final int RAMS_PER_CHAIN = 2;

    /** A chain reads from 2 up to this many inputs. Few find one odd value, and many a row that is a little off in all. */
    private static final int MOST_INPUTS = 32;

    /** Guards may use up this share of the false alarms. More would guard columns that often have new values. */
    private static final double GUARDS_SHARE = 0.5;

    @SuppressWarnings("ArrayRecordComponent")
    private record Ram(int[] tuple, int draw, double rarity) {}

    private final BitMatrix bits;
    private final ChainEncoding encoding;
    private final int finestDraw;
    private final SeededRandom random;
    private final AddressKernel kernel;
    private final Partition.Numbering numbering;
    private final List<Ram> chained = new ArrayList<>();
    private final List<Ram> guards = new ArrayList<>();

    /** For the bits of a sample, whose grids, if any, are {@link DetectorGrids}. */
    DetectorWiring(BitMatrix bits, ChainEncoding encoding, int finestDraw, long seed) {
        this.bits = bits;
        this.encoding = encoding;
        this.finestDraw = finestDraw;
        this.random = new SeededRandom(seed);
        this.kernel = new AddressKernel(bits.rows(), 2);
        this.numbering = new Partition.Numbering(bits.rows());
    }

    /** Every other chain reads the principal components in place of the numbers, and so sees how those go together. */
    void addChains(int chains) {
        ChainSampler sampler = new ChainSampler(bits, encoding.inputs, null, random);
        int[] columns = IntStream.range(0, encoding.plainInputs).toArray();
        int[] turned = IntStream.range(0, firstFence())
                .filter(input -> input >= columns.length || !(encoding.inputs.get(input) instanceof Input.Grid))
                .toArray();
        for (int chain = 0; chain < chains; chain++) {
            int[] pool = chain % 2 == 1 && firstFence() > columns.length ? turned : columns;
            random.shuffle(pool);
            long wanted = Math.round(2 * StrictMath.pow(MOST_INPUTS / 2.0, (chain + 0.5) / chains));
            int[] list = Arrays.copyOf(pool, (int) Math.min(pool.length, wanted));
            Chain drawn = sampler.draw(list, new int[] {Long.SIZE, Long.SIZE}, Long.SIZE, false);
            addChain(drawn.tuple(drawn.rams() - 1));
        }
    }

    private void addChain(int[] tuple) {
        long[] addresses = kernel.compute(tuple, bits, 0, bits.rows());
        int least = 1;
        for (int draw : new int[] {Math.min(COARSE_DRAW, finestDraw), finestDraw}) {
            Rarity.Curve curve = new Rarity.Curve(draw, bits.rows(), bits.rows());
            for (int most = tuple.length; least < most; ) {
                int middle = (least + most) / 2;
                if (meanRarity(addresses, middle, curve) >= USUAL_RARITY) {
                    most = middle;
                } else {
                    least = middle + 1;
                }
            }
            chained.add(new Ram(Arrays.copyOf(tuple, least), draw, USUAL_RARITY));
        }
    }

    /** Of the sample's rows, each left out of its own cell, in the RAM that reads a tuple's first bits. */
    private double meanRarity(long[] addresses, int size, Rarity.Curve curve) {
        Partition partition = numbering.of(addresses, Addresses.prefix(-1, size));
        double sum = 0;
        for (int count : partition.counts()) {
            sum += (double) count * curve.at(count - 1);
        }
        return sum / bits.rows();
    }

    /** Guards the columns in which normal rows least often have a new value. */
    void addGuards(double falseAlarms) {
        List<Ram> offered = new ArrayList<>();
        Rarity.Curve curve = new Rarity.Curve(finestDraw, bits.rows(), bits.rows());
        for (int index = 0; index < encoding.inputs.size(); index++) {
            Input input = encoding.inputs.get(index);
            int[] tuple = {};
            if (input instanceof Input.Grid fence && index >= firstFence()) {
                tuple = new int[] {fence.unusual(), fence.missing(), fence.position(1, 0)};
            } else if (input instanceof Input.Bits category && category.hashed()) {
                tuple = category.positions();
            }
            if (tuple.length > 0) {
                long[] addresses = kernel.compute(tuple, bits, 0, bits.rows());
                offered.add(new Ram(tuple, finestDraw, meanRarity(addresses, tuple.length, curve)));
            }
        }
        offered.sort(Comparator.comparingDouble(Ram::rarity));
        double left = GUARDS_SHARE * falseAlarms;
        for (Ram guard : offered) {
            left -= guard.rarity;
            if (left >= 0) {
                guards.add(guard);
            }
        }
    }

    private int firstFence() {
        long grids = encoding.inputs.subList(0, encoding.plainInputs).stream()
                .filter(Input.Grid.class::isInstance)
                .count();
        return encoding.inputs.size() - (int) grids;
    }

    private List<Ram> rams() {
        List<Ram> all = new ArrayList<>(chained);
        all.addAll(guards);
        return all;
    }

    int[][] tuples() {
        return rams().stream().map(Ram::tuple).toArray(int[][]::new);
    }

    /** The chains' weights add up to 1, and each guard weighs as much as they all. */
    Rarity rarity() {
        double[] weights = new double[chained.size() + guards.size()];
        Arrays.setAll(weights, ram -> ram < chained.size() ? 1.0 / chained.size() : 1);
        return new Rarity(rams().stream().mapToInt(Ram::draw).toArray(), weights);
    }

    int guards() {
        return guards.size();
    }
}
