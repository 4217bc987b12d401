package org.wisard4j.cli.print;

import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.Semaphore;
import me.tongfei.progressbar.ProgressBar;
import org.jspecify.annotations.Nullable;
import org.wisard4j.train.SearchOptions;

/**
 * Shows a search's progress, and turns Ctrl-C into a wish to stop: the JVM is held until this is closed, so that the
 * best model so far is saved. Before there is a model, Ctrl-C ends the command as it does any other.
 */
public final class SearchWatch implements AutoCloseable {
    private final Terminal terminal;
    private final Semaphore closed = new Semaphore(0);
    private volatile boolean interrupted;
    private @Nullable Thread hook;
    private @Nullable ProgressBar bar;

    public SearchWatch(Terminal terminal) {
        this.terminal = terminal;
    }

    public SearchOptions watch(SearchOptions options) {
        return options.stopWhen(() -> interrupted).listener(this::show);
    }

    private void show(SearchOptions.Status status) {
        if (hook == null) {
            hook = new Thread(() -> {
                interrupted = true;
                closed.acquireUninterruptibly();
            });
            Runtime.getRuntime().addShutdownHook(hook);
        }
        if (Double.isNaN(status.best()) && status.trials() == 0) {
            return;
        }
        if (bar == null && Progress.isWanted()) {
            bar = Progress.bar("searching", terminal);
        }
        if (bar != null) {
            bar.stepTo(Math.round(100 * status.done()));
            bar.setExtraMessage(String.format(Locale.ROOT, "best %.4f", status.best()));
        }
    }

    /** Takes the bar down, so that results can be printed. */
    public void endSearch() {
        if (bar != null) {
            Progress.erase(bar, terminal);
            bar = null;
        }
        if (interrupted) {
            terminal.note("stopped early; saving the best model so far");
        }
    }

    @Override
    public void close() throws IOException {
        try {
            if (bar != null) {
                endSearch();
            }
            terminal.out().flush();
        } finally {
            closed.release();
        }
    }
}
