package org.wisard4j.export;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.wisard4j.internal.format.Decimals;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.model.lookup.BitTests;
import org.wisard4j.model.lookup.BitTests.Categories;
import org.wisard4j.model.lookup.BitTests.HashedCategories;
import org.wisard4j.model.lookup.BitTests.LevelDigits;
import org.wisard4j.model.lookup.BitTests.OfQuantity;
import org.wisard4j.model.lookup.BitTests.Sum;
import org.wisard4j.model.lookup.BitTests.Thresholds;
import org.wisard4j.model.lookup.LookupNetwork;

/** The part of a C header that tests a table's columns: the tables that {@code table.c} goes through. */
final class CColumns {
    /** The kinds of parts, as {@code table.c} numbers them. */
    private static final List<Class<?>> KINDS =
            List.of(Thresholds.class, Categories.class, HashedCategories.class, LevelDigits.class);

    /** Decimal thresholds stay below this many units, so that a step between two fits 32 bits. */
    private static final long MOST_UNITS = 1L << 30;

    private final InputType type;
    private final LookupNetwork network;
    private final List<BitTests> parts;
    private final CTables out;

    /** With the tests that are in use. */
    CColumns(Inputs inputs, List<BitTests> parts, CTables out) {
        this.type = inputs.type;
        this.network = inputs.network;
        this.parts = parts;
        this.out = out;
    }

    private <T> Stream<T> all(Class<T> kind) {
        return parts.stream().filter(kind::isInstance).map(kind::cast);
    }

    void write() {
        List<LevelDigits> levels = all(LevelDigits.class).toList();
        List<Sum> sums = all(OfQuantity.class)
                .map(OfQuantity::quantity)
                .filter(Sum.class::isInstance)
                .map(Sum.class::cast)
                .toList();
        out.define("PARTS", parts.size());
        out.define("HAS_SUMS", sums.isEmpty() ? 0 : 1);
        out.define("HAS_LEVELS", levels.isEmpty() ? 0 : 1);
        out.define("HAS_HASHES", hasHashes() ? 1 : 0);
        out.numbers("kind", parts, part -> KINDS.indexOf(part.getClass()));
        out.numbers("column", parts, CColumns::columnOf);
        out.numbers("size", parts, part -> part instanceof Thresholds own ? own.thresholds().length : part.width());
        out.numbers("missing_level", parts, part -> part instanceof Thresholds own ? own.missingLevel() : -1);
        if (type.isWhole()) {
            out.numbers("threshold", thresholds(false).mapToInt(whole -> (int) whole));
        } else {
            out.reals("threshold", thresholds(false));
        }
        if (!sums.isEmpty() || !levels.isEmpty()) {
            out.reals("real_threshold", thresholds(true));
        }
        if (!sums.isEmpty()) {
            writeSums(sums);
        }
        if (!levels.isEmpty()) {
            writeLevels(levels);
        }
        out.source.piece("table.c");
        if (hasHashes()) {
            writeHashes();
        }
        if (hasHashes() || network.tests().stream().anyMatch(Categories.class::isInstance)) {
            writeNames();
        }
    }

    /** Below 0 for a sum. */
    private static int columnOf(BitTests part) {
        if (part instanceof OfQuantity number) {
            return number.quantity() instanceof BitTests.Value value ? value.column() : -1;
        }
        return part instanceof Categories named ? named.column() : ((HashedCategories) part).column();
    }

    /** Those of the parts that calculate in doubles, or those of the others, which are in the inputs' own terms. */
    private DoubleStream thresholds(boolean calculated) {
        return all(OfQuantity.class)
                .filter(part ->
                        part.needsArithmetic() == calculated && decimals(part).isEmpty())
                .flatMapToDouble(part -> Arrays.stream(part.thresholds()));
    }

    /** A level's thresholds as whole numbers of a decimal unit, which take a byte or two each, as in a model file. */
    private static Optional<Decimals.Scaled> decimals(OfQuantity part) {
        return part instanceof LevelDigits && part.thresholds().length > 0
                ? Decimals.scale(part.thresholds())
                        .filter(own -> Arrays.stream(own.whole()).allMatch(n -> n > -MOST_UNITS && n < MOST_UNITS))
                : Optional.empty();
    }

    /** Terms share their bases, as they may in a model file. */
    private void writeSums(List<Sum> sums) {
        List<Double> bases = sums.stream()
                .flatMap(sum -> Arrays.stream(sum.bases()).boxed())
                .filter(base -> !base.isNaN())
                .distinct()
                .toList();
        out.numbers("first_term", CTables.starts(sums.stream().mapToInt(sum -> sum.columns().length)));
        out.numbers("is_centred", sums, sum -> sum.centred() ? 1 : 0);
        out.numbers("term_column", sums.stream().flatMapToInt(sum -> Arrays.stream(sum.columns())));
        out.numbers(
                "term_base",
                sums.stream().flatMapToInt(sum -> Arrays.stream(sum.bases()).mapToInt(bases::indexOf)));
        out.reals("base", bases.stream().mapToDouble(Double::doubleValue));
        out.reals("weight", sums.stream().flatMapToDouble(sum -> Arrays.stream(sum.weights())));
        out.source.piece("sum.c");
    }

    private void writeLevels(List<LevelDigits> levels) {
        out.numbers("threshold_count", levels, own -> own.thresholds().length);
        out.reals("low", levels.stream().mapToDouble(LevelDigits::low));
        out.reals("high", levels.stream().mapToDouble(LevelDigits::high));
        out.numbers("test", levels.stream().flatMapToInt(own -> Arrays.stream(own.tests())));
        List<Decimals.Scaled> scaled = levels.stream()
                .map(own -> decimals(own).orElse(new Decimals.Scaled(0, new long[0])))
                .toList();
        ModelOutput steps = new ModelOutput(1);
        IntStream.Builder firstSteps = IntStream.builder();
        for (Decimals.Scaled own : scaled) {
            firstSteps.add(steps.size());
            for (int i = 1; i < own.whole().length; i++) {
                steps.writeNumber(own.whole()[i] - own.whole()[i - 1]);
            }
        }
        out.bytes("steps", steps.toByteArray());
        out.numbers("first_step", firstSteps.build());
        out.numbers("first_units", scaled, own -> own.whole().length > 0 ? (int) own.whole()[0] : 0);
        out.reals("units_in_one", scaled.stream().mapToDouble(own -> own.whole().length > 0 ? own.unit() : 0));
        out.source.piece("level.c");
    }

    private boolean hasHashes() {
        return network.tests().stream().anyMatch(HashedCategories.class::isInstance);
    }

    private void writeHashes() {
        int[] bits = new int[network.columns().size()];
        int[] exact = new int[bits.length];
        for (BitTests tests : network.tests()) {
            if (tests instanceof HashedCategories hashed) {
                bits[hashed.column()] = hashed.bits();
                exact[hashed.column()] = hashed.exact() ? 1 : 0;
            }
        }
        out.numbers("hash_bits", Arrays.stream(bits));
        out.numbers("is_exact", Arrays.stream(exact));
        out.source.piece("hashed.c");
    }

    /** Each column's names end in a zero byte each, and the empty name comes last, in the place of a missing value. */
    private void writeNames() {
        byte[][] names = new byte[network.columns().size()][0];
        for (BitTests tests : network.tests()) {
            if (tests instanceof Categories categories) {
                names[categories.column()] = Stream.concat(categories.names().stream(), Stream.of(""))
                        .map(name -> name.replace('\0', ' ') + '\0')
                        .collect(Collectors.joining())
                        .getBytes(StandardCharsets.UTF_8);
            }
        }
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Arrays.stream(names).forEach(all::writeBytes);
        out.bytes("names", all.toByteArray());
        out.numbers("first_name", CTables.starts(Arrays.stream(names).mapToInt(own -> own.length)));
        out.source.piece("category.c");
    }
}
