/** The HTTP API of a model, the server that it runs on, and the HTML report. */
module org.wisard4j.web {
    requires transitive org.wisard4j.core;
    requires static org.jspecify;
    requires jdk.httpserver;
    requires org.wisard4j.io;
    requires tools.jackson.core;

    exports org.wisard4j.web.api;
    exports org.wisard4j.web.http;
    exports org.wisard4j.web.report;
}
