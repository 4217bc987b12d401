package org.wisard4j.cli.print;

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
public final class Progress implements TableSource {
    /** A job this short shows no bar. A shorter wait would flicker, and a longer one look like a hang. */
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
    static boolean isWanted() {
        return Boolean.getBoolean("wisard.terminal");
    }

    public static TableSource watch(TableSource source, Terminal terminal) {
        return isWanted() ? new Progress(source, terminal) : source;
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
                erase(bar, terminal);
                bar = null;
            }
        }
    }

    private void show() {
        double done = source.progress();
        if (bar == null && done < 1 && System.nanoTime() - start > QUIET_NANOS) {
            bar = bar(pass == 1 ? "reading" : "pass " + pass, terminal);
        }
        if (bar != null) {
            bar.stepTo(Math.round(100 * done));
        }
    }

    /** A bar that runs to 100. */
    public static ProgressBar bar(String task, Terminal terminal) {
        return new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(100)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(200)
                .setConsumer(new DelegatingProgressBarConsumer(line -> draw(line, terminal), WIDTH))
                .build();
    }

    public static void erase(ProgressBar bar, Terminal terminal) {
        bar.close();
        draw("\r" + " ".repeat(WIDTH), terminal);
    }

    private static void draw(String line, Terminal terminal) {
        terminal.err().print(line + "\r");
        terminal.err().flush();
    }

    @Override
    public String name() {
        return source.name();
    }

    @Override
    public void note(String note) {
        source.note(note);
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
