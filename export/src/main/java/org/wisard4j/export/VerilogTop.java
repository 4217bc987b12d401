package org.wisard4j.export;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import org.wisard4j.export.ExportRefusal.Remedy;
import org.wisard4j.model.lookup.BitTests;
import org.wisard4j.model.lookup.LookupNetwork;

/** The module {@code wisard_top}, which puts the encoder and one more stage before the core, and its test bench. */
final class VerilogTop {
    private final Inputs inputs;
    private final InputType type;
    private final LookupNetwork network;
    private final VerilogCore core;
    private final int rowBits;

    VerilogTop(Inputs inputs, VerilogCore core) {
        this.inputs = inputs;
        this.type = inputs.type;
        this.network = inputs.network;
        this.core = core;
        this.rowBits = network.values() * type.bits;
    }

    /** How many clocks an answer follows its row. */
    int latency() {
        return core.stages + 1;
    }

    String text() {
        List<String> about = new ArrayList<>(List.of(
                "The encoder and the classifier of wisard_core.v. An answer follows its row by " + latency()
                        + " clocks.",
                "",
                "Value i is the " + type + " in row[" + type.bits + " * i +: " + type.bits + "]"
                        + (type.signed ? ", where " + type.missing() + " is a missing value:" : ":")));
        inputs.describe().forEach(line -> about.add("    " + line));
        Source module = new Source().comment(about);
        core.ports(module, "wisard_top", "[" + (rowBits - 1) + ":0] row");
        module.line("    reg valid;")
                .line("    reg [%d:0] tests, bits;", network.width() - 1)
                .line("    always @(posedge clk) begin")
                .line("        valid <= in_valid && !rst;")
                .line("        // Only the bits that a RAM reads are worked out.")
                .line("        tests = 0;");
        BitSet read = network.positionsRead();
        int first = 0;
        for (BitTests tests : network.tests()) {
            for (int i : read.get(first, first + tests.width()).stream().toArray()) {
                module.line("        tests[%d] = %s;", first + i, test(tests, i));
            }
            first += tests.width();
        }
        return module.line("        bits <= tests;")
                .line("    end")
                .line("")
                .line("    wisard_core core (")
                .line("        .clk(clk), .rst(rst), .in_valid(valid), .bits(bits),")
                .line("        .out_valid(out_valid), .out_class(out_class)")
                .line("    );")
                .line("endmodule")
                .toString();
    }

    private String test(BitTests tests, int i) {
        if (tests instanceof BitTests.Thresholds levels && levels.quantity() instanceof BitTests.Value value) {
            String missing = type.signed ? is(value.column(), type.missing()) : "1'b0";
            if (i == levels.thresholds().length) {
                return missing;
            }
            // The mark of a missing value is below every threshold.
            return above(value.column(), (long) levels.thresholds()[i])
                    + (type.signed && i < levels.missingLevel() ? " || " + missing : "");
        }
        if (tests instanceof BitTests.Categories categories) {
            boolean orMissing = type.signed && i == categories.names().size();
            return is(categories.column(), i) + (orMissing ? " || " + is(categories.column(), type.missing()) : "");
        }
        if (tests instanceof BitTests.OfImage image
                && image.blur() == 0
                && image.test(i).other() < 0) {
            return above(image.test(i).pixel(), image.test(i).margin());
        }
        throw new ExportRefusal(
                "a circuit tests single values only, and this model's encoder does more", Remedy.RETRAIN);
    }

    private String value(int index) {
        return "row[" + (index * type.bits + type.bits - 1) + ":" + index * type.bits + "]";
    }

    private String constant(long number) {
        return type.bits + (type.signed ? "'sh" : "'h") + Long.toHexString(number & ((1L << type.bits) - 1));
    }

    private String is(int index, long number) {
        return value(index) + " == " + constant(number);
    }

    private String above(int index, long threshold) {
        if (threshold >= type.greatest() || (!type.signed && threshold < 0)) {
            return threshold < 0 ? "1'b1" : "1'b0";
        }
        return (type.signed ? "$signed(" + value(index) + ")" : value(index)) + " > " + constant(threshold);
    }

    /** A test bench that holds its rows itself, so that it runs from any folder. */
    String testBench(TestRows rows) {
        Source bench = new Source()
                .comment(List.of("Checks wisard_top against the answers of wisard4j, and prints PASS or FAIL."))
                .line("module wisard_tb;")
                .line("    localparam ROWS = %d, ROW_BITS = %d;", rows.size(), rowBits)
                .line("    localparam CLASS_BITS = %d, LATENCY = %d;", core.classBits, latency())
                .piece("bench.v");
        for (int row = 0; row < rows.size(); row++) {
            bench.line(
                    "        send(%d, %s);",
                    (int) rows.answers()[row], literal(rows.values().get(row)));
        }
        return bench.line("        report;").line("    end").line("endmodule").toString();
    }

    /** Simulators limit the length of one number, so a long row is written in pieces. */
    private String literal(double[] row) {
        int perPiece = 4096 / type.bits;
        List<String> pieces = new ArrayList<>();
        for (int end = row.length; end > 0; end -= perPiece) {
            int count = Math.min(end, perPiece);
            StringBuilder digits = new StringBuilder(count * type.bits + "'h");
            for (int i = end - 1; i >= end - count; i--) {
                long held = Double.isNaN(row[i]) ? type.missing() : (long) row[i];
                digits.append(HexFormat.of().toHexDigits(held, type.bits / 4));
            }
            pieces.add(digits.toString());
        }
        return "{" + String.join(", ", pieces) + "}";
    }
}
