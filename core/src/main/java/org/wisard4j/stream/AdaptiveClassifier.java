package org.wisard4j.stream;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.store.LabelledBatch;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Checks;
import org.wisard4j.model.OnlineClassifier;
import org.wisard4j.model.Ranking;
import org.wisard4j.stream.adaptive.ClassIds;
import org.wisard4j.stream.adaptive.ClassReading;
import org.wisard4j.stream.adaptive.Ensemble;

/**
 * An {@link AdaptiveModel} for classes. Its classes are those of the rows that it holds, and its scores are log odds.
 *
 * <pre>{@code
 * AdaptiveClassifier model = AdaptiveClassifier.builder().numbers(2).build();
 * model.train(new double[] {21.5, 1013}, "dry");
 * String answer = model.classify(new double[] {20, 1009});
 * }</pre>
 */
public final class AdaptiveClassifier extends AdaptiveModel implements OnlineClassifier {
    /** Its name in a model file. */
    public static final String KIND = "stream-wisard";

    private final ClassIds classes;

    /** Only calls that change the model use it; those that read may be many at once, and make their own. */
    private final ClassReading forLearning;

    private AdaptiveClassifier(Ensemble ensemble, ClassIds classes) {
        super(ensemble);
        this.classes = classes;
        this.forLearning = new ClassReading(ensemble);
    }

    /** Starts a model, which needs to be told its columns. */
    public static Builder<AdaptiveClassifier> builder() {
        return new Builder<>(false, ensemble -> new AdaptiveClassifier(ensemble, new ClassIds()));
    }

    /**
     * Reads what {@link #save} wrote.
     *
     * @throws IOException if the file cannot be read
     * @throws WisardException if it is damaged, or holds something else
     */
    public static AdaptiveClassifier load(Path file) throws IOException {
        return ModelFile.load(file, KIND, AdaptiveClassifier::read);
    }

    /**
     * Learns one row of values.
     *
     * @throws WisardException if it does not fit the columns, or lacks its label
     */
    public void train(double[] values, String label) {
        learn(shape.wordsOf(values), LabelledBatch.checkLabel(label, 0));
    }

    @Override
    public void train(byte[] row, String label) {
        learn(shape.wordsOf(row), LabelledBatch.checkLabel(label, 0));
    }

    @Override
    public void train(BitMatrix rows, List<String> labels) {
        String[] checked = checked(rows, labels);
        shape.forEach(rows, (row, index) -> learn(row, checked[index]));
    }

    /**
     * Answers a row of values, and then learns it, in little more than the time of learning. The answer is empty if the
     * model held no rows.
     *
     * @throws WisardException if the row does not fit the columns, or lacks its label
     */
    public String classifyThenTrain(double[] values, String label) {
        return learn(shape.wordsOf(values), LabelledBatch.checkLabel(label, 0));
    }

    @Override
    public void rankThenTrain(BitMatrix rows, List<String> labels, BiConsumer<String, @Nullable Ranking> judge) {
        String[] checked = checked(rows, labels);
        shape.forEach(rows, (row, index) -> {
            judge.accept(checked[index], heldRows() == 0 ? null : rank(forLearning, row));
            learnAsRead(row, checked[index]);
        });
    }

    private static String[] checked(BitMatrix rows, List<String> labels) {
        Checks.oneEach(rows.rows(), labels.size(), "labels");
        String[] all = labels.toArray(String[]::new);
        for (int row = 0; row < all.length; row++) {
            LabelledBatch.checkLabel(all[row], row);
        }
        return all;
    }

    /** Returns the answer from before. */
    private String learn(long[] row, String label) {
        String answer = heldRows() == 0 ? "" : answer(forLearning, row);
        learnAsRead(row, label);
        return answer;
    }

    /** Learns the row that {@link #forLearning} has just read, unless the model held no rows. */
    private void learnAsRead(long[] row, String label) {
        int limit = classes.limit();
        int id = classes.add(label);
        if (heldRows() == 0 || classes.limit() != limit) {
            forLearning.read(row, classes.limit());
        }
        int leaving = heldRows() == longestWindow() ? (int) ensemble.answerOf(heldRows() - 1) : -1;
        ensemble.learn(row, id, forLearning);
        if (leaving >= 0) {
            classes.remove(leaving);
        }
    }

    /** Takes out rows that it still holds, and refuses others. What they did to its weights and tuples stays. */
    @Override
    public void untrain(BitMatrix rows, List<String> labels) {
        double[] ids = List.of(checked(rows, labels)).stream()
                .mapToDouble(classes::find)
                .toArray();
        ensemble.remove(rows, ids);
        for (double id : ids) {
            classes.remove((int) id);
        }
    }

    @Override
    public List<String> labels() {
        return classes.labels();
    }

    /**
     * The answer for one row of values.
     *
     * @throws WisardException if the model holds no rows, or the row does not fit the columns
     */
    public String classify(double[] values) {
        return answer(reading(), shape.wordsOf(values));
    }

    @Override
    public String classify(byte[] row) {
        return answer(reading(), shape.wordsOf(row));
    }

    @Override
    public List<String> classify(BitMatrix rows) {
        ClassReading reading = reading();
        List<String> answers = new ArrayList<>(rows.rows());
        shape.forEach(rows, (row, index) -> answers.add(answer(reading, row)));
        return answers;
    }

    /**
     * Every class with its score, for one row of values.
     *
     * @throws WisardException if the model holds no rows, or the row does not fit the columns
     */
    public Ranking rank(double[] values) {
        return rank(reading(), shape.wordsOf(values));
    }

    @Override
    public Ranking rank(byte[] row) {
        return rank(reading(), shape.wordsOf(row));
    }

    @Override
    public List<Ranking> rank(BitMatrix rows) {
        ClassReading reading = reading();
        List<Ranking> rankings = new ArrayList<>(rows.rows());
        shape.forEach(rows, (row, index) -> rankings.add(rank(reading, row)));
        return rankings;
    }

    private ClassReading reading() {
        requireRows();
        return new ClassReading(ensemble);
    }

    private String answer(ClassReading reading, long[] row) {
        return labels().get(winner(reading.read(row, classes.limit())));
    }

    private Ranking rank(ClassReading reading, long[] row) {
        double[] byId = reading.read(row, classes.limit());
        double[] scores = new double[labels().size()];
        for (int index = 0; index < scores.length; index++) {
            scores[index] = byId[classes.idAt(index)];
        }
        return Ranking.ofLogOdds(labels(), scores, winner(byId), reading.hasEvidence());
    }

    /** The first among equals, as a place among the labels. */
    private int winner(double[] byId) {
        int best = 0;
        for (int index = 1; index < labels().size(); index++) {
            best = byId[classes.idAt(index)] > byId[classes.idAt(best)] ? index : best;
        }
        return best;
    }

    @Override
    public Explainer explainer() {
        ClassReading reading = reading();
        return explainer(reading, row -> {
            Ranking ranking = rank(reading, row);
            int winner = classes.idAt(ranking.winner());
            int rival = ranking.runnerUp();
            return rival < 0
                    ? reading.explain(winner, -1, null)
                    : reading.explain(winner, classes.idAt(rival), labels().get(rival));
        });
    }

    @Override
    public AdaptiveClassifier emptyCopy() {
        return new AdaptiveClassifier(new Ensemble(ensemble.plan()), new ClassIds());
    }

    @Override
    public Map<String, Object> describe() {
        Map<String, Object> facts = super.describe();
        facts.put("classes", classes.describe());
        return facts;
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        classes.write(out);
        ensemble.write(out);
    }

    /** For the library itself: reads its part of a model file. */
    public static AdaptiveClassifier read(ModelInput in) {
        ClassIds classes = new ClassIds();
        return new AdaptiveClassifier(classes.readWithEnsemble(in), classes);
    }
}
