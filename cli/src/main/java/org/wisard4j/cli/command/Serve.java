package org.wisard4j.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import org.wisard4j.cli.print.Terminal;
import org.wisard4j.web.api.ModelApi;
import org.wisard4j.web.api.WatchedModel;
import org.wisard4j.web.http.Access;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Answer over HTTP, and with --learn go on learning. Prints its URL.",
        footer = {
            "%nExample:",
            "  wisard serve fruit.wisard --learn",
            "  curl localhost:8080/predict -d '{\"rows\": [{\"grams\": 150, \"colour\": \"red\"}]}'"
        })
public final class Serve extends ServerCommand {
    @Parameters(paramLabel = "MODEL", description = "A model file. It is loaded again when it is replaced.")
    private Path model;

    @Option(names = "--learn", description = "Take /train and /untrain, which change the model file.")
    private boolean learn;

    public Serve() {
        super(8080);
    }

    @Override
    void serve(Access access, Terminal terminal) throws IOException {
        try (WatchedModel watched = WatchedModel.open(model, learn, threads(), terminal::note)) {
            listen(access, ModelApi.routes(watched), "", terminal);
        }
    }
}
