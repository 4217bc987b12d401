package org.wisard4j.cli.option;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.wisard4j.cli.print.Flags;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.TrainOptions;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Option.Group;
import org.wisard4j.train.option.Options;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** A flag for each of the library's options of training in some groups. */
@Command
public final class TrainFlags {
    private final List<Group> groups;
    private final Map<Option<?>, OptionSpec> flags = new LinkedHashMap<>();

    public TrainFlags(Group... groups) {
        this.groups = List.of(groups);
    }

    @Spec
    void addTo(CommandSpec command) {
        for (Option<?> option : Option.all()) {
            if (groups.contains(option.group())) {
                OptionSpec.Builder flag =
                        OptionSpec.builder(Flags.of(option.name())).description(Flags.in(option.help()));
                if (!option.valueLabel().isEmpty()) {
                    flag.type(String.class).paramLabel(option.valueLabel());
                }
                OptionSpec built = flag.completionCandidates(option.choices().isEmpty() ? null : option.choices())
                        .build();
                flags.put(option, built);
                command.addOption(built);
            }
        }
    }

    private Map<Option<?>, String> texts() {
        Map<Option<?>, String> texts = new LinkedHashMap<>();
        flags.forEach((option, flag) -> {
            Object value = flag.getValue();
            if (value != null) {
                texts.put(option, value.toString());
            }
        });
        return texts;
    }

    /** The options that are given. A bad one is refused here, before any data is read. */
    public Options given() {
        Options options = Options.NONE;
        for (Map.Entry<Option<?>, String> text : texts().entrySet()) {
            options = options.parse(text.getKey(), text.getValue());
        }
        return options;
    }

    /** The same for a trainer. */
    public TrainOptions toOptions(int threads) {
        TrainOptions options = new TrainOptions().threads(threads);
        texts().forEach((option, text) -> options.set(option.name(), text));
        Options given = given();
        boolean unlimited = given.has(Option.BEST) && !given.has(Option.TIME) && !given.has(Option.TRIALS);
        return unlimited ? options.set("time", "60s") : options;
    }

    /** Adds the label column, which a task without labels needs only if the user names one. */
    public TrainOptions withLabel(TrainOptions options, DataOptions reading, TableSource source) {
        boolean open = given().needsNoLabels() && reading.label == null;
        return open ? options : options.labelAt(reading.labelColumn(source));
    }

    public boolean anyIsGiven() {
        return !texts().isEmpty();
    }

    /** Refuses settings beside an option that fixes them all. */
    public void refuseBeside(String flag) {
        for (Option<?> option : texts().keySet()) {
            throw new IllegalArgumentException(flag + " copies every setting, so leave out " + option);
        }
    }
}
