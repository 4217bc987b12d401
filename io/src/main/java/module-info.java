/** Readers of data files, and wisardpkg's models. */
@SuppressWarnings("module") // The module that shares its internals is compiled after it.
module org.wisard4j.io {
    requires transitive org.wisard4j.core;
    requires static org.jspecify;
    requires aircompressor;
    requires ch.randelshofer.fastdoubleparser;
    requires com.drew.metadata;
    requires com.fasterxml.aalto;
    requires com.github.albfernandez.juniversalchardet;
    requires de.siegmar.fastcsv;
    requires dec;
    requires java.desktop;
    requires java.xml;
    requires org.apache.arrow.format;
    requires org.apache.poi.poi;
    requires tools.jackson.core;

    exports org.wisard4j.io;
    exports org.wisard4j.io.wisardpkg;
    exports org.wisard4j.io.output to
            org.wisard4j.web;
}
