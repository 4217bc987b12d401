/** WiSARD models, encoders, training and the model file. It needs nothing but the JDK. */
@SuppressWarnings("module") // The modules that share its internals are compiled after it.
module org.wisard4j.core {
    requires static org.jspecify;
    requires static transitive java.sql; // Only for a program that has a ResultSet to read.
    requires java.desktop; // For PNG files of mental images.

    exports org.wisard4j;
    exports org.wisard4j.bits;
    exports org.wisard4j.classify;
    exports org.wisard4j.encode;
    exports org.wisard4j.evaluate;
    exports org.wisard4j.explain;
    exports org.wisard4j.mapping;
    exports org.wisard4j.memory;
    exports org.wisard4j.model;
    exports org.wisard4j.multipass;
    exports org.wisard4j.picture;
    exports org.wisard4j.pipeline;
    exports org.wisard4j.predict;
    exports org.wisard4j.regress;
    exports org.wisard4j.stream;
    exports org.wisard4j.table;
    exports org.wisard4j.train;
    exports org.wisard4j.internal.file to
            org.wisard4j.export,
            org.wisard4j.io,
            org.wisard4j.web;
    exports org.wisard4j.internal.format to
            org.wisard4j.export;
    exports org.wisard4j.internal.util to
            org.wisard4j.export,
            org.wisard4j.io,
            org.wisard4j.web;
    exports org.wisard4j.mapping.address to
            org.wisard4j.io;
    exports org.wisard4j.model.lookup to
            org.wisard4j.export;
    exports org.wisard4j.pipeline.lookup to
            org.wisard4j.export;
    exports org.wisard4j.table.text to
            org.wisard4j.export,
            org.wisard4j.io,
            org.wisard4j.web;
}
