package org.wisard4j.web.api;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.output.Predictions;
import org.wisard4j.pipeline.Batch;
import org.wisard4j.pipeline.LivePipeline;
import org.wisard4j.pipeline.ModelFullException;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.text.Values;
import org.wisard4j.web.http.Metrics;
import org.wisard4j.web.http.Metrics.Metric;
import org.wisard4j.web.http.Refusal;
import org.wisard4j.web.http.Request;
import org.wisard4j.web.http.Response;
import org.wisard4j.web.http.Route;

/**
 * The HTTP API of one model.
 *
 * <pre>{@code
 * WebServer server = WebServer.start(Access.loopback(8080), ModelApi.routes(pipeline), System.err::println);
 * }</pre>
 */
public final class ModelApi {
    private static final List<String> PARAMETERS = List.of("scores", "top", "abstain", "probabilities");

    /** Scores for thousands of classes make an answer far larger than its request. */
    private static final long MOST_ANSWER_VALUES = 4_000_000;

    private static final Metric ROWS = new Metric("wisard_rows_total", "Rows predicted, learned and unlearned.");
    private static final Metric MODEL =
            new Metric("wisard_model_info", "The model that answers, and the health status.");
    private static final Metric MEMORY = new Metric("wisard_model_bytes", "The heap that the model takes.");
    private static final Metric HEAP = new Metric("wisard_heap_max_bytes", "The most heap that the server may use.");

    private final Supplier<ServedModel> current;
    private final @Nullable WatchedModel watched;

    private interface Handler {
        Response answer(ServedModel model, Request request) throws IOException;
    }

    private ModelApi(Supplier<ServedModel> current, @Nullable WatchedModel watched) {
        this.current = current;
        this.watched = watched;
    }

    /**
     * The routes of a model that only answers.
     *
     * @throws IOException if the model cannot be read
     */
    public static List<Route> routes(Pipeline pipeline) throws IOException {
        return routes(ServedModel.of(pipeline, ""));
    }

    /**
     * The routes of a model that also learns. The caller closes it, after the server.
     *
     * @throws IOException if the model cannot be read
     */
    public static List<Route> routes(LivePipeline live) throws IOException {
        return routes(ServedModel.of(live, ""));
    }

    /** The routes of whichever model a file holds, whose replies name its version. The caller closes it, after the server. */
    public static List<Route> routes(WatchedModel watched) {
        return new ModelApi(watched::model, watched).routes();
    }

    private static List<Route> routes(ServedModel model) {
        return new ModelApi(() -> model, null).routes();
    }

    private List<Route> routes() {
        return List.of(
                Route.post("/predict", versioned(ModelApi::predict)),
                Route.post("/train", request -> change(request, true)),
                Route.post("/untrain", request -> change(request, false)),
                Route.get("/model", versioned((model, request) -> Response.json(model.read(Pipeline::describe)))),
                Route.get(
                        "/openapi.json",
                        versioned((model, request) ->
                                Response.json(model.read(pipeline -> OpenApi.describe(pipeline, model.live != null))))),
                Route.get("/metrics", versioned(this::metrics)),
                new Route(
                        "GET", Route.HEALTH, true, request -> Response.json(Map.of("status", status(current.get())))));
    }

    private Route.Handler versioned(Handler handler) {
        return request -> {
            ServedModel model = current.get();
            return withVersion(model, handler.answer(model, request));
        };
    }

    private static Response withVersion(ServedModel model, Response response) {
        return model.version.isEmpty() ? response : response.with(Map.of("Model-Version", model.version));
    }

    private static Response predict(ServedModel model, Request request) throws IOException {
        Predictions.Details details = details(request.parameters(PARAMETERS));
        Table rows = model.plainRows.read(request.body());
        List<Object> answers = rows.rows() == 0
                ? List.of()
                : model.read(pipeline -> answers(
                        pipeline,
                        rows,
                        details,
                        batch -> model.unknownValues.count(pipeline.model(), batch, request.metrics())));
        request.metrics().add(ROWS, Metrics.label("action", "predict"), rows.rows());
        return Response.json(Map.of("predictions", answers));
    }

    private static List<Object> answers(
            Pipeline pipeline, Table rows, Predictions.Details details, Consumer<Batch> count) throws IOException {
        Predictions predictions = new Predictions(pipeline, details);
        List<String> columns = predictions.columns();
        if ((long) rows.rows() * columns.size() > MOST_ANSWER_VALUES) {
            throw new Refusal(
                    413, "the answer would hold over " + MOST_ANSWER_VALUES + " values; send fewer rows at once");
        }
        List<Object> answers = new ArrayList<>(rows.rows());
        pipeline.encode(
                rows,
                Selection.NONE,
                count.andThen(
                        batch -> predictions.forEach(batch, row -> answers.add(Predictions.toMap(columns, row)))));
        return answers;
    }

    private static Predictions.Details details(Map<String, String> parameters) {
        String top = parameters.get("top");
        String abstain = parameters.get("abstain");
        if (top != null && !top.matches("[0-9]{1,9}")) {
            throw new Refusal(400, "top must be a whole number, not " + Values.quote(top));
        }
        return new Predictions.Details(
                flag(parameters, "scores"),
                top == null ? null : Integer.valueOf(top),
                abstain == null ? null : Values.number(abstain),
                flag(parameters, "probabilities"));
    }

    private static boolean flag(Map<String, String> parameters, String name) {
        double truth = parameters.containsKey(name) ? Values.truth(parameters.get(name)) : 0;
        if (Double.isNaN(truth)) {
            throw new Refusal(400, name + " must be true or false");
        }
        return truth == 1;
    }

    private Response change(Request request, boolean learn) throws IOException {
        ServedModel model = current.get();
        if (model.live == null) {
            throw new Refusal(403, "this server does not change its model; start it with --learn");
        }
        request.parameters(List.of());
        Table rows = model.labelledRows.read(request.body());
        try {
            Set<String> created = model.change(rows, learn);
            request.metrics().add(ROWS, Metrics.label("action", learn ? "train" : "untrain"), rows.rows());
            Map<String, Object> answer = new LinkedHashMap<>(Map.of("rows", rows.rows()));
            if (!created.isEmpty()) {
                answer.put("newClasses", List.copyOf(created));
            }
            return withVersion(model, Response.json(answer));
        } catch (ModelFullException e) {
            throw new Refusal(507, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            if (!model.isClosed()) {
                throw e;
            }
            if (watched != null) {
                watched.refresh();
            }
            if (model.equals(current.get())) {
                throw new Refusal(503, "the model's file was replaced or removed, so the change could not be kept");
            }
            // Nothing was changed, so the request goes to the newcomer as if it had come a moment later.
            return change(request, learn);
        }
    }

    private Response metrics(ServedModel model, Request request) throws IOException {
        String labels = Metrics.label("version", model.version) + "," + Metrics.label("status", status(model));
        return request.metrics()
                .scrape(MODEL.gauge(labels, 1)
                        + MEMORY.gauge(
                                "", model.read(pipeline -> pipeline.model().sizeInBytes()))
                        + HEAP.gauge("", Runtime.getRuntime().maxMemory()));
    }

    private String status(ServedModel model) {
        if (model.live == null) {
            return watched != null && watched.isStale() ? "stale" : "ok";
        }
        return switch (model.live.state()) {
            case LEARNING -> "ok";
            case FULL -> "full";
            case FAILING -> "failing";
            case CLOSED -> "stale";
        };
    }
}
