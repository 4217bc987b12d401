package org.wisard4j.export;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.wisard4j.model.lookup.Cells;
import org.wisard4j.model.lookup.LookupNetwork;
import org.wisard4j.model.lookup.Lookups;
import org.wisard4j.model.lookup.Readout;
import org.wisard4j.model.lookup.VoteCount;

/**
 * The module {@code wisard_core}, from encoded bits to the class. Its logic lies in levels: the RAMs, then each class's
 * {@link VoteCount}, then a knockout among the counts. The first registers follow the RAMs, or a synthesis tool
 * would blend those with the adders, for speed, at about a tenth more LUTs. The others follow evenly spaced levels.
 */
final class VerilogCore {
    /** By default a stage has this many levels: more is slower to clock, and fewer takes more registers. */
    private static final int LEVELS_PER_STAGE = 2;

    final int stages;
    final int classBits;
    private final LookupNetwork network;
    private final Lookups lookups;
    private final VoteCount tree;
    private final int levels;
    private final Source logic = new Source();
    private final Set<String> declared = new HashSet<>();

    /** A wire, and the level whose logic drives it. */
    private record Signal(String name, int width, int level) {}

    /** The highest count of some classes, and which of them has it: no bits at all if there is only one. */
    private record Leader(Signal count, Signal index) {}

    /** For the network of a LUT classifier, with {@code stages} of 0 for the default. */
    VerilogCore(LookupNetwork network, int stages) {
        this.network = network;
        this.lookups = network.lookups();
        int classes = lookups.groups().size();
        this.tree = VoteCount.of(lookups.groups().get(0).rams());
        this.classBits = VoteCount.digitsFor(classes - 1);
        this.levels = 1 + tree.depth() + classBits;
        this.stages = stages > 0 ? stages : 1 + (levels - 1 + LEVELS_PER_STAGE - 1) / LEVELS_PER_STAGE;
        if (this.stages > levels) {
            throw new IllegalArgumentException(
                    "this circuit has " + levels + " levels of logic, so `stages` can be 1 to " + levels);
        }
        List<Leader> leaders = new ArrayList<>();
        for (int own = 0; own < classes; own++) {
            logic.line("").line("    // Class %d: its RAMs, and the count of their votes.", own);
            List<Signal> votes = IntStream.range(own * tree.votes(), (own + 1) * tree.votes())
                    .mapToObj(this::ram)
                    .toList();
            leaders.add(new Leader(count(tree, votes, "count" + own), new Signal("", 0, 0)));
        }
        logic.line("").line("    // The highest count wins, and among equals the first class.");
        for (int round = 0; round < classBits; round++) {
            leaders = playRound(leaders, round);
        }
        logic.line("    assign out_class = %s;", at(leaders.get(0).index, levels + 1));
    }

    int luts() {
        return VoteCount.lutsOfClassifier(lookups.groups().size(), tree.votes());
    }

    /** How many registers lie before a level. */
    private int stageOf(int level) {
        return level == 1 ? 0 : 1 + (level - 2) * (stages - 1) / (levels - 1);
    }

    /** The name under which a level reads a signal, which has by then passed the registers between them. */
    private String at(Signal signal, int level) {
        String name = signal.name;
        for (int stage = stageOf(signal.level) + 1; stage <= stageOf(level); stage++) {
            String delayed = signal.name + "_s" + stage;
            if (declared.add(delayed)) {
                // Kept as flip-flops, since a shift register would take the place of a look-up table.
                logic.line(
                        "    reg %s%s; %salways @(posedge clk) %s <= %s;",
                        range(signal.width),
                        delayed,
                        stage > stageOf(signal.level) + 1 ? "(* keep *) " : "",
                        delayed,
                        name);
            }
            name = delayed;
        }
        return name;
    }

    private static String range(int width) {
        return "[" + (width - 1) + ":0] ";
    }

    private Signal wire(String name, int width, int level, String value) {
        logic.line("    wire %s%s = %s;", range(width), name, value);
        return new Signal(name, width, level);
    }

    private Signal ram(int ram) {
        int[] votes = ((Cells.Dense) lookups.cells()).votes()[ram];
        int[] tuple = lookups.tuples()[ram];
        long cells = 0;
        for (int address = 0; address < votes.length; address++) {
            cells |= (long) votes[address] << address;
        }
        logic.line("    localparam [63:0] RAM%d = 64'h%016x;", ram, cells);
        return wire(
                "vote" + ram,
                1,
                1,
                IntStream.range(0, tuple.length)
                        .mapToObj(i -> "bits[" + tuple[tuple.length - 1 - i] + "]")
                        .collect(Collectors.joining(", ", "RAM" + ram + "[{", "}]")));
    }

    private Signal count(VoteCount count, List<Signal> votes, String name) {
        int level = 1 + count.depth();
        if (count.left() == null) {
            return countInTables(votes, name, level);
        }
        VoteCount right = Objects.requireNonNull(count.right());
        int split = count.left().votes();
        List<Signal> rest = votes.subList(split, votes.size() - 1);
        Signal first = count(count.left(), votes.subList(0, split), name + "a");
        Signal second = right.votes() <= VoteCount.SPARE_INPUTS
                ? countInTables(rest, name + "b", level)
                : count(right, rest, name + "b");
        String carry = at(votes.get(votes.size() - 1), level);
        int digits = count.digits();
        String sum = "{" + widened(first, digits, level) + ", " + carry + "} - ~{" + widened(second, digits, level)
                + ", " + carry + "}";
        wire(name + "_twice", digits + 1, level, sum);
        return wire(name, digits, level, name + "_twice[" + digits + ":1]");
    }

    private Signal countInTables(List<Signal> votes, String name, int level) {
        if (votes.size() <= 1) {
            return votes.isEmpty() ? new Signal("", 0, level) : votes.get(0);
        }
        List<String> inputs =
                new ArrayList<>(votes.stream().map(vote -> at(vote, level)).toList());
        if (inputs.size() < VoteCount.LUT_INPUTS) {
            inputs.add(0, (VoteCount.LUT_INPUTS - inputs.size()) + "'d0");
        }
        wire(name + "_votes", VoteCount.LUT_INPUTS, level, "{" + String.join(", ", inputs) + "}");
        int digits = VoteCount.digitsFor(votes.size());
        return wire(
                name,
                digits,
                level,
                IntStream.range(0, digits)
                        .mapToObj(i -> "DIGIT" + (digits - 1 - i) + "[" + name + "_votes]")
                        .collect(Collectors.joining(", ", "{", "}")));
    }

    private String widened(Signal signal, int width, int level) {
        if (signal.width == 0) {
            return width + "'d0";
        }
        return (signal.width < width ? (width - signal.width) + "'d0, " : "") + at(signal, level);
    }

    /** Neighbours meet in pairs, so each round's result is the next binary digit of the class. */
    private List<Leader> playRound(List<Leader> leaders, int round) {
        int level = 2 + tree.depth() + round;
        int digits = tree.digits();
        List<Leader> winners = new ArrayList<>();
        for (int pair = 0; pair + 1 < leaders.size(); pair += 2) {
            Leader first = leaders.get(pair);
            Leader second = leaders.get(pair + 1);
            String name = "match" + round + "_" + pair / 2;
            String one = at(first.count, level);
            String other = at(second.count, level);
            wire(name + "_lead", digits + 1, level, "{1'd0, " + one + "} - {1'd0, " + other + "}");
            String loses = name + "_lead[" + digits + "]";
            String index = round == 0
                    ? loses
                    : loses + " ? {1'd1, " + widened(second.index, round, level) + "} : {1'd0, "
                            + widened(first.index, round, level) + "}";
            winners.add(new Leader(
                    leaders.size() == 2
                            ? first.count
                            : wire(name + "_count", digits, level, loses + " ? " + other + " : " + one),
                    wire(name + "_class", round + 1, level, index)));
        }
        if (leaders.size() % 2 == 1) {
            winners.add(leaders.get(leaders.size() - 1));
        }
        return winners;
    }

    String text() {
        List<String> labels = ((Readout.Highest) lookups.readout()).labels();
        List<String> about = new ArrayList<>(List.of(
                "A classifier written by wisard4j. It takes a row of encoded bits on every clock, and its",
                "answer follows " + stages + " clocks later. Reset is synchronous, and clears only out_valid.",
                "",
                "Two counts a and b and one more vote c are added as {a, c} - ~{b, c}, whose upper bits are",
                "a + b + c. As a subtraction it keeps a on the carry chain, so that b's logic joins the adder's.",
                "",
                "The classes are:"));
        IntStream.range(0, labels.size()).forEach(i -> about.add("    " + i + " " + Source.quote(labels.get(i))));
        Source module = new Source().comment(about);
        ports(module, "wisard_core", range(network.width()) + "bits");
        module.line("    // The binary digits of how many of six bits are set.");
        for (int digit = 0; digit < VoteCount.digitsFor(VoteCount.LUT_INPUTS); digit++) {
            long table = 0;
            for (int address = 0; address < Long.SIZE; address++) {
                table |= (Integer.bitCount(address) >> digit & 1L) << address;
            }
            module.line("    localparam [63:0] DIGIT%d = 64'h%016x;", digit, table);
        }
        module.line("")
                .line("    reg %svalid;", range(stages))
                .line("    wire %sarriving = {valid, in_valid};", range(stages + 1))
                .line("    always @(posedge clk) valid <= rst ? %d'd0 : arriving[%d:0];", stages, stages - 1)
                .line("    assign out_valid = arriving[%d];", stages);
        return module + logic.toString() + "endmodule\n";
    }

    /** Begins a module with the ports that the core and the top module share. */
    void ports(Source module, String name, String data) {
        module.line("module %s (", name)
                .line("    input wire clk,")
                .line("    input wire rst,")
                .line("    input wire in_valid,")
                .line("    input wire %s,", data)
                .line("    output wire out_valid,")
                .line("    output wire %sout_class", range(classBits))
                .line(");");
    }
}
