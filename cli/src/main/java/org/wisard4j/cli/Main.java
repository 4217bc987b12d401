package org.wisard4j.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.wisard4j.cli.command.Cv;
import org.wisard4j.cli.command.Encode;
import org.wisard4j.cli.command.Evaluate;
import org.wisard4j.cli.command.Example;
import org.wisard4j.cli.command.Explain;
import org.wisard4j.cli.command.Export;
import org.wisard4j.cli.command.Freeze;
import org.wisard4j.cli.command.Images;
import org.wisard4j.cli.command.Import;
import org.wisard4j.cli.command.Inspect;
import org.wisard4j.cli.command.Merge;
import org.wisard4j.cli.command.PlaygroundCommand;
import org.wisard4j.cli.command.Predict;
import org.wisard4j.cli.command.ReportCommand;
import org.wisard4j.cli.command.Serve;
import org.wisard4j.cli.command.SetCommand;
import org.wisard4j.cli.command.Subcommand;
import org.wisard4j.cli.command.Train;
import org.wisard4j.cli.command.UpdateCommands;
import org.wisard4j.cli.print.StandardOutput;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.internal.format.JournalFile;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/** The {@code wisard} command. */
public final class Main {
    private static final List<String> SUBCOMMANDS = List.of(
            "train",
            "predict",
            "evaluate",
            "update",
            "untrain",
            "merge",
            "set",
            "freeze",
            "explain",
            "inspect",
            "cv",
            "encode",
            "images",
            "import",
            "export",
            "report",
            "serve",
            "playground",
            "example");

    private Main() {}

    public static void main(String[] args) {
        // No option has these types, whose converters picocli would load by reflection at every start.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        System.exit(run(new StandardOutput(), new FileOutputStream(FileDescriptor.err), args));
    }

    /** Runs one command and returns its exit status: 0 success, 1 bad data or model, 2 wrong usage. */
    public static int run(OutputStream stdout, OutputStream stderr, String... args) {
        PrintWriter err = new PrintWriter(new OutputStreamWriter(stderr, StandardCharsets.UTF_8), true);
        Terminal terminal = new Terminal(stdout, err);
        try {
            int status = execute(terminal, args);
            terminal.out().flush();
            return status;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            return Failures.report(e, err, List.of(args).contains("--debug"));
        }
    }

    private static int execute(Terminal terminal, String[] args) throws IOException {
        CommandLine parser = parser(args.length == 0 ? "" : args[0]);
        PrintWriter out = new PrintWriter(terminal.out());
        parser.setOut(out);
        CommandLine.ParseResult parsed = parser.parseArgs(args);
        if (CommandLine.printHelpIfRequested(parsed)) {
            return 0;
        }
        if (!parsed.hasSubcommand()) {
            parser.usage(terminal.err());
            return Failures.WRONG_USAGE;
        }
        for (ArgSpec argument : parsed.subcommand().matchedArgs()) {
            for (Object value : argument.typedValues()) {
                if (value instanceof Path file && JournalFile.isForeign(file)) {
                    terminal.note(JournalFile.of(file) + " holds rows of another model, which " + file
                            + " goes without. 'wisard update MODEL JOURNAL' learns them. Writing " + file
                            + " adds the time to the journal's name");
                }
            }
        }
        ((Subcommand) parsed.subcommand().commandSpec().userObject()).run(terminal);
        return 0;
    }

    /** Reading a command's annotations is much of a short run, so only the command that is asked for is added. */
    public static CommandLine parser(String firstArgument) {
        CommandSpec root = CommandSpec.create().name("wisard").mixinStandardHelpOptions(true);
        root.version(
                "wisard4j " + Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "dev"));
        root.usageMessage()
                .description("WiSARD weightless neural networks: from a raw file to predictions.")
                .footer(
                        "%nExamples:",
                        "  wisard train fruit.csv -o fruit.wisard",
                        "  wisard predict fruit.wisard basket.csv",
                        "  wisard train --help");
        CommandLine parser = new CommandLine(root);
        for (String name : SUBCOMMANDS.contains(firstArgument) ? List.of(firstArgument) : SUBCOMMANDS) {
            parser.addSubcommand(name, subcommand(name));
        }
        if (!SUBCOMMANDS.contains(firstArgument)) {
            parser.addSubcommand(new CommandLine.HelpCommand());
        }
        // A file may well be called @data.csv.
        return parser.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(28);
    }

    private static Subcommand subcommand(String name) {
        return switch (name) {
            case "train" -> new Train();
            case "predict" -> new Predict();
            case "evaluate" -> new Evaluate();
            case "update" -> new UpdateCommands.Update();
            case "untrain" -> new UpdateCommands.Untrain();
            case "merge" -> new Merge();
            case "freeze" -> new Freeze();
            case "explain" -> new Explain();
            case "set" -> new SetCommand();
            case "inspect" -> new Inspect();
            case "cv" -> new Cv();
            case "images" -> new Images();
            case "encode" -> new Encode();
            case "import" -> new Import();
            case "export" -> new Export();
            case "report" -> new ReportCommand();
            case "serve" -> new Serve();
            case "playground" -> new PlaygroundCommand();
            case "example" -> new Example();
            default -> throw new AssertionError(name);
        };
    }
}
