package org.wisard4j.classify;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.grow.Pools;
import org.wisard4j.classify.grow.SequentialGrower;
import org.wisard4j.classify.score.BatchScorer;
import org.wisard4j.classify.score.RowScores;
import org.wisard4j.classify.score.ScoringOptions;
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
import org.wisard4j.model.Growing;
import org.wisard4j.model.Growth;
import org.wisard4j.model.Task;

/**
 * ClusWiSARD: a WiSARD that grows several discriminators for a class, or finds clusters in rows with no labels.
 *
 * <pre>{@code
 * ClusWisard model = ClusWisard.supervised(Wisard.builder().tupleSize(28).build(), Growth.DEFAULT.withLimit(8));
 * model.train(rows, labels);
 * List<String> answers = model.classify(rows);
 * }</pre>
 *
 * <p>What it learns depends on the order of the rows, so it cannot merge, and {@link #untrain} is no exact undo. A call
 * that is refused changes nothing. Any number of threads may classify at once; a change needs the model alone.
 */
public final class ClusWisard extends CountingClassifier implements Growing {
    /** Its name in a model file. */
    public static final String KIND = "cluswisard";

    private final Pools pools;

    private Growth growth;

    private ClusWisard(Pools pools, ScoringOptions scoring, Growth growth, int threads) {
        super(pools.storage, scoring, threads);
        check(scoring.decision());
        this.pools = pools;
        this.growth = growth;
    }

    /**
     * A model with a pool of discriminators for each class.
     *
     * @param like gives its mapping, base, way to decide, seed and threads, but no cells. Where it has a mapping for
     *     each class, every discriminator gets its own.
     */
    public static ClusWisard supervised(Wisard like, Growth growth) {
        return of(like, growth, true);
    }

    /** A model with one pool, whose answer is a cluster's number from 0. It ignores any labels that it is given. */
    public static ClusWisard unsupervised(Wisard like, Growth growth) {
        return of(like, growth, false);
    }

    private static ClusWisard of(Wisard like, Growth growth, boolean labelled) {
        ScoringOptions scoring = like.scoring;
        return new ClusWisard(
                new Pools(like.mappings(), scoring.seed(), like.base(), labelled), scoring, growth, like.threads);
    }

    /**
     * Reads what {@link #save} wrote.
     *
     * @throws IOException if the file cannot be read
     * @throws WisardException if it is damaged, or holds something else
     */
    public static ClusWisard load(Path file) throws IOException {
        return ModelFile.load(file, KIND, ClusWisard::read);
    }

    /**
     * Learns rows that have no labels.
     *
     * @throws WisardException if a row has another width or base, or the model is supervised and has no class yet
     */
    public void train(BitMatrix rows) {
        train(rows, Collections.nCopies(rows.rows(), Pools.UNLABELLED));
    }

    /** Learns the labelled rows in order. Then each row with an empty label is classified, and learned as that class. */
    @Override
    public void train(BitMatrix rows, List<String> labels) {
        SequentialGrower grower = new SequentialGrower(pools, growth, rows, labels);
        changing();
        grower.train(row -> new BatchScorer(pools.all(), scoring).classify(row), threads);
    }

    /**
     * Unsupervised: learns each row into the cluster of its number, made if need be, whatever the growth rule says.
     *
     * @throws IllegalArgumentException if the model is supervised, or a number is negative
     * @throws WisardException if a row has another width or base
     */
    public void trainInto(BitMatrix rows, int[] clusters) {
        changing();
        pools.learnInto(rows, clusters, threads);
    }

    /**
     * Takes out rows that have no labels.
     *
     * @throws WisardException if no discriminator holds a row
     */
    public void untrain(BitMatrix rows) {
        untrain(rows, Collections.nCopies(rows.rows(), Pools.UNLABELLED));
    }

    /**
     * Takes each row out of the most similar discriminator of its class (of any class, for an empty label) that holds
     * all of its addresses. Discriminators stay until their class has no rows left.
     */
    @Override
    public void untrain(BitMatrix rows, List<String> labels) {
        SequentialGrower grower = new SequentialGrower(pools, growth, rows, labels);
        changing();
        grower.untrain();
    }

    /**
     * Adds a copy of a discriminator, with its own mapping, to a class's pool. Unsupervised, the label is ignored.
     *
     * @throws WisardException if its width or base is not the model's, or the label is missing
     */
    public void add(String label, Discriminator discriminator) {
        String key = pools.labelled ? LabelledBatch.checkLabel(label, 0) : Pools.UNLABELLED;
        Mapping mapping = discriminator.mapping();
        if (discriminator.base() != base() || (width() > 0 && mapping.width() != width())) {
            throw new WisardException("the discriminator reads " + mapping.width() + " digits in base "
                    + discriminator.base() + ", but the model takes " + width() + " in base " + base());
        }
        pools.fixWidth(mapping.width());
        changing();
        DiscriminatorStore.addAll(List.of(pools.add(key, mapping)), List.of(discriminator.member()), threads);
    }

    @Override
    public Optional<String> whyNot(Capability wish) {
        return wish == Capability.SELF_TRAIN && pools.labelled ? Optional.empty() : super.whyNot(wish);
    }

    /**
     * For each row, the winning discriminator and the score of every one.
     *
     * @throws WisardException if the model has learned nothing, or a row has another width or base
     */
    public List<Match> match(BitMatrix rows) {
        BatchScorer current = votes();
        int[] places = pools.placesInClass();
        Match[] matches = new Match[rows.rows()];
        current.score(rows, row -> RowScores.NOBODY, threads, (bleacher, row) -> {
            int winner = bleacher.decide();
            matches[row] = new Match(
                    current.answer(bleacher, winner),
                    winner == RowScores.NOBODY ? -1 : places[winner],
                    bleacher.finalScores().clone());
        });
        return List.of(matches);
    }

    /**
     * For each row, its similarity to each of {@link #discriminators()}, as {@link #growth} measures it.
     *
     * @throws WisardException if as for {@link #match}
     */
    public double[][] similarities(BitMatrix rows) {
        double[][] similarities = new double[rows.rows()][pools.size()];
        new BatchScorer(pools.all(), new ScoringOptions(Decision.none(), false, false, 0))
                .score(rows, row -> RowScores.NOBODY, threads, (bleacher, row) -> {
                    for (int index = 0; index < pools.size(); index++) {
                        similarities[row][index] = growth.similarity().of(bleacher.votes.counts(index));
                    }
                });
        return similarities;
    }

    @Override
    public Growth growth() {
        return growth;
    }

    @Override
    public void growth(Growth rule) {
        growth = rule;
    }

    /** The classes, sorted, or the clusters' numbers in rising order. */
    @Override
    public List<String> labels() {
        return pools.all().stream().map(member -> member.label).distinct().toList();
    }

    /** Read-only views of all discriminators, in the order of {@link #labels} and then of their making. */
    public List<DiscriminatorView> discriminators() {
        return pools.all().stream().map(this::view).toList();
    }

    /**
     * Those of one class, or the one of a cluster.
     *
     * @throws WisardException if the model has no such class or cluster
     */
    public List<DiscriminatorView> discriminators(String label) {
        List<DiscriminatorView> own = pools.of(pools.labelled ? label : Pools.UNLABELLED).stream()
                .filter(member -> member.label.equals(label))
                .map(this::view)
                .toList();
        if (own.isEmpty()) {
            throw new WisardException("the model has no class or cluster '" + label + "'");
        }
        return own;
    }

    private DiscriminatorView view(DiscriminatorSlot member) {
        return new DiscriminatorView(member, scoring.ignoreZero());
    }

    @Override
    List<DiscriminatorSlot> members() {
        return pools.all();
    }

    @Override
    ClassMappings mappings() {
        return pools.mappings();
    }

    @Override
    public Task task() {
        return pools.labelled ? Task.CLASSIFY : Task.CLUSTER;
    }

    @Override
    public ClusWisard emptyCopy() {
        return new ClusWisard(new Pools(pools.mappings(), seed(), base(), pools.labelled), scoring, growth, threads);
    }

    @Override
    public Map<String, Object> describe() {
        Map<String, Object> facts = Facts.of(pools.mappings(), pools.all(), base(), "mappingPerDiscriminator");
        scoring.describe(facts);
        growth.describe(facts);
        pools.describeSizes(facts);
        return facts;
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        scoring.write(out);
        growth.write(out);
        pools.write(out);
    }

    /** For the library itself: reads its part of a model file. */
    public static ClusWisard read(ModelInput in) {
        ScoringOptions scoring = ScoringOptions.read(in);
        Growth growth = Growth.read(in);
        return new ClusWisard(Pools.read(in, scoring.seed()), scoring, growth, in.threads());
    }
}
