package org.wisard4j.export;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.export.ExportRefusal.Remedy;
import org.wisard4j.internal.file.AtomicFile;
import org.wisard4j.internal.util.Checks;
import org.wisard4j.model.Capability;
import org.wisard4j.model.Model;
import org.wisard4j.model.lookup.BitTests;
import org.wisard4j.model.lookup.LookupNetwork;
import org.wisard4j.multipass.LutClassifier;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.pipeline.lookup.EncoderTests;
import org.wisard4j.pipeline.lookup.Networks;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.TableSource;
import org.wisard4j.table.text.Values;

/**
 * Writes a model as C or Verilog. Every check is made before the first file is written.
 *
 * <pre>{@code
 * new Exporter(pipeline).input(InputType.INT16).writeC(Path.of("fruit.h"));
 * }</pre>
 */
public final class Exporter {
    private final Pipeline pipeline;
    private final Path[] sources;
    private @Nullable InputType input;
    private double scale;
    private int stages;
    private @Nullable TableSource testData;
    private int testRows;

    /**
     * What was written.
     *
     * @param summary what the code needs of a chip, in words
     * @param notes what else its user must know
     */
    public record Result(List<Path> files, String summary, List<String> notes) {}

    /**
     * An exporter for a multi-pass, frozen, Bloom or LUT model. New files are no more open than the {@code sources}.
     *
     * @throws WisardException if the pipeline has class weights, which exported code would ignore
     */
    public Exporter(Pipeline pipeline, Path... sources) {
        pipeline.classWeights().requireNone();
        this.sources = sources.clone();
        this.pipeline = pipeline;
    }

    /** The type of a table's values. By default it is {@code double} in C, and in Verilog {@code int16} or, if that is tight, {@code int32}. */
    public Exporter input(InputType type) {
        input = type;
        return this;
    }

    /**
     * Whole inputs hold every number times this. By default each column has the power of ten that its decimals need.
     *
     * @throws IllegalArgumentException unless it is above 0
     */
    public Exporter scale(double factor) {
        if (!(factor > 0 && Float.isFinite((float) factor))) {
            throw new IllegalArgumentException("`scale` must be above 0, not " + factor);
        }
        scale = factor;
        return this;
    }

    /**
     * How many registers a row passes in a circuit's core: from 1 to its levels of logic, by default about half.
     *
     * @throws IllegalArgumentException if it is below 1
     */
    public Exporter stages(int count) {
        stages = Checks.atLeast(1, count, "`stages`");
        return this;
    }

    /**
     * Also writes a test of the answers for the first {@code rows} rows of some data.
     *
     * @throws IllegalArgumentException unless that is 1 or more
     */
    public Exporter test(TableSource data, int rows) {
        testRows = Checks.atLeast(1, rows, "`rows`");
        testData = data;
        return this;
    }

    /** The file that {@link #writeC} writes a header's test to. */
    public static Path testOf(Path header) {
        return header.resolveSibling(header.getFileName().toString().replaceFirst("\\.[^.]*$", "") + "_test.c");
    }

    /**
     * Writes one C header, whose identifiers start with the file's name.
     *
     * @throws ExportRefusal if the model cannot be exported
     * @throws IllegalArgumentException if a setting does not suit C or the model
     * @throws IOException if the test's data cannot be read, or a file cannot be written
     */
    public Result writeC(Path header) throws IOException {
        String fileName = String.valueOf(header.getFileName());
        if (stages > 0) {
            throw new IllegalArgumentException("`stages` is for Verilog");
        }
        if (testData != null && !fileName.matches("[^\"\\\\?\\p{Cntrl}]+")) {
            throw new IllegalArgumentException("a C program cannot include a file of that name; choose a plain one");
        }
        Model model = pipeline.model();
        if (!Networks.describes(pipeline)) {
            // Freezing keeps the encoder, so it is no way out if that cannot be exported either.
            boolean freezes = model.can(Capability.FREEZE)
                    && EncoderTests.of(pipeline.encoder()).stream().allMatch(this::isSimple);
            checkEncoder(EncoderTests.of(pipeline.encoder()), null);
            throw new ExportRefusal(
                    model.base() != 2
                            ? "exported code reads bits, and this model reads digits of base " + model.base()
                            : "a " + model.kind() + " model keeps counts, which are too large for a chip",
                    freezes ? Remedy.FREEZE : Remedy.RETRAIN);
        }
        Inputs inputs = inputs(Networks.of(pipeline), InputType.DOUBLE);
        CHeader code = new CHeader(inputs, CHeader.nameOf(fileName));
        List<String> notes = inputs.notes();
        Map<Path, String> files = new LinkedHashMap<>(Map.of(header, code.text()));
        if (testData != null) {
            files.put(testOf(header), code.testProgram(fileName, read(testData, inputs, notes)));
        }
        return write(files, code.needs(), notes);
    }

    /**
     * Writes {@code wisard_core.v}, {@code wisard_top.v} and any test bench, {@code wisard_tb.v}, into a folder.
     *
     * @throws ExportRefusal unless the model is one of look-up tables
     * @throws IllegalArgumentException if a setting does not suit Verilog or the model
     * @throws IOException if the test's data cannot be read, or a file cannot be written
     */
    public Result writeVerilog(Path folder) throws IOException {
        if (input != null && !input.isWhole()) {
            throw new IllegalArgumentException("a circuit takes whole numbers, not " + input + "; try `input=int16`");
        }
        if (!(pipeline.model() instanceof LutClassifier)) {
            throw new ExportRefusal(
                    "a circuit is built of look-up tables, and this is a "
                            + pipeline.model().kind() + " model",
                    Remedy.RETRAIN);
        }
        Inputs inputs = inputs(Networks.of(pipeline), InputType.INT16);
        VerilogCore core = new VerilogCore(inputs.network, stages);
        VerilogTop top = new VerilogTop(inputs, core);
        List<String> notes = inputs.notes();
        Map<Path, String> files = new LinkedHashMap<>();
        files.put(folder.resolve("wisard_core.v"), core.text());
        files.put(folder.resolve("wisard_top.v"), top.text());
        Path bench = folder.resolve("wisard_tb.v");
        if (testData != null) {
            files.put(bench, top.testBench(read(testData, inputs, notes)));
        } else if (Files.exists(bench)) {
            notes.add(bench + " is from an earlier export, and does not test this circuit");
        }
        Files.createDirectories(folder);
        return write(
                files,
                String.format(
                        Locale.ROOT,
                        "a core of up to %,d LUTs in %d stage%s; one answer a clock, %d clocks after its row",
                        core.luts(),
                        core.stages,
                        core.stages == 1 ? "" : "s",
                        top.latency()),
                notes);
    }

    private Inputs inputs(LookupNetwork network, InputType usual) {
        checkEncoder(network.tests(), network.positionsRead());
        if (!network.readsImage() && network.tests().stream().anyMatch(BitTests.OfImage.class::isInstance)) {
            throw new ExportRefusal("exported code reads an image through one encoder", Remedy.RETRAIN);
        }
        InputType type = input != null ? input : network.readsImage() ? InputType.UINT8 : usual;
        if (network.readsImage() && (type != InputType.UINT8 || scale > 0)) {
            throw new IllegalArgumentException("pixels are always uint8; `input` and `scale` are for tables");
        }
        if (scale > 0 && !type.isWhole()) {
            throw new IllegalArgumentException("`scale` is for whole inputs, such as `input=int16`");
        }
        Inputs inputs = new Inputs(network, type, scale);
        return input == null && inputs.isTight() ? new Inputs(network, InputType.INT32, scale) : inputs;
    }

    private boolean isSimple(BitTests tests) {
        boolean calculates = tests instanceof BitTests.OfQuantity number && number.needsArithmetic();
        return !(tests instanceof BitTests.Opaque) && !(calculates && input != null && input.isWhole());
    }

    /** Refuses columns whose bits exported code cannot make, if they are {@code read}; with null, all are. */
    private void checkEncoder(List<BitTests> all, @Nullable BitSet read) {
        List<Field> fields = pipeline.layout().inputs().fields();
        for (Field field : fields) {
            if (field.type() == ColumnType.IMAGE && fields.size() > 1) {
                throw new ExportRefusal(
                        "exported code reads one image or a table, not both", Remedy.LEAVE_OUT, field.name());
            }
        }
        int first = 0;
        for (BitTests tests : all) {
            if (tests instanceof BitTests.Opaque opaque
                    && (read == null || !read.get(first, first + tests.width()).isEmpty())) {
                Field field = fields.get(opaque.column());
                boolean hasPlainEncoder = Set.of(
                                ColumnType.NUMBER, ColumnType.BOOLEAN, ColumnType.CATEGORY, ColumnType.IMAGE)
                        .contains(field.type());
                throw new ExportRefusal(
                        "the column " + Values.quote(field.name()) + " is encoded as " + opaque.encoding()
                                + ", which exported code cannot do",
                        hasPlainEncoder ? Remedy.RETRAIN : fields.size() > 1 ? Remedy.LEAVE_OUT : Remedy.NONE,
                        field.name());
            }
            first += tests.width();
        }
    }

    private TestRows read(TableSource data, Inputs inputs, List<String> notes) throws IOException {
        TestRows rows = new TestRows(pipeline, inputs, data, testRows);
        if (rows.changed() > 0) {
            notes.add(String.format(
                    Locale.ROOT,
                    "rounding to %s changes the answer for %,d of %,d rows; the test expects the changed answers",
                    inputs.type,
                    rows.changed(),
                    rows.size()));
        }
        return rows;
    }

    private Result write(Map<Path, String> files, String summary, List<String> notes) throws IOException {
        for (Path file : files.keySet()) {
            AtomicFile.checkWritable(file);
        }
        for (Map.Entry<Path, String> file : files.entrySet()) {
            AtomicFile.write(
                    file.getKey(), out -> out.write(file.getValue().getBytes(StandardCharsets.UTF_8)), sources);
        }
        return new Result(List.copyOf(files.keySet()), summary, List.copyOf(notes));
    }
}
