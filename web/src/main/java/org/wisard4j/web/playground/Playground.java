package org.wisard4j.web.playground;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.web.Resources;
import org.wisard4j.web.api.ModelApi;
import org.wisard4j.web.http.Response;
import org.wisard4j.web.http.Route;

/**
 * The playground's page, and the calls that it makes. The page keeps what was drawn and sends it with each call, and
 * the library builds the model anew, so any number of pages can share a server that remembers nothing.
 */
public final class Playground {
    private static final List<String> SCRIPTS = List.of(
            "main", "common", "state", "ram", "grid", "discriminator", "pad", "scoreboard", "recogniser", "saved");

    private Playground() {}

    public static List<Route> routes() {
        return routes(Map.of());
    }

    /** With a further view, in which a saved model of images classifies what is drawn. */
    public static List<Route> routes(Pipeline saved, String name) throws IOException {
        List<Route> routes = routes(SavedModel.describe(saved, name));
        routes.addAll(ModelApi.routes(saved));
        return routes;
    }

    private static List<Route> routes(Map<String, Object> saved) {
        List<Route> routes = new ArrayList<>(List.of(
                file("/", "playground/index.html", "text/html"),
                file("/theme.css", "theme.css", "text/css"),
                file("/playground.css", "playground/playground.css", "text/css"),
                call("/api/ram", RamDemo::answer),
                call("/api/discriminator", DiscriminatorDemo::answer),
                call("/api/recogniser", fields -> new RecogniserDemo(fields).answer()),
                Route.post(
                        "/api/download",
                        request -> Response.of(
                                "application/octet-stream",
                                new RecogniserDemo(Fields.of(request))
                                        .pipeline()
                                        .toBytes())),
                Route.get("/api/saved", request -> Response.json(saved))));
        SCRIPTS.forEach(name -> routes.add(file("/" + name + ".js", "playground/" + name + ".js", "text/javascript")));
        return routes;
    }

    private static Route call(String path, Function<Fields, Object> demo) {
        return Route.post(path, request -> Response.json(demo.apply(Fields.of(request))));
    }

    private static Route file(String path, String resource, String type) {
        return Route.constant(
                path,
                Response.of(type + "; charset=utf-8", Resources.text(resource).getBytes(StandardCharsets.UTF_8)));
    }
}
