package org.wisard4j.cli.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.classify.Synthesizer;
import org.wisard4j.cli.print.FileNames;
import org.wisard4j.cli.print.Outputs;
import org.wisard4j.cli.print.RowWriter;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.cli.print.Words;
import org.wisard4j.internal.file.AtomicFile;
import org.wisard4j.internal.util.Hashes;
import org.wisard4j.internal.util.SeededRandom;
import org.wisard4j.model.MentalImage;
import org.wisard4j.picture.Painter;
import org.wisard4j.picture.Picture;
import org.wisard4j.pipeline.Pipeline;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Write what a model has learned of each class: a PNG file each, and the counts as CSV.",
        footer = {
            "%nExamples:",
            "  wisard images digits.wisard -o pictures",
            "  wisard images digits.wisard -o pictures --synthesize 10"
        })
public final class Images extends Subcommand {
    private static final int USUAL_SIDE = 256;
    private static final int MOST_SYNTHESIZED = 10_000;

    @Parameters(paramLabel = "MODEL", description = "A model file.")
    private Path model;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FOLDER",
            description = "Where to write. It is made if it is not there.")
    private Path folder = Path.of("");

    @Option(
            names = "--width",
            paramLabel = "N",
            description = "For a table whose columns are pixels: how many make a line. Default: a square.")
    private @Nullable Integer width;

    @Option(
            names = "--scale",
            paramLabel = "N",
            description = "Draw each pixel N times as wide. Default: to about " + USUAL_SIDE + " pixels a side.")
    private @Nullable Integer scale;

    @Option(names = "--synthesize", paramLabel = "N", description = "Also draw N new rows from each mental image.")
    private int synthesize;

    @Option(names = "--seed", paramLabel = "N", description = "Decides the new rows. Default: 1.")
    private long seed = SeededRandom.DEFAULT_SEED;

    /** Everything is drawn before anything is written, so that a bad setting leaves no files. */
    private final Map<String, byte[]> pngs = new LinkedHashMap<>();

    private final List<Line> counts = new ArrayList<>();
    private final List<Line> drawn = new ArrayList<>();

    /** A line of a CSV file: the cells that say what it is, then a value for each position. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Line(List<Object> head, int[] values) {}

    @Override
    public void run(Terminal terminal) throws IOException {
        if (synthesize < 0 || synthesize > MOST_SYNTHESIZED) {
            throw new IllegalArgumentException("--synthesize takes 0 to " + MOST_SYNTHESIZED + ", not " + synthesize);
        }
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new IllegalArgumentException("-o " + folder + " is a file; name a folder");
        }
        Pipeline pipeline = load(model);
        Painter painter = width == null ? new Painter(pipeline.encoder()) : new Painter(pipeline.encoder(), width);
        FileNames names = new FileNames();
        Painter.imagesOf(pipeline).forEach((label, images) -> paintClass(painter, names.next(label), images));
        if (counts.isEmpty()) {
            throw new WisardException(model + ": the model has learned no rows; train it first");
        }
        Files.createDirectories(folder);
        for (Map.Entry<String, byte[]> png : pngs.entrySet()) {
            AtomicFile.write(output(png.getKey()), out -> out.write(png.getValue()), model);
        }
        writeCsv("mental-images.csv", List.of("label", "discriminator", "rows", "file"), counts, terminal);
        if (synthesize > 0) {
            writeCsv("synthesized.csv", List.of("label", "discriminator", "file"), drawn, terminal);
        }
        terminal.print("%s: wrote %s and their numbers", folder, Words.count(pngs.size(), "picture"));
    }

    private void paintClass(Painter painter, String name, List<MentalImage> images) {
        keep(name, painter.paint(images));
        for (int index = 0; index < images.size(); index++) {
            MentalImage image = images.get(index);
            String own = images.size() == 1 ? name : name + "." + index;
            if (images.size() > 1) {
                keep(own, painter.paint(List.of(image)));
            }
            counts.add(new Line(List.of(image.label(), index, image.rows(), own + ".png"), image.counts()));
            Synthesizer synthesizer = new Synthesizer(image.counts(), Hashes.combine(seed, own));
            for (int number = 1; number <= synthesize; number++) {
                byte[] row = synthesizer.next();
                String file = keep(own + ".new-" + number, painter.paint(row, image.knownPositions()));
                int[] bits = IntStream.range(0, row.length).map(i -> row[i]).toArray();
                drawn.add(new Line(List.of(image.label(), index, file), bits));
            }
        }
    }

    private String keep(String name, Picture picture) {
        int usual = Math.max(1, USUAL_SIDE / Math.max(picture.width(), picture.height()));
        pngs.put(name + ".png", picture.png(scale != null ? scale : usual));
        return name + ".png";
    }

    private Path output(String name) throws IOException {
        Path file = folder.resolve(name);
        Outputs.check(file, model);
        return file;
    }

    private void writeCsv(String name, List<String> head, List<Line> lines, Terminal terminal) throws IOException {
        List<String> columns = new ArrayList<>(head);
        IntStream.range(0, lines.get(0).values.length).forEach(position -> columns.add("b" + position));
        terminal.write(
                output(name),
                out -> {
                    RowWriter rows = new RowWriter(out, columns, false);
                    for (Line line : lines) {
                        List<Object> cells = new ArrayList<>(line.head);
                        IntStream.of(line.values).forEach(cells::add);
                        rows.write(cells);
                    }
                    rows.finish();
                },
                model);
    }
}
