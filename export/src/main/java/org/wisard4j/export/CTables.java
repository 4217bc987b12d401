package org.wisard4j.export;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.wisard4j.internal.format.BitOutput;

/** Writes a C header's constants and tables, and counts the flash that they take. A {@code $} stands for its name. */
final class CTables {
    final Source source = new Source();
    private long bytes;

    long bytes() {
        return bytes;
    }

    /** Counts flash that is written some other way. */
    void count(long more) {
        bytes += more;
    }

    /** Defines {@code $_NAME}. The suffix keeps sums and products of constants from being 16 bits wide. */
    void define(String name, long value) {
        source.line("#define $_%s %s", name, value < 0 ? "(" + value + "L)" : value + "L");
    }

    /** A table of bytes. One more at its end lets a field of no bits be read there. */
    void bytes(String name, byte[] content) {
        source.line("static const uint8_t $_%s[%d] $_FLASH = {", name, content.length + 1);
        source.list(() -> IntStream.rangeClosed(0, content.length)
                .mapToObj(i -> i < content.length ? String.valueOf(content[i] & 0xFF) : "0")
                .iterator());
        source.line("};");
        bytes += content.length + 1;
    }

    /** A function {@code $_name(i)} that gives these numbers: by a formula if they have equal steps, else by a table. */
    void numbers(String name, IntStream numbers) {
        int[] values = numbers.toArray();
        long first = values.length > 0 ? values[0] : 0;
        long step = values.length > 1 ? values[1] - first : 0;
        if (step < 0
                || Math.max(Math.abs(first), step * values.length) > Integer.MAX_VALUE / 2
                || IntStream.range(0, values.length).anyMatch(i -> values[i] != first + i * step)) {
            storedNumbers(name, values);
        } else {
            source.line("$_LOCAL int32_t $_%s(int32_t i) { return %dL + %dL * i; }", name, first, step);
        }
    }

    /** The same for one number of each item. */
    <T> void numbers(String name, List<T> items, ToIntFunction<T> number) {
        numbers(name, items.stream().mapToInt(number));
    }

    /** The same, always by a table, in which each number takes as many bits as their range needs. */
    void storedNumbers(String name, int[] values) {
        IntSummaryStatistics all = Arrays.stream(values).summaryStatistics();
        int width = Math.max(1, BitOutput.bitsFor((long) all.getMax() - all.getMin()));
        BitOutput packed = new BitOutput();
        for (int value : values) {
            packed.write((long) value - all.getMin(), width);
        }
        bytes(name + "_bits", packed.toByteArray());
        source.line("$_LOCAL int32_t $_%s(int32_t i) {", name);
        source.line(
                "    return (int32_t)($_field($_%s_bits, (uint32_t)i * %d, %d) + %sUL);",
                name, width, width, Integer.toUnsignedString(all.getMin()));
        source.line("}");
    }

    /** A function {@code $_name(i)} that gives these numbers, as floats if that loses nothing. */
    void reals(String name, DoubleStream numbers) {
        double[] given = numbers.toArray();
        double[] values = given.length > 0 ? given : new double[1];
        boolean single = Arrays.stream(values).allMatch(value -> (float) value == value && Double.isFinite(value));
        String type = single ? "float" : "double";
        source.line("static const %s $_%s_table[%d] $_FLASH = {", type, name, values.length);
        source.list(() -> Arrays.stream(values)
                .mapToObj(value -> single ? (float) value + "f" : real(value))
                .iterator());
        source.line("};");
        source.line("$_LOCAL %s $_%s(int32_t i) { return $_REAL(&$_%s_table[i]); }", type, name, name);
        bytes += (long) values.length * (single ? Float.BYTES : Double.BYTES);
    }

    /** A literal for a number, or for the nearest finite one. */
    static String real(double value) {
        return Double.toString(Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, value)));
    }

    /** Where each of some runs starts, and then where the last one ends. */
    static IntStream starts(IntStream lengths) {
        int[] starts = IntStream.concat(IntStream.of(0), lengths).toArray();
        Arrays.parallelPrefix(starts, Math::addExact);
        return Arrays.stream(starts);
    }
}
