package org.wisard4j.classify;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.attribute.FrequencyAttribution;
import org.wisard4j.classify.attribute.QuantisedAttribution;
import org.wisard4j.classify.score.BackoffScorer;
import org.wisard4j.classify.score.BatchScorer;
import org.wisard4j.classify.score.FreezeEvaluator;
import org.wisard4j.classify.score.LevelSearch;
import org.wisard4j.classify.score.RowScores;
import org.wisard4j.classify.score.ScoringOptions;
import org.wisard4j.classify.store.ClassIndex;
import org.wisard4j.classify.store.ClassMappings;
import org.wisard4j.classify.store.DiscriminatorSlot;
import org.wisard4j.classify.store.DiscriminatorStore;
import org.wisard4j.classify.store.Facts;
import org.wisard4j.classify.store.LabelledBatch;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.model.Capability;
import org.wisard4j.model.Model;
import org.wisard4j.model.Ranking;

/**
 * The WiSARD classifier: one discriminator for each class.
 *
 * <pre>{@code
 * Wisard model = Wisard.builder().tupleSize(28).build();
 * model.train(rows, labels);
 * List<String> answers = model.classify(rows);
 * }</pre>
 *
 * <p>Learning is exact: the order of the rows does not matter, {@link #untrain} undoes {@link #train}, and {@link
 * #merge} gives the model that both sets of rows would have, byte for byte when saved. A call that is refused changes
 * nothing. Any number of threads may classify at once; a change needs the model alone.
 */
public final class Wisard extends CountingClassifier {
    /** Its name in a model file. */
    public static final String KIND = "wisard";

    private final ClassIndex classes;

    Wisard(ClassMappings mappings, ScoringOptions scoring, int base, int threads) {
        this(new ClassIndex(mappings, scoring.seed(), base), scoring, threads);
    }

    private Wisard(ClassIndex classes, ScoringOptions scoring, int threads) {
        super(classes.storage, scoring, threads);
        this.classes = classes;
        check(scoring.decision());
    }

    @Override
    void check(Decision way) {
        Mapping shared = mappings().shared();
        if (shared == null || !mappings().given().isEmpty() || base() != 2 || ignoreZero()) {
            super.check(way);
        } else {
            way.backoff().ifPresent(weights -> BackoffScorer.checkChains(weights, shared));
        }
    }

    /** Starts a model with the default settings. */
    public static WisardBuilder builder() {
        return new WisardBuilder();
    }

    /**
     * Reads what {@link #save} wrote.
     *
     * @throws IOException if the file cannot be read
     * @throws WisardException if it is damaged, or holds something else
     */
    public static Wisard load(Path file) throws IOException {
        return ModelFile.load(file, KIND, Wisard::read);
    }

    /** Learns one row. A new label makes a new class. */
    @Override
    public void train(byte[] row, String label) {
        LabelledBatch.checkLabel(label, 0);
        BitMatrix.checkRow(row, width() > 0 ? width() : row.length, base());
        DiscriminatorSlot member = classes.find(label);
        if (member == null) {
            member = admit(List.of(label), index -> 1, row.length).get(0);
        }
        member.checkRoomFor(1);
        changing();
        member.bank.learn(row, member.id);
        member.rows++;
    }

    @Override
    public void train(BitMatrix rows, List<String> labels) {
        LabelledBatch labelled = new LabelledBatch(rows, labels);
        if (rows.rows() > 0) {
            rows.checkShape(width() > 0 ? width() : rows.width(), base());
            labelled.learn(admit(labelled.labels, labelled::size, rows.width()), threads);
        }
    }

    private List<DiscriminatorSlot> admit(List<String> labels, IntUnaryOperator moreRows, int rowWidth) {
        changing();
        return classes.admit(labels, moreRows, rowWidth);
    }

    /** Takes one row out. It is refused if a count would go below zero. A class with no rows left disappears. */
    @Override
    public void untrain(byte[] row, String label) {
        DiscriminatorSlot member = classes.find(LabelledBatch.checkLabel(label, 0));
        if (member != null) {
            BitMatrix.checkRow(row, width(), base());
        }
        changing();
        if (member == null || !member.bank.unlearn(row, member.id)) {
            throw LabelledBatch.notLearned(0, label);
        }
        member.rows--;
        classes.dropIfEmpty(member);
    }

    @Override
    public void untrain(BitMatrix rows, List<String> labels) {
        LabelledBatch labelled = new LabelledBatch(rows, labels);
        List<DiscriminatorSlot> members = classes.of(labelled);
        rows.checkShape(width(), base());
        changing();
        labelled.unlearn(members, threads);
        members.forEach(classes::dropIfEmpty);
    }

    @Override
    public void merge(Model other) {
        if (!(other instanceof Wisard that)) {
            throw new WisardException("a " + KIND + " model cannot merge with a " + other.kind() + " model");
        }
        int rowWidth = Math.max(width(), that.width());
        if (!Arrays.equals(recipeFor(rowWidth), that.recipeFor(rowWidth))) {
            throw new WisardException("the models differ in mapping, seed or way to decide, so they cannot merge;"
                    + " train one like the other");
        }
        if (that == this) {
            merge(ModelFile.fromBytes(ModelFile.toBytes(this), threads, in -> {
                in.expectKind(KIND);
                return read(in);
            }));
        } else if (!that.labels().isEmpty()) {
            List<DiscriminatorSlot> theirs = that.classes.all();
            DiscriminatorStore.addAll(admit(that.labels(), index -> theirs.get(index).rows, rowWidth), theirs, threads);
        }
    }

    /**
     * Adds a lone discriminator's counts to a class, which may be new. Its mapping must be the one that the class has
     * or would get: see {@link WisardBuilder#mappings}.
     *
     * @throws WisardException if its mapping or base does not fit, or the label is missing
     */
    public void merge(String label, Discriminator discriminator) {
        DiscriminatorSlot theirs = discriminator.member();
        LabelledBatch.checkLabel(label, 0);
        classes.checkFits(label, discriminator);
        if (theirs.rows > 0) {
            DiscriminatorStore.addAll(
                    admit(
                            List.of(label),
                            index -> theirs.rows,
                            discriminator.mapping().width()),
                    List.of(theirs),
                    threads);
        }
    }

    /**
     * Ranks rows that the model has learned, each exactly as if that one row had been left out of training.
     *
     * @throws WisardException if a label is no class of the model, or a row has another width or base
     */
    public List<Ranking> leaveOneOut(BitMatrix rows, List<String> labels) {
        IntUnaryOperator owners = ownersOf(rows, labels);
        return scorer().rank(rows, owners, threads);
    }

    /**
     * Only the answers of {@link #leaveOneOut}, which spares scoring the classes that are out of the running.
     *
     * @throws WisardException if as for {@link #leaveOneOut}
     */
    public List<String> classifyLeftOut(BitMatrix rows, List<String> labels) {
        IntUnaryOperator owners = ownersOf(rows, labels);
        return scorer().classify(rows, owners, threads);
    }

    private IntUnaryOperator ownersOf(BitMatrix rows, List<String> labels) {
        LabelledBatch labelled = new LabelledBatch(rows, labels);
        List<String> sorted = labels();
        int[] owners = classes.of(labelled).stream()
                .mapToInt(member -> Collections.binarySearch(sorted, member.label))
                .toArray();
        return row -> owners[labelled.classOfRow[row]];
    }

    /**
     * The lowest level for {@link Decision#fixed} that gets the most of these validation rows right.
     *
     * @throws WisardException if the model has learned nothing, or the rows or labels do not suit it
     */
    public int bestLevel(BitMatrix rows, List<String> labels) {
        LabelledBatch labelled = new LabelledBatch(rows, labels);
        BatchScorer fixed = new BatchScorer(classes.all(), scoring.with(Decision.none()));
        return LevelSearch.best(
                fixed, rows, row -> labelled.labels.get(labelled.classOfRow[row]), row -> RowScores.NOBODY, threads);
    }

    /**
     * A copy with one bit a cell: whether its count is above the level.
     *
     * @throws WisardException if the model has learned nothing, or is balanced or weighted
     * @throws IllegalArgumentException if the level is negative
     */
    public FrozenWisard freeze(int level) {
        return freezer().apply(votes(), level);
    }

    /**
     * How {@link #freeze} would do on labelled rows. Valid until the model changes.
     *
     * @throws WisardException if the model cannot be frozen, or the rows or labels do not suit it
     */
    public FreezeEvaluator tryFreezing(BitMatrix rows, List<String> labels) {
        return FreezeEvaluator.of(votes(), rows, labels, freezer(), threads);
    }

    /** Freezes the model, or its first RAMs, at a level. The salience is worked out once for all such copies. */
    private BiFunction<BatchScorer, Integer, FrozenWisard> freezer() {
        require(Capability.FREEZE);
        QuantisedAttribution salience = QuantisedAttribution.of(FrequencyAttribution.of(votes().members()));
        return (source, level) -> FrozenWisard.of(source, level, salience, threads);
    }

    @Override
    public Optional<String> whyNot(Capability wish) {
        return switch (wish) {
            case UPDATE, UNTRAIN, MERGE, LEAVE_ONE_OUT -> Optional.empty();
            case FREEZE ->
                balanced() || decision().rule() == Decision.Rule.WEIGHTED
                        ? Optional.of("its " + (balanced() ? "balanced" : "weighted")
                                + " votes need more than one bit; train one without that")
                        : Optional.empty();
            case SELF_TRAIN -> super.whyNot(wish);
        };
    }

    @Override
    public List<String> labels() {
        return classes.labels();
    }

    /**
     * A read-only view of one class's discriminator, valid until the model changes.
     *
     * @throws WisardException if the model has no such class
     */
    public DiscriminatorView discriminator(String label) {
        DiscriminatorSlot member = classes.find(label);
        if (member == null) {
            throw new WisardException("the model has no class '" + label + "'");
        }
        return new DiscriminatorView(member, scoring.ignoreZero());
    }

    @Override
    List<DiscriminatorSlot> members() {
        return classes.all();
    }

    @Override
    ClassMappings mappings() {
        return classes.mappings();
    }

    @Override
    public Wisard emptyCopy() {
        return new Wisard(mappings(), scoring, base(), threads);
    }

    @Override
    public Map<String, Object> describe() {
        Map<String, Object> facts = Facts.of(mappings(), classes.all(), base(), "mappingPerClass");
        scoring.describe(facts);
        Facts.addRows(facts, classes.all());
        facts.put("cells", classes.storage.addresses());
        return facts;
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        writeRecipe(out, mappings());
        classes.write(out);
    }

    private void writeRecipe(ModelOutput out, ClassMappings fixed) {
        fixed.write(out);
        scoring.write(out);
        out.writeNumber(base());
    }

    private byte[] recipeFor(int rowWidth) {
        ModelOutput out = new ModelOutput(1);
        writeRecipe(out, rowWidth == 0 ? mappings() : mappings().forWidth(rowWidth, scoring.seed()));
        return out.toByteArray();
    }

    /** For the library itself: reads its part of a model file. */
    public static Wisard read(ModelInput in) {
        Wisard model = new Wisard(
                ClassMappings.read(in), ScoringOptions.read(in), in.readInt(BitMatrix.MAX_BASE), in.threads());
        model.classes.read(in);
        return model;
    }
}
