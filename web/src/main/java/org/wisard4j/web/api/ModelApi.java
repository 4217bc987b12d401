package org.wisard4j.web.api;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.output.Predictions;
import org.wisard4j.pipeline.LivePipeline;
import org.wisard4j.pipeline.ModelFullException;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.Layout;
import org.wisard4j.table.Selection;
import org.wisard4j.table.Table;
import org.wisard4j.table.text.Values;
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

    private interface Holder {
        <T> T read(LivePipeline.Reading<T> reading) throws IOException;
    }

    private final Holder model;
    private final @Nullable LivePipeline live;
    private final JsonRows plainRows;
    private final JsonRows labelledRows;

    private ModelApi(Holder model, @Nullable LivePipeline live) throws IOException {
        Layout layout = model.read(Pipeline::layout);
        this.model = model;
        this.live = live;
        this.plainRows = new JsonRows(layout, false);
        this.labelledRows = new JsonRows(layout, layout.hasLabel());
    }

    /**
     * The routes of a model that only answers.
     *
     * @throws IOException if the model cannot be read
     */
    public static List<Route> routes(Pipeline pipeline) throws IOException {
        Holder fixed = new Holder() {
            @Override
            public <T> T read(LivePipeline.Reading<T> reading) throws IOException {
                return reading.from(pipeline);
            }
        };
        return new ModelApi(fixed, null).routes();
    }

    /**
     * The routes of a model that also learns. The caller closes it, after the server.
     *
     * @throws IOException if the model cannot be read
     */
    public static List<Route> routes(LivePipeline live) throws IOException {
        return new ModelApi(live::read, live).routes();
    }

    private List<Route> routes() {
        return List.of(
                Route.post("/predict", this::predict),
                Route.post("/train", request -> change(request, true)),
                Route.post("/untrain", request -> change(request, false)),
                Route.get("/model", request -> Response.json(model.read(Pipeline::describe))),
                Route.get(
                        "/openapi.json",
                        request -> Response.json(model.read(pipeline -> OpenApi.describe(pipeline, live != null)))),
                new Route("GET", "/health", true, request -> Response.json(Map.of("status", status()))));
    }

    private Response predict(Request request) throws IOException {
        Predictions.Details details = details(request.parameters(PARAMETERS));
        Table rows = plainRows.read(request.body());
        return Response.json(Map.of(
                "predictions",
                rows.rows() == 0 ? List.of() : model.read(pipeline -> answers(pipeline, rows, details))));
    }

    private static List<Object> answers(Pipeline pipeline, Table rows, Predictions.Details details) throws IOException {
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
                batch -> predictions.forEach(batch, row -> answers.add(Predictions.toMap(columns, row))));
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
        if (live == null) {
            throw new Refusal(403, "this server does not change its model; start it with --learn");
        }
        request.parameters(List.of());
        Table rows = labelledRows.read(request.body());
        try {
            return Response.json(Map.of("rows", learn ? live.train(rows) : live.untrain(rows)));
        } catch (ModelFullException e) {
            throw new Refusal(507, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            if (live.state() == LivePipeline.State.CLOSED) {
                throw new Refusal(503, "the model's file was replaced or removed, so the change could not be kept");
            }
            throw e;
        }
    }

    private String status() {
        return switch (live == null ? LivePipeline.State.LEARNING : live.state()) {
            case LEARNING -> "ok";
            case FULL -> "full";
            case FAILING -> "failing";
            case CLOSED -> "stale";
        };
    }
}
