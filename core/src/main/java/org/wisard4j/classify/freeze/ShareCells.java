package org.wisard4j.classify.freeze;

import java.util.ArrayList;
import java.util.List;
import org.wisard4j.classify.FrozenWisard;
import org.wisard4j.classify.score.FreezeEvaluator;
import org.wisard4j.classify.score.RowScores;
import org.wisard4j.classify.score.Shares;
import org.wisard4j.classify.store.DiscriminatorSlot;
import org.wisard4j.internal.format.BitOutput;
import org.wisard4j.internal.format.ModelOutput;
import org.wisard4j.internal.util.Workers;
import org.wisard4j.mapping.Mapping;
import org.wisard4j.mapping.address.Addresses;
import org.wisard4j.memory.counts.CountBank;
import org.wisard4j.memory.counts.CountTable;
import org.wisard4j.memory.counts.FrozenCodec;
import org.wisard4j.model.Backoff;

/** The cells of a model that decides by back-off, as {@link ShareVote}s read them. Valid until the model changes. */
public final class ShareCells {
    /** A graded class is kept in the 12 bits that its grade leaves of a {@code char}. */
    public static final int MOST_CLASSES = (Character.MAX_VALUE + 1) / ShareVote.GRADES;

    final List<DiscriminatorSlot> members;
    final CountBank bank;
    final Backoff backoff;
    final int threads;
    private final FreezeEvaluator source;
    private final int[] classOfId;

    /** Is told of each class in a cell, by its place among the labels. */
    interface Visitor {
        void visit(int ram, int label, int count, float share, float overall);
    }

    /** For the model that {@code source} tries, which has these weights and at most {@link #MOST_CLASSES} classes. */
    public ShareCells(FreezeEvaluator source, Backoff backoff) {
        this.source = source;
        this.members = source.members();
        this.bank = members.get(0).bank;
        this.backoff = backoff;
        this.threads = source.threads();
        this.classOfId = new int[bank.ids()];
        for (int label = 0; label < members.size(); label++) {
            classOfId[members.get(label).id] = label;
        }
    }

    /** Follows addresses down their chains. For one thread. */
    final class Reader {
        private final Shares shares = new Shares(members, backoff);
        private final long[] entries = new long[bank.ids()];
        private final long[] unusedScores = new long[bank.ids()];

        /** Visits the RAMs from {@code first} to {@code last} of one chain, with a row left out of the class {@code owner}. */
        void read(long addressInLast, int first, int last, int owner, Visitor visitor) {
            int ram = first;
            while (!backoff.startsChain(ram)) {
                ram--;
            }
            shares.leaveOut(owner == RowScores.NOBODY ? owner : members.get(owner).id);
            for (; ram <= last; ram++) {
                int cell = bank.table(ram)
                        .find(Addresses.prefix(addressInLast, bank.mapping().tupleSize(ram)));
                if (!shares.read(ram, cell, unusedScores, 0)) {
                    return;
                }
                int present = ram < first ? 0 : bank.table(ram).entriesOf(cell, entries);
                for (int i = 0; i < present; i++) {
                    int id = CountTable.idOf(entries[i]);
                    int count = CountTable.countOf(entries[i]) - (classOfId[id] == owner ? 1 : 0);
                    visitor.visit(ram, classOfId[id], count, shares.current(id), shares.overall(id));
                }
            }
        }
    }

    /** How many RAMs the source has. */
    public int rams() {
        return backoff.rams();
    }

    /** The model with a RAM for each vote. */
    public FrozenWisard freeze(List<ShareVote> votes) {
        int level = levelOf(votes);
        CountBank frozen = bankOf(votes, level);
        List<DiscriminatorSlot> slots = new ArrayList<>();
        for (DiscriminatorSlot member : members) {
            DiscriminatorSlot slot = new DiscriminatorSlot(member.label, frozen, slots.size());
            slot.rows = member.rows;
            slots.add(slot);
        }
        return source.freeze(slots, level);
    }

    /** The level that every set cell's count is above. */
    static int levelOf(List<ShareVote> votes) {
        return votes.stream().mapToInt(vote -> vote.grading().level()).min().orElseThrow();
    }

    /** At most how many bytes a vote adds to a frozen model's file. */
    public long bytesOf(ShareVote vote) {
        ModelOutput out = new ModelOutput(1);
        FrozenCodec.write(out, bankOf(List.of(vote), 0), members.size());
        return out.size() + tupleBytes(vote.ram());
    }

    /** The same, roughly, for any vote of a RAM at a level, without making it. */
    double likelyBytes(int ram, int level) {
        int[] set = {0};
        bank.table(ram).forEach((address, id, count) -> set[0] += count > level ? 1 : 0);
        int size = bank.mapping().tupleSize(ram);
        int cells = Math.min(set[0], bank.table(ram).addresses());
        // A listed address takes the bits that its neighbours leave open, and few classes beside them.
        double listed = cells * (2.0 + size - BitOutput.bitsFor(cells) + BitOutput.bitsFor(members.size() - 1));
        return Math.min(listed, Math.scalb((double) members.size(), size)) / Byte.SIZE + tupleBytes(ram);
    }

    private long tupleBytes(int ram) {
        return 2
                + (long) bank.mapping().tupleSize(ram)
                        * BitOutput.bitsFor(bank.mapping().width())
                        / Byte.SIZE;
    }

    /** Its set cells have a count just above the level. */
    private CountBank bankOf(List<ShareVote> votes, int level) {
        int[][] tuples =
                votes.stream().map(vote -> bank.mapping().tuple(vote.ram())).toArray(int[][]::new);
        CountBank frozen = new CountBank(Mapping.of(bank.mapping().width(), tuples), 2);
        frozen.reserveIds(members.size());
        Workers.forEach(threads, votes.size(), index -> {
            ShareVote vote = votes.get(index);
            Reader reader = new Reader();
            for (long address : bank.table(vote.ram()).sortedAddresses()) {
                reader.read(address, vote.ram(), vote.ram(), RowScores.NOBODY, (ram, label, count, share, overall) -> {
                    if (count > vote.grading().level() && vote.grading().of(share, overall) >= vote.grade()) {
                        frozen.table(index).add(address, label, level + 1);
                    }
                });
            }
        });
        return frozen;
    }
}
