package org.wisard4j.web.api;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.LivePipeline;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Table;

/** One loaded model with all that depends on its columns. A request keeps to one, whatever is loaded meanwhile. */
final class ServedModel {
    private interface Holder {
        <T> T read(LivePipeline.Reading<T> reading) throws IOException;
    }

    final @Nullable LivePipeline live;

    /** Empty for a model that came from no file. */
    final String version;

    final JsonRows plainRows;
    final JsonRows labelledRows;
    final UnknownValues unknownValues;
    private final Holder holder;

    private ServedModel(Holder holder, @Nullable LivePipeline live, String version) throws IOException {
        Layout layout = holder.read(Pipeline::layout);
        this.holder = holder;
        this.live = live;
        this.version = version;
        this.plainRows = new JsonRows(layout, false);
        this.labelledRows = new JsonRows(layout, layout.hasLabel());
        this.unknownValues = holder.read(UnknownValues::new);
    }

    static ServedModel of(Pipeline pipeline, String version) throws IOException {
        Holder fixed = new Holder() {
            @Override
            public <T> T read(LivePipeline.Reading<T> reading) throws IOException {
                return reading.from(pipeline);
            }
        };
        return new ServedModel(fixed, null, version);
    }

    static ServedModel of(LivePipeline live, String version) throws IOException {
        return new ServedModel(live::read, live, version);
    }

    <T> T read(LivePipeline.Reading<T> reading) throws IOException {
        return holder.read(reading);
    }

    boolean isClosed() {
        return live != null && live.state() == LivePipeline.State.CLOSED;
    }

    /** Learns or unlearns rows, and returns the classes that this very change created. */
    synchronized Set<String> change(Table rows, boolean learn) throws IOException {
        LivePipeline learner = Objects.requireNonNull(live);
        if (!learn) {
            learner.untrain(rows);
            return Set.of();
        }
        Set<String> before = new HashSet<>(read(ServedModel::classes));
        learner.train(rows);
        return read(ServedModel::classes).stream()
                .filter(label -> !before.contains(label))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static List<String> classes(Pipeline pipeline) {
        return pipeline.task() == Task.CLASSIFY ? pipeline.classifier().labels() : List.of();
    }
}
