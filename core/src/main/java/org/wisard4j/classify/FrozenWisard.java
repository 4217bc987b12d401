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
import org.wisard4j.format.ModelFile;
import org.wisard4j.format.ModelInput;
import org.wisard4j.format.ModelOutput;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.memory.FrozenCells;
import org.wisard4j.model.Classifier;
import org.wisard4j.model.Explainable;
import org.wisard4j.model.Ranking;
import org.wisard4j.model.Saturable;
import org.wisard4j.model.Saturation;
import org.wisard4j.support.Workers;

/**
 * A WiSARD that keeps of each cell only whether its count was above one level. It answers exactly as the model that it
 * came from does with {@link Decision#fixed}, and it learns no more.
 *
 * <pre>{@code
 * FrozenWisard small = model.freeze(model.bestLevel(validationRows, validationLabels));
 * }</pre>
 */
public final class FrozenWisard implements Saturable, Classifier, Explainable {
    public static final String KIND = "frozen-wisard";

    private final Members storage;

    /** Their counts are 0 or 1, so the engine scores them at its level 0. */
    private final List<Member> members;

    private final Scoring scoring;
    private final Salience salience;
    private final Contest contest;
    private int threads;

    private FrozenWisard(Members storage, List<Member> members, Scoring scoring, Salience salience, int threads) {
        this.storage = storage;
        this.members = members;
        this.scoring = scoring;
        this.salience = salience;
        this.contest = new Contest(members, scoring.with(Decision.none()));
        this.threads = threads;
    }

    static FrozenWisard of(Contest source, int level, int threads) {
        return of(source, level, Salience.of(Profiles.of(source.members())), threads);
    }

    static FrozenWisard of(Contest source, int level, Salience salience, int threads) {
        checkFreezable(source.scoring());
        Scoring scoring = source.scoring().with(Decision.fixed(level));
        Members storage = new Members(source.members().get(0).bank.base());
        Map<Member, Member> copies = new LinkedHashMap<>();
        for (Member member : source.members()) {
            Member copy = storage.add(member.label, member.bank.mapping());
            copy.rows = member.rows;
            copies.put(member, copy);
        }
        storage.reserve();
        Members.byBank(source.members()).forEach((bank, own) -> {
            Member[] copyOfId = new Member[bank.ids()];
            own.forEach(member -> copyOfId[member.id] = copies.get(member));
            int[] ids = Arrays.stream(copyOfId)
                    .mapToInt(copy -> copy == null ? -1 : copy.id)
                    .toArray();
            FrozenCells.copy(bank, level, copyOfId[own.get(0).id].bank, ids, threads);
        });
        return new FrozenWisard(storage, new ArrayList<>(copies.values()), scoring, salience, threads);
    }

    static void checkFreezable(Scoring scoring) {
        if (scoring.balanced() || scoring.decision().rule == Decision.Rule.WEIGHTED) {
            throw new WisardException("a " + (scoring.balanced() ? "balanced" : "weighted")
                    + " model cannot be frozen, because its votes need more than one bit; train one without that");
        }
    }

    public static FrozenWisard load(Path file) throws IOException {
        return ModelFile.load(file, KIND, FrozenWisard::read);
    }

    /** The level at which it was frozen. */
    public int level() {
        return scoring.decision().level;
    }

    @Override
    public List<String> labels() {
        return members.stream().map(member -> member.label).distinct().toList();
    }

    @Override
    public String classify(byte[] row) {
        return contest.classify(row);
    }

    @Override
    public List<String> classify(BitMatrix rows) {
        return contest.classify(rows, row -> Votes.NOBODY, threads);
    }

    @Override
    public Ranking rank(byte[] row) {
        return contest.rank(row).atLevel(level());
    }

    @Override
    public List<Ranking> rank(BitMatrix rows) {
        return contest.rank(rows, row -> Votes.NOBODY, threads).stream()
                .map(ranking -> ranking.atLevel(level()))
                .toList();
    }

    @Override
    public Explainer explainer() {
        return new ContestExplainer(contest, salience);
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
        return Members.saturation(members);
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
        Members.writeRoster(out, members, List.of());
        Members.byBank(members).forEach((bank, own) -> FrozenCells.write(out, bank, own.size()));
        salience.write(out);
    }

    public static FrozenWisard read(ModelInput in) {
        Scoring scoring = Scoring.read(in);
        Members storage = new Members(in.readInt(BitMatrix.MAX_BASE));
        List<Member> members = storage.readRoster(in, List.of());
        ModelInput.require(!members.isEmpty(), "there are no classes");
        for (int i = 1; i < members.size(); i++) {
            ModelInput.require(
                    members.get(i - 1).label.compareTo(members.get(i).label) <= 0, "classes are out of order");
        }
        Members.byBank(members).forEach((bank, own) -> FrozenCells.read(in, bank, own.size()));
        Salience salience = Salience.read(in, members.get(0).bank.mapping().width());
        return new FrozenWisard(storage, members, scoring, salience, in.threads());
    }
}
