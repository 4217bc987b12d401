package org.wisard4j.cli;

import java.io.IOException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import org.wisard4j.table.Schema;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.TableSource;

/** A source that shows a progress bar once a read has gone on for a while. */
final class Progress implements TableSource {
    private static final long QUIET_NANOS = 700_000_000;
    private static final int WIDTH = 78;

    private final TableSource source;
    private final Terminal terminal;
    private final long start = System.nanoTime();
    private @Nullable ProgressBar bar;
    private int pass;

    private Progress(TableSource source, Terminal terminal) {
        this.source = source;
        this.terminal = terminal;
    }

    /** Java cannot tell whether standard error is a terminal, so the launcher says. */
    static TableSource watch(TableSource source, Terminal terminal) {
        return Boolean.getBoolean("wisard.terminal") ? new Progress(source, terminal) : source;
    }

    @Override
    public void read(Selection selection, Consumer<Table> sink) throws IOException {
        read(selection, () -> true, sink);
    }

    @Override
    public void read(Selection selection, BooleanSupplier wanted, Consumer<Table> sink) throws IOException {
        pass++;
        try {
            source.read(selection, wanted, batch -> {
                sink.accept(batch);
                show();
            });
        } finally {
            if (bar != null) {
                bar.close();
                bar = null;
                terminal.err().print("\r" + " ".repeat(WIDTH) + "\r");
                terminal.err().flush();
            }
        }
    }

    private void show() {
        double done = source.progress();
        if (bar == null && done < 1 && System.nanoTime() - start > QUIET_NANOS) {
            bar = new ProgressBarBuilder()
                    .setTaskName(pass == 1 ? "reading" : "pass " + pass)
                    .setInitialMax(100)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(200)
                    .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
                    .build();
        }
        if (bar != null) {
            bar.stepTo(Math.round(100 * done));
        }
    }

    private void draw(String line) {
        terminal.err().print(line + "\r");
        terminal.err().flush();
    }

    @Override
    public String name() {
        return source.name();
    }

    @Override
    public Schema schema() {
        return source.schema();
    }

    @Override
    public int defaultLabel() {
        return source.defaultLabel();
    }

    @Override
    public double progress() {
        return source.progress();
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
