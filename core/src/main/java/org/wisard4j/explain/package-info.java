/**
 * Which columns or pixels weighed most, in one answer or in general. {@link org.wisard4j.explain.Explanations} traces
 * each RAM's part back through the encoder, and {@link org.wisard4j.explain.Importance} shuffles columns.
 */
package org.wisard4j.explain;
