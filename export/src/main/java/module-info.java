/** Writes a model as a C header or a Verilog circuit. */
module org.wisard4j.export {
    requires transitive org.wisard4j.core;
    requires static org.jspecify;

    exports org.wisard4j.export;
}
