package org.wisard4j.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.web.http.Access;
import org.wisard4j.web.http.Route;
import org.wisard4j.web.playground.Playground;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = "Serve a page on which to try a RAM, a discriminator and a recogniser. Prints its URL.",
        footer = {"%nExamples:", "  wisard playground", "  wisard playground digits.wisard"})
public final class PlaygroundCommand extends ServerCommand {
    @Parameters(arity = "0..1", paramLabel = "MODEL", description = "A model of images, to classify what is drawn.")
    private @Nullable Path model;

    public PlaygroundCommand() {
        super(8000);
    }

    @Override
    void serve(Access access, Terminal terminal) throws IOException {
        List<Route> routes = model == null
                ? Playground.routes()
                : Playground.routes(load(model), String.valueOf(model.getFileName()));
        listen(access, routes, fragment(access), terminal);
    }
}
