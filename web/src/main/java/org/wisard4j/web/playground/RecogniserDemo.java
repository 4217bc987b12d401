package org.wisard4j.web.playground;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.classify.Decision;
import org.wisard4j.classify.DiscriminatorView;
import org.wisard4j.classify.Wisard;
import org.wisard4j.encode.PixelEncoder;
import org.wisard4j.model.Ranking;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.ColumnType;
import org.wisard4j.table.Field;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Shape;
import org.wisard4j.table.text.Values;

/** A WiSARD for 16x16 drawings, made by taking the page's steps of training and untraining in order. */
final class RecogniserDemo {
    private static final Shape SHAPE = new Shape(16, 16, 1);
    private static final int TUPLE = 8;
    private static final int RAMS = 64;
    private static final int MID_GREY = 127;

    private final Fields fields;
    private final Wisard model;

    RecogniserDemo(Fields fields) {
        this.fields = fields;
        this.model = Wisard.builder()
                .width(SHAPE.size())
                .tupleSize(TUPLE)
                .rams(RAMS)
                .decision(
                        fields.has("level")
                                ? Decision.fixed(fields.number("level", Integer.MAX_VALUE))
                                : Decision.bleaching())
                .threads(1)
                .build();
        for (Fields step : fields.list("steps")) {
            if (step.has("untrain")) {
                model.untrain(paper(step), classOf(step.text("untrain")));
            } else {
                model.train(paper(step), classOf(step.text("train")));
            }
        }
    }

    /** Each of the page's classes in turn, and the answer if there is a drawing and a class to give. */
    Map<String, Object> answer() {
        Map<String, Object> answer = new HashMap<>();
        List<String> known = model.labels();
        List<String> names = fields.list("classes").stream()
                .map(named -> classOf(named.text("name")))
                .toList();
        answer.put("rams", RAMS);
        answer.put(
                "classes",
                names.stream()
                        .map(name -> known.contains(name) ? describe(model.discriminator(name)) : Map.of("rows", 0))
                        .toList());
        if (fields.has("pixels") && !known.isEmpty()) {
            Ranking ranking = model.rank(paper(fields));
            answer.put("scores", names.stream().map(ranking::score).toList());
            answer.put("winner", names.indexOf(ranking.label()));
            answer.put("level", ranking.level());
        }
        return answer;
    }

    /** The model as one that reads pictures of dark ink on light paper. */
    Pipeline pipeline() {
        if (model.labels().isEmpty()) {
            throw new WisardException("teach the model a drawing first");
        }
        Schema columns = new Schema(
                List.of(new Field("image", ColumnType.IMAGE, SHAPE), new Field("label", ColumnType.CATEGORY)), true);
        List<PixelEncoder.Test> tests = IntStream.range(0, SHAPE.size())
                .mapToObj(pixel -> PixelEncoder.Test.above(pixel, MID_GREY))
                .toList();
        return new Pipeline(new Layout(columns, 1), new PixelEncoder(SHAPE, tests), model);
    }

    /** Spelt as a file's label would be, so that the downloaded model can go on learning from files. */
    private static String classOf(String name) {
        return Values.category(name);
    }

    /** The page marks ink with 1. The encoder sets the bits of light pixels, so the model gets the opposite. */
    private static byte[] paper(Fields drawing) {
        byte[] bits = drawing.bits("pixels", SHAPE.size());
        for (int i = 0; i < bits.length; i++) {
            bits[i] ^= 1;
        }
        return bits;
    }

    private static Map<String, Object> describe(DiscriminatorView discriminator) {
        int rows = discriminator.rows();
        return Map.of(
                "rows",
                rows,
                "ink",
                IntStream.of(discriminator.mentalImage())
                        .map(light -> rows - light)
                        .toArray());
    }
}
