package org.wisard4j.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.wisard4j.WisardException;
import org.wisard4j.bits.BitMatrix;
import org.wisard4j.model.OnlineClassifier;
import org.wisard4j.model.Targets;

/** Keeps the bits of unlabelled rows back until a ClusWiSARD has learned the labelled rows of every batch. */
final class SemiSupervised implements Consumer<Batch> {
    private final OnlineClassifier model;
    private final List<BitMatrix> unlabelled = new ArrayList<>();

    SemiSupervised(OnlineClassifier model) {
        this.model = model;
    }

    @Override
    public void accept(Batch batch) {
        List<String> labels = batch.labels();
        if (!labels.contains("")) {
            model.train(batch.bits(), labels);
            return;
        }
        unlabelled.add(select(batch.bits(), labels, true));
        model.train(
                select(batch.bits(), labels, false),
                labels.stream().filter(label -> !label.isEmpty()).toList());
    }

    private static BitMatrix select(BitMatrix rows, List<String> labels, boolean empty) {
        return rows.select(IntStream.range(0, rows.rows())
                .filter(row -> labels.get(row).isEmpty() == empty)
                .toArray());
    }

    void finish() {
        if (!unlabelled.isEmpty() && model.labels().isEmpty()) {
            throw new WisardException("no row has a label; label a few, or find clusters with `task=cluster`");
        }
        unlabelled.forEach(rows -> model.train(rows, new Targets.None(rows.rows())));
    }
}
