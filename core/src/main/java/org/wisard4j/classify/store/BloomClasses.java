package org.wisard4j.classify.store;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.classify.Decision;
import org.wisard4j.classify.attribute.BitAttribution;
import org.wisard4j.classify.score.ScoringOptions;
import org.wisard4j.internal.format.ModelInput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Checks;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.memory.bloom.BloomFilters;
import org.wisard4j.model.Contributions;
import org.wisard4j.model.Explainable;
import org.wisard4j.model.Ranking;
import org.wisard4j.model.Saturation;
import org.wisard4j.model.lookup.Cells;
import org.wisard4j.model.lookup.Lookups;
import org.wisard4j.model.lookup.Readout;

/**
 * The classes of a Bloom model, and how their scores become an answer. Immutable.
 *
 * @param labels sorted
 * @param ids for each label, its id in the filters
 * @param rows for each label, how many rows it has learned
 */
@SuppressWarnings("ArrayRecordComponent")
public record BloomClasses(long seed, List<String> labels, int[] ids, int[] rows) {
    public static BloomClasses none(long seed) {
        return new BloomClasses(seed, List.of(), new int[0], new int[0]);
    }

    /** These classes after a batch. New labels get the next ids. */
    public BloomClasses after(LabelledBatch labelled) {
        List<String> all = new ArrayList<>(labels);
        labelled.labels.stream().filter(label -> indexOf(label) < 0).forEach(all::add);
        all.sort(null);
        BloomClasses next = new BloomClasses(seed, List.copyOf(all), new int[all.size()], new int[all.size()]);
        int nextId = labels.size();
        for (int index = 0; index < all.size(); index++) {
            int before = indexOf(all.get(index));
            next.ids[index] = before < 0 ? nextId++ : ids[before];
            next.rows[index] = before < 0 ? 0 : rows[before];
        }
        for (int taught = 0; taught < labelled.labels.size(); taught++) {
            int index = next.indexOf(labelled.labels.get(taught));
            DiscriminatorSlot.checkRows(all.get(index), (long) next.rows[index] + labelled.size(taught));
            next.rows[index] += labelled.size(taught);
        }
        return next;
    }

    /** Below 0 for a label that is no class. */
    public int indexOf(String label) {
        return Collections.binarySearch(labels, label);
    }

    public void check(BloomFilters filters, BitMatrix batch) {
        requireSome();
        batch.checkShape(filters.mapping().width(), filters.base());
    }

    public void requireSome() {
        if (labels.isEmpty()) {
            throw Checks.untrained();
        }
    }

    public List<String> classify(BloomFilters filters, BitMatrix batch, int threads) {
        check(filters, batch);
        String[] answers = new String[batch.rows()];
        filters.score(batch, threads, (scores, row) -> answers[row] = labels.get(winner(scores, filters::entriesSet)));
        return List.of(answers);
    }

    public List<Ranking> rank(BloomFilters filters, int level, BitMatrix batch, int threads) {
        check(filters, batch);
        Ranking[] rankings = new Ranking[batch.rows()];
        filters.score(batch, threads, (byId, row) -> {
            int winner = winner(byId, filters::entriesSet);
            double[] scores = new double[ids.length];
            double rival = 0;
            for (int index = 0; index < scores.length; index++) {
                scores[index] = byId[ids[index]];
                rival = index == winner ? rival : Math.max(rival, scores[index]);
            }
            double top = scores[winner];
            rankings[row] = new Ranking(labels, scores, winner, top > 0 ? (top - rival) / top : 0, top > 0, level);
        });
        return List.of(rankings);
    }

    /**
     * With no evidence, the most trained class. Among equals, the one with the fewest entries set, whose votes are the
     * least likely to be collisions.
     */
    public int winner(int[] byId, IntToLongFunction entriesSet) {
        int winner = 0;
        boolean tied = false;
        for (int index = 1; index < ids.length; index++) {
            int lead = byId[ids[index]] - byId[ids[winner]];
            tied = lead == 0 || (tied && lead < 0);
            winner = lead > 0 ? index : winner;
        }
        int top = byId[ids[winner]];
        for (int index = winner + 1; tied && index < ids.length; index++) {
            if (top == 0
                    ? rows[index] > rows[winner]
                    : byId[ids[index]] == top
                            && entriesSet.applyAsLong(ids[index]) < entriesSet.applyAsLong(ids[winner])) {
                winner = index;
            }
        }
        return winner;
    }

    /** The look-ups that answer as {@link #winner} does. */
    public Lookups lookups(BloomFilters filters) {
        requireSome();
        Mapping mapping = filters.mapping();
        return Lookups.plain(
                IntStream.range(0, mapping.rams()).mapToObj(mapping::tuple).toArray(int[][]::new),
                new Cells.Filters(
                        filters.size().entries(),
                        filters.size().hashes(),
                        IntStream.range(0, mapping.rams())
                                .mapToObj(ram -> filters.bits(ram, ids))
                                .toArray(BitSet[]::new),
                        filters.ignoreZero()),
                Readout.Highest.of(
                        labels,
                        new int[ids.length],
                        Comparator.comparingLong(index -> filters.entriesSet(ids[index])),
                        winner(new int[ids.length], filters::entriesSet)));
    }

    public Explainable.Explainer explainer(BloomFilters filters, BitAttribution attribution) {
        requireSome();
        return new Explainable.Explainer() {
            @Override
            public Contributions of(byte[] row) {
                return explain(filters, attribution, row);
            }

            @Override
            public Contributions overall() {
                return attribution.overall(List.of(filters.mapping()));
            }
        };
    }

    private Contributions explain(BloomFilters filters, BitAttribution attribution, byte[] row) {
        Ranking ranking = rank(filters, 0, BitMatrix.of(new byte[][] {row}, filters.base()), 1)
                .get(0);
        int winner = ranking.winner();
        int rival = ranking.hasEvidence() ? ranking.runnerUp() : -1;
        Contributions out = new Contributions(row.length, rival < 0 ? null : labels.get(rival));
        Mapping mapping = filters.mapping();
        for (int ram = 0; ram < mapping.rams(); ram++) {
            int lead = (filters.holds(row, ram, ids[winner]) ? 1 : 0)
                    - (rival >= 0 && filters.holds(row, ram, ids[rival]) ? 1 : 0);
            attribution.addLead(out, mapping.tuple(ram), lead, row, winner, rival < 0 ? winner : rival);
        }
        return out;
    }

    public Map<String, Object> describe(BloomFilters filters, int level) {
        Map<String, Object> facts = Facts.of(filters.mapping(), filters.base());
        facts.put("memory", filters.size().toString());
        new ScoringOptions(Decision.fixed(level), filters.ignoreZero(), false, seed).describe(facts);
        Map<String, Integer> byClass = new LinkedHashMap<>();
        for (int index = 0; index < rows.length; index++) {
            byClass.put(labels.get(index), rows[index]);
        }
        Facts.addRows(facts, byClass);
        facts.put(
                "entries",
                (long) rows.length * filters.mapping().rams() * filters.size().entries());
        return facts;
    }

    public List<Saturation> saturation(BloomFilters filters) {
        return IntStream.range(0, ids.length)
                .mapToObj(index -> new Saturation(
                        labels.get(index),
                        filters.usedEntries(ids[index]),
                        ram -> filters.size().entries()))
                .toList();
    }

    public void write(ModelOutput out) {
        out.writeNumber(seed);
        out.writeNumber(labels.size());
        for (int index = 0; index < rows.length; index++) {
            out.writeString(labels.get(index));
            out.writeNumber(rows[index]);
        }
    }

    public static BloomClasses read(ModelInput in) {
        long seed = in.readNumber();
        String[] labels = new String[in.readCount(2)];
        int[] rows = new int[labels.length];
        for (int index = 0; index < labels.length; index++) {
            labels[index] = in.readString();
            rows[index] = in.readInt(Integer.MAX_VALUE);
            ModelInput.require(
                    index == 0 || labels[index - 1].compareTo(labels[index]) < 0, "classes are out of order");
        }
        return new BloomClasses(
                seed, List.of(labels), IntStream.range(0, rows.length).toArray(), rows);
    }
}
