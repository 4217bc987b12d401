package org.wisard4j.export;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.wisard4j.encode.PixelEncoder;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ImageColumn;
import org.wisard4j.table.Shape;
import org.wisard4j.table.Table;
import org.wisard4j.train.Freezer;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.Trainer;

/** Small models of every exportable kind, on noisy rows, so that ties and rows without evidence are common. */
final class Samples {
    /** Each would end a string or a comment, or start a trigraph, a directive or a placeholder. */
    static final List<String> LABELS =
            List.of("a\"); */ #error \\", "b??/", "c$ `define %s", "d\u00e9\ud83d\ude00", "e");

    static final List<String> COLOURS = List.of("blue", "gr\u00fcn */", "red \"x\"");

    private static final Shape SHAPE = new Shape(9, 7, 2);
    private static final Map<String, Sample> TRAINED = new ConcurrentHashMap<>();
    private static final Map<String, Supplier<Sample>> ALL = new LinkedHashMap<>();

    record Sample(Pipeline pipeline, Table test) {}

    static {
        String frozen = "encoder=quantile:12 ";
        add("boost", false, "method=boost:rams=12,tuple=3,bits=3,levels=8,slants=0,refit=0,bags=1");
        add("sums", false, "method=boost:rams=20,tuple=4,levels=8,slants=3,mix=2,refit=0,bags=1");
        add("regression", false, "task=regress method=boost:rams=20,tuple=4,levels=8,slants=0,refit=0,bags=1");
        add("luts", false, "method=luts:rams=75,levels=8,rounds=2+1+1+1+1,refit=0");
        add("bloom", false, frozen + "memory=bloom:61:3 tupleSize=9 rams=4 ignoreZero=true");
        add("frozen-bloom", false, frozen + "memory=bloom:64:2 tupleSize=70 rams=3");
        add("frozen-dense", false, frozen + "tupleSize=2 rams=5");
        add("frozen-short", false, frozen + "tupleSize=32 rams=3 ignoreZero=true");
        add("frozen-long", false, frozen + "tupleSize=90 rams=2 mappingPerClass=true");
        add("frozen-default", false, "seed=1");
        add("votes", true, "method=votes:rams=9,tuple=4,bits=3,window=3,spread=2,rounds=1+1,refit=0");
        add("image-luts", true, "method=luts:rams=35,rounds=2+1+1+1+1,refit=0");
        add("frozen-image", true, "encoder=thermometer:2 tupleSize=14 rams=6");
        ALL.put("frozen-blur", () -> blurred(get("frozen-image")));
    }

    private Samples() {}

    static List<String> names() {
        return List.copyOf(ALL.keySet());
    }

    static Sample get(String name) {
        Sample known = TRAINED.get(name);
        if (known == null) {
            known = ALL.get(name).get();
            TRAINED.put(name, known);
        }
        return known;
    }

    private static void add(String name, boolean images, String options) {
        ALL.put(name, () -> {
            boolean numbers = options.contains("regress");
            Table rows = images ? images(1, 300) : table(1, 600, numbers);
            Pipeline pipeline = train(rows, options);
            return new Sample(
                    name.startsWith("frozen")
                            ? new Freezer(pipeline).level(0).freeze().pipeline()
                            : pipeline,
                    images ? images(2, 60) : table(2, 150, numbers));
        });
    }

    static Pipeline train(Table rows, String settings) {
        TrainOptions options = new TrainOptions().threads(1);
        for (String setting : settings.split(" ", -1)) {
            String[] parts = setting.split("=", 2);
            if (parts[0].equals("task")) {
                options.task(Task.REGRESS);
            } else {
                options.set(parts[0], parts[1]);
            }
        }
        try {
            return Trainer.train(rows, options).pipeline();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Sample blurred(Sample plain) {
        Pipeline own = plain.pipeline;
        return new Sample(
                new Pipeline(own.layout(), ((PixelEncoder) own.encoder()).blurred(1), own.model()), plain.test);
    }

    /** Whole numbers, decimals with gaps, and categories; a seed above 1 adds a new category and far-out numbers. */
    static Table table(long seed, int rows, boolean numbers) {
        Random random = new Random(seed);
        int[] classes = random.ints(rows, 0, LABELS.size()).toArray();
        Table.Builder table = Table.builder()
                .numbers(
                        "count */ \\",
                        IntStream.of(classes)
                                .mapToDouble(own -> 9 * own + random.nextInt(40) - 30)
                                .toArray())
                .categories(
                        "colour",
                        IntStream.of(classes)
                                .map(own -> random.nextInt(2) == 0 ? own % 3 : random.nextInt(seed > 1 ? 5 : 4))
                                .mapToObj(i -> i < 3 ? COLOURS.get(i) : i == 3 ? "" : "new")
                                .toArray(String[]::new))
                .numbers(
                        "length",
                        IntStream.of(classes)
                                .mapToDouble(own -> random.nextInt(8) == 0
                                        ? Double.NaN
                                        : (own % 2 * 20 + random.nextInt(45)) / 10.0)
                                .toArray())
                .numbers(
                        "noise",
                        random.ints(rows, 0, 900)
                                .mapToDouble(i -> (seed > 1 && i % 5 == 0 ? (i - 450) * 30 : i) / 100.0)
                                .toArray());
        return numbers
                ? table.numbers(
                                "answer",
                                IntStream.of(classes)
                                        .mapToDouble(own -> own - random.nextDouble())
                                        .toArray())
                        .build()
                : labelled(table, classes);
    }

    private static Table images(long seed, int rows) {
        Random random = new Random(seed);
        int[] classes = random.ints(rows, 0, LABELS.size()).toArray();
        byte[] pixels = new byte[rows * SHAPE.size()];
        for (int at = 0; at < pixels.length; at++) {
            boolean inStripe = at % SHAPE.size() / 26 == classes[at / SHAPE.size()];
            pixels[at] = (byte) (random.nextInt(inStripe ? 2 : 4) == 0 ? random.nextInt(256) : 0);
        }
        return labelled(Table.builder().images("image", new ImageColumn(SHAPE, pixels)), classes);
    }

    private static Table labelled(Table.Builder table, int[] classes) {
        return table.categories(
                        "answer", IntStream.of(classes).mapToObj(LABELS::get).toArray(String[]::new))
                .build();
    }
}
