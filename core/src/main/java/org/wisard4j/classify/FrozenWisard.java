package org.wisard4j.classify;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.attribute.CountExplainer;
import org.wisard4j.classify.attribute.QuantisedAttribution;
import org.wisard4j.classify.score.BatchScorer;
import org.wisard4j.classify.score.RowScores;
import org.wisard4j.classify.score.ScoringOptions;
import org.wisard4j.classify.store.DiscriminatorSlot;
import org.wisard4j.classify.store.DiscriminatorStore;
import org.wisard4j.classify.store.Facts;
import org.wisard4j.classify.store.FrozenLookups;
import org.wisard4j.internal.format.ModelFile;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.memory.counts.FrozenCodec;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.Explainable;
import org.wisard4j.model.Ranking;
import org.wisard4j.model.Saturable;
import org.wisard4j.model.Saturation;
import org.wisard4j.model.lookup.Lookups;

/**
 * A WiSARD that keeps of each cell only whether its count was above one level. It answers exactly as the model that it
 * came from does with {@link Decision#fixed}, and it learns no more.
 *
 * <pre>{@code
 * FrozenWisard small = model.freeze(model.bestLevel(validationRows, validationLabels));
 * }</pre>
 */
public final class FrozenWisard implements Saturable, Classifier, Explainable, Lookups.Source {
    /** Its name in a model file. */
    public static final String KIND = "frozen-wisard";

    private final DiscriminatorStore storage;

    /** Their counts are 0 or 1, so the engine scores them at its level 0. */
    private final List<DiscriminatorSlot> members;

    private final ScoringOptions scoring;
    private final QuantisedAttribution salience;
    private final BatchScorer scorer;
    private int threads;

    private FrozenWisard(
            DiscriminatorStore storage,
            List<DiscriminatorSlot> members,
            ScoringOptions scoring,
            QuantisedAttribution salience,
            int threads) {
        this.storage = storage;
        this.members = members;
        this.scoring = scoring;
        this.salience = salience;
        this.scorer = new BatchScorer(members, scoring.with(Decision.none()));
        this.threads = threads;
    }

    static FrozenWisard of(BatchScorer source, int level, QuantisedAttribution salience, int threads) {

        ScoringOptions scoring = source.scoring().with(Decision.fixed(level));
        DiscriminatorStore storage =
                new DiscriminatorStore(source.members().get(0).bank.base());
        Map<DiscriminatorSlot, DiscriminatorSlot> copies = new LinkedHashMap<>();
        for (DiscriminatorSlot member : source.members()) {
            DiscriminatorSlot copy = storage.add(member.label, member.bank.mapping());
            copy.rows = member.rows;
            copies.put(member, copy);
        }
        storage.reserve();
        DiscriminatorStore.byBank(source.members()).forEach((bank, own) -> {
            DiscriminatorSlot[] copyOfId = new DiscriminatorSlot[bank.ids()];
            own.forEach(member -> copyOfId[member.id] = copies.get(member));
            int[] ids = Arrays.stream(copyOfId)
                    .mapToInt(copy -> copy == null ? -1 : copy.id)
                    .toArray();
            FrozenCodec.copy(bank, level, copyOfId[own.get(0).id].bank, ids, threads);
        });
        return new FrozenWisard(storage, new ArrayList<>(copies.values()), scoring, salience, threads);
    }

    /**
     * Reads what {@link #save} wrote.
     *
     * @throws IOException if the file cannot be read
     * @throws WisardException if it is damaged, or holds something else
     */
    public static FrozenWisard load(Path file) throws IOException {
        return ModelFile.load(file, KIND, FrozenWisard::read);
    }

    /** The level at which it was frozen. */
    public int level() {
        return scoring.decision().level();
    }

    @Override
    public List<String> labels() {
        return members.stream().map(member -> member.label).distinct().toList();
    }

    @Override
    public String classify(byte[] row) {
        return scorer.classify(row);
    }

    @Override
    public List<String> classify(BitMatrix rows) {
        return scorer.classify(rows, row -> RowScores.NOBODY, threads);
    }

    @Override
    public Ranking rank(byte[] row) {
        return scorer.rank(row).atLevel(level());
    }

    @Override
    public List<Ranking> rank(BitMatrix rows) {
        return scorer.rank(rows, row -> RowScores.NOBODY, threads).stream()
                .map(ranking -> ranking.atLevel(level()))
                .toList();
    }

    @Override
    public Explainer explainer() {
        return new CountExplainer(scorer, salience);
    }

    @Override
    public Lookups lookups() {
        return FrozenLookups.of(members, scoring.ignoreZero(), scoring.seed());
    }

    private Mapping mapping() {
        return members.get(0).bank.mapping();
    }

    @Override
    public int width() {
        return mapping().width();
    }

    @Override
    public int base() {
        return storage.base();
    }

    @Override
    public void threads(int count) {
        threads = Workers.check(count);
    }

    @Override
    public List<Saturation> saturation() {
        return DiscriminatorStore.saturation(members);
    }

    @Override
    public long sizeInBytes() {
        return storage.sizeInBytes();
    }

    @Override
    public Map<String, Object> describe() {
        Map<String, Object> facts = Facts.of(mapping(), base());
        scoring.describe(facts);
        Facts.addRows(facts, members);
        facts.put("cells", storage.addresses());
        return facts;
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void write(ModelOutput out) {
        scoring.write(out);
        out.writeNumber(base());
        DiscriminatorStore.writeRoster(out, members, List.of());
        DiscriminatorStore.byBank(members).forEach((bank, own) -> FrozenCodec.write(out, bank, own.size()));
        salience.write(out);
    }

    /** For the library itself: reads its part of a model file. */
    public static FrozenWisard read(ModelInput in) {
        ScoringOptions scoring = ScoringOptions.read(in);
        DiscriminatorStore storage = new DiscriminatorStore(in.readInt(BitMatrix.MAX_BASE));
        List<DiscriminatorSlot> members = storage.readRoster(in, List.of());
        ModelInput.require(!members.isEmpty(), "there are no classes");
        for (int i = 1; i < members.size(); i++) {
            ModelInput.require(
                    members.get(i - 1).label.compareTo(members.get(i).label) <= 0, "classes are out of order");
        }
        DiscriminatorStore.byBank(members).forEach((bank, own) -> FrozenCodec.read(in, bank, own.size()));
        QuantisedAttribution salience =
                QuantisedAttribution.read(in, members.get(0).bank.mapping().width());
        return new FrozenWisard(storage, members, scoring, salience, in.threads());
    }

    @Override
    public String toString() {
        return summary();
    }
}
