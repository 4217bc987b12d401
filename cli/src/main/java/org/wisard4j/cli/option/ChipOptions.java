package org.wisard4j.cli.option;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.wisard4j.export.Exporter;
import org.wisard4j.export.InputType;
import org.wisard4j.table.TableSource;
import picocli.CommandLine.Option;

/** The options of an export to C or Verilog. */
public final class ChipOptions {
    @Option(
            names = "--input",
            paramLabel = "TYPE",
            description = "A table's values as double, float, int32, int16, int8, uint16 or uint8."
                    + " Default: double in C; int16 or, if need be, int32 in Verilog.")
    private @Nullable String input;

    @Option(
            names = "--scale",
            paramLabel = "N",
            description = "Whole inputs hold each number times N. Default: what each column's decimals need.")
    private @Nullable Double scale;

    @Option(names = "--stages", paramLabel = "N", description = "The pipeline stages of a circuit's core.")
    private @Nullable Integer stages;

    @Option(
            names = "--testbench",
            paramLabel = "DATA",
            description = "Also write a test of the answers for these rows.")
    public @Nullable Path testData;

    @Option(names = "--rows", paramLabel = "N", description = "Test only the first N rows.")
    private @Nullable Integer rows;

    /** Whether any of them was given. */
    public boolean areGiven() {
        return input != null || scale != null || stages != null || testData != null || rows != null;
    }

    /** Passes them on, with the {@link #testData} once it is open. */
    public void applyTo(Exporter exporter, @Nullable TableSource data) {
        if (input != null) {
            exporter.input(InputType.parse(input));
        }
        if (scale != null) {
            exporter.scale(scale);
        }
        if (stages != null) {
            exporter.stages(stages);
        }
        if (data != null) {
            exporter.test(data, rows == null ? Integer.MAX_VALUE : rows);
        } else if (rows != null) {
            throw new IllegalArgumentException("--rows is for --testbench");
        }
    }
}
