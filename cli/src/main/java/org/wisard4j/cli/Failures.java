package org.wisard4j.cli;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import org.wisard4j.WisardException;
import org.wisard4j.cli.print.Flags;
import org.wisard4j.cli.print.StandardOutput;
import org.wisard4j.cli.print.Terminal;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever ended a command into a line or two and an exit status. */
final class Failures {
    static final int BAD_DATA = 1;
    static final int WRONG_USAGE = 2;

    private Failures() {}

    static int report(Throwable failure, PrintWriter err, boolean debug) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof StandardOutput.ClosedPipe) {
                return 0;
            }
        }
        err.println("wisard: " + Terminal.printable(Flags.in(explain(failure))));
        if (failure instanceof ParameterException wrong) {
            err.println("See '" + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        }
        if (debug) {
            failure.printStackTrace(err);
        }
        return failure instanceof ParameterException || failure instanceof IllegalArgumentException
                ? WRONG_USAGE
                : BAD_DATA;
    }

    private static String explain(Throwable failure) {
        if (failure instanceof UncheckedIOException unchecked && unchecked.getCause() != null) {
            return explain(unchecked.getCause());
        }
        if (failure instanceof NoSuchFileException missing) {
            return missing.getFile() + ": there is no such file";
        }
        if (failure instanceof AccessDeniedException denied) {
            return denied.getFile() + ": permission denied";
        }
        if (failure instanceof UnmatchedArgumentException extra
                && !extra.getUnmatched().isEmpty()
                && new File(extra.getUnmatched().get(0)).isFile()) {
            return "'" + extra.getUnmatched().get(0) + "' is one file too many; for several images, name their folder";
        }
        if (failure instanceof OutOfMemoryError) {
            return "out of memory with a heap of " + (Runtime.getRuntime().maxMemory() >> 20)
                    + " MB; give Java more, as in JAVA_OPTS=-Xmx8g, or train with fewer --rams or a smaller --tuple-size";
        }
        boolean expected = failure instanceof WisardException
                || failure instanceof IOException
                || failure instanceof ParameterException
                || failure instanceof IllegalArgumentException;
        return expected && failure.getMessage() != null
                ? failure.getMessage()
                : "unexpected error (" + failure + "); run again with --debug for details";
    }
}
