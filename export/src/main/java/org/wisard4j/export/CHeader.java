package org.wisard4j.export;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.model.lookup.Cells;
import org.wisard4j.model.lookup.LookupNetwork;
import org.wisard4j.model.lookup.Lookups;
import org.wisard4j.model.lookup.Readout;

/** A network as one C99 header, which is valid C++ too. */
final class CHeader {
    /** About what the code takes on a Cortex-M at -Os: always, for listed cells, and to compare or add doubles. */
    private static final int CODE_BYTES = 900;

    private static final int LISTED_CODE_BYTES = 900;
    private static final int COMPARING_CODE_BYTES = 900;
    private static final int ADDING_CODE_BYTES = 2600;

    /** About what the stack takes beside the sums and the bits, and what the decoder of listed cells adds. */
    private static final int FRAME_BYTES = 160;

    private static final int LISTED_FRAME_BYTES = 260;

    private final Inputs inputs;
    private final LookupNetwork network;
    private final Lookups lookups;
    private final String name;
    private final CTables out = new CTables();
    private final CEncoder encoder;
    private final int sumBits;

    CHeader(Inputs inputs, String name) {
        this.inputs = inputs;
        this.network = inputs.network;
        this.lookups = network.lookups();
        this.name = name;
        this.encoder = new CEncoder(inputs, out);
        this.sumBits = sumBits();
        writeInterface();
        out.source.piece("common.c");
        encoder.write();
        writeRams();
        if (lookups.readout() instanceof Readout.Highest highest) {
            writeClassifier(highest);
        } else {
            Readout.Scaled scaled = (Readout.Scaled) lookups.readout();
            out.source.line("#define $_SCALE (%s)", CTables.real(scaled.scale()));
            out.source.line("#define $_BIAS (%s)", CTables.real(scaled.bias()));
            out.source.piece("predict.c");
        }
    }

    /** The name of a header's file as the start of its identifiers. */
    static String nameOf(String fileName) {
        String name = fileName.replaceFirst("\\.[^.]*$", "").replaceAll("[^A-Za-z0-9]+", "_");
        name = name.replaceAll("^_|_$", "");
        return name.matches("[A-Za-z].*") ? name : name.isEmpty() ? "model" : "model_" + name;
    }

    /** The least width that no sum can overflow. */
    private int sumBits() {
        long most = lookups.tuples().length;
        if (lookups.cells() instanceof Cells.Dense dense) {
            most = Arrays.stream(dense.votes())
                    .mapToLong(
                            votes -> Arrays.stream(votes).map(Math::abs).max().orElse(0))
                    .sum();
        }
        most *= lookups.offsets().length;
        if (lookups.readout() instanceof Readout.Highest highest) {
            most += Arrays.stream(highest.starts()).map(Math::abs).max().orElse(0);
        }
        return most <= Short.MAX_VALUE ? Short.SIZE : most <= Integer.MAX_VALUE ? Integer.SIZE : Long.SIZE;
    }

    private void writeInterface() {
        InputType type = inputs.type;
        out.source.line("typedef %s $_input;", type.isWhole() ? type + "_t" : type);
        out.source.line("typedef int%d_t $_total;", sumBits);
        out.source.line("#define $_INPUTS %d", network.values());
        if (type.signed) {
            String nan = "__builtin_nan(\"\")";
            out.source.line("#define $_MISSING ((%s)%s)", "$_input", type.isWhole() ? "INT" + type.bits + "_MIN" : nan);
        }
        out.source.line(
                "#define $_IS_MISSING(value) (%s)",
                !type.signed ? "0" : type.isWhole() ? "(value) == $_MISSING" : "(value) != (value)");
        if (Arrays.stream(inputs.scales).anyMatch(scale -> scale != 1)) {
            out.source.line("static const float $_scales[] $_UNUSED = {");
            out.source.list(Arrays.stream(inputs.scales)
                    .mapToObj(scale -> (float) scale + "f")
                    .toList());
            out.source.line("};");
        }
        if (lookups.readout() instanceof Readout.Highest highest) {
            out.source.line("#define $_CLASSES %d", highest.labels().size());
            out.source.line("static const char *const $_labels[$_CLASSES] $_UNUSED = {");
            out.source.list(highest.labels().stream().map(Source::quote).toList());
            out.source.line("};");
            highest.labels().forEach(label -> out.count(label.getBytes(StandardCharsets.UTF_8).length + 5L));
        }
    }

    private void writeRams() {
        int longest = Arrays.stream(lookups.tuples())
                .mapToInt(tuple -> tuple.length)
                .max()
                .orElseThrow();
        out.source.line("").line("typedef uint%d_t $_address;", longest > Integer.SIZE ? Long.SIZE : Integer.SIZE);
        out.define("LONGEST_TUPLE", longest);
        out.define("OUTPUTS", lookups.readout().outputs());
        out.define("GROUPS", lookups.groups().size());
        out.define("READS", lookups.offsets().length);
        out.numbers("first_ram", CTables.starts(lookups.groups().stream().mapToInt(Lookups.Group::rams)));
        out.numbers("first_output", lookups.groups().stream().mapToInt(Lookups.Group::firstOutput));
        out.numbers("output_count", lookups.groups().stream().mapToInt(Lookups.Group::outputs));
        out.numbers("tuple_size", Arrays.stream(lookups.tuples()).mapToInt(tuple -> tuple.length));
        out.numbers(
                "position",
                Arrays.stream(lookups.tuples()).flatMapToInt(Arrays::stream).map(encoder::position));
        out.numbers("offset", Arrays.stream(lookups.offsets()));
        // From a table even if all are 0, or a compiler would clear the sums with a call to memset.
        out.storedNumbers(
                "start", lookups.readout() instanceof Readout.Highest highest ? highest.starts() : new int[1]);
        try {
            new CCells(lookups, out).write();
        } catch (ArithmeticException e) {
            throw new WisardException("the model's cells take over 256 MB, which is too much for a header", e);
        }
        out.source.piece("rams.c");
    }

    private void writeClassifier(Readout.Highest readout) {
        out.numbers("label", Arrays.stream(readout.labelOf()));
        out.define("WITHOUT_VOTES", readout.withoutVotes());
        if (readout.ties() instanceof Readout.Order order) {
            int[] ranks = new int[readout.outputs()];
            IntStream.range(0, ranks.length).forEach(rank -> ranks[order.outputs()[rank]] = rank);
            out.numbers("rank", Arrays.stream(ranks));
            out.source.piece("order.c");
        } else {
            out.source.line("#define $_SEED UINT64_C(0x%X)", ((Readout.Draw) readout.ties()).seed());
            out.numbers("first_letter", CTables.starts(readout.labels().stream().mapToInt(String::length)));
            out.numbers("letter", readout.labels().stream().flatMapToInt(String::chars));
            out.source.piece("draw.c");
        }
        out.source.piece("classify.c");
    }

    /** The flash and RAM that it needs, in words. */
    String needs() {
        boolean listed = lookups.cells() instanceof Cells.Listed;
        boolean calculates = encoder.calculates() || lookups.readout() instanceof Readout.Scaled;
        int code = CODE_BYTES
                + (listed ? LISTED_CODE_BYTES : 0)
                + (calculates ? ADDING_CODE_BYTES : inputs.type.isWhole() ? 0 : COMPARING_CODE_BYTES);
        int stack = FRAME_BYTES
                + (listed ? LISTED_FRAME_BYTES : 0)
                + encoder.rowBytes()
                + lookups.readout().outputs() * sumBits / Byte.SIZE;
        return String.format(
                Locale.ROOT,
                "about %,d bytes of flash (%,d of them tables) and %,d of RAM on the stack, beside a row of %,d",
                out.bytes() + code,
                out.bytes(),
                stack,
                (long) network.values() * inputs.type.bits / Byte.SIZE);
    }

    String text() {
        List<String> about = new ArrayList<>(List.of(
                "A model written by wisard4j. It allocates nothing, calls no C library and keeps no state.",
                "It needs " + needs() + ".",
                "",
                lookups.readout() instanceof Readout.Highest
                        ? "    const char *answer = $_labels[$_classify(row)];"
                        : "    double answer = $_predict(row);",
                "",
                "The row is an array of $_INPUTS values of the type $_input:"));
        inputs.describe().forEach(line -> about.add("    " + line));
        Source whole = new Source().comment(about).line("#ifndef $_WISARD_H").line("#define $_WISARD_H");
        whole.piece("platform.c").line("").line(out.source.toString()).line("#endif");
        return whole.toString().replace("$", name);
    }

    /** A program that checks the header's answers, and ends by printing PASS or FAIL. */
    String testProgram(String fileName, TestRows rows) {
        boolean classifies = lookups.readout() instanceof Readout.Highest;
        Source test = new Source()
                .comment(List.of("Checks a model's header against the answers of wisard4j."))
                .line("#include \"%s\"", fileName.replace('$', '\0'))
                .line("")
                .line("#define $_ROWS %dL", rows.size())
                .line("#define $_ANSWER %s", classifies ? "$_classify" : "$_predict");
        // Compilers read a string of pixels many times faster than a list. It has a zero byte at its end.
        test.line("static const $_input rows[$_ROWS][$_INPUTS%s] = {", network.readsImage() ? " + 1" : "");
        for (double[] row : rows.values()) {
            test.line("    %s,", network.readsImage() ? Source.quote(pixels(row)) : values(row));
        }
        test.line("};").line("static const %s answers[$_ROWS] = {", classifies ? "int" : "double");
        test.list(Arrays.stream(rows.answers())
                .mapToObj(answer -> classifies ? String.valueOf((int) answer) : CTables.real(answer))
                .toList());
        return test.line("};").piece("test.c").toString().replace("$", name).replace('\0', '$');
    }

    private static byte[] pixels(double[] row) {
        byte[] pixels = new byte[row.length];
        for (int i = 0; i < row.length; i++) {
            pixels[i] = (byte) (int) row[i];
        }
        return pixels;
    }

    private String values(double[] row) {
        return Arrays.stream(row).mapToObj(this::literal).collect(Collectors.joining(", ", "{", "}"));
    }

    private String literal(double value) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "$_MISSING" : (value < 0 ? "-" : "") + "__builtin_inff()";
        }
        if (inputs.type.isWhole()) {
            return String.valueOf((long) value);
        }
        return inputs.type == InputType.FLOAT ? (float) value + "f" : CTables.real(value);
    }
}
