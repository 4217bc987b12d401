/**
 * Models for data that drifts. A {@link org.wisard4j.stream.Window} keeps a given number of its latest rows, and
 * untrains the oldest as each new one arrives. An {@link org.wisard4j.stream.AdaptiveModel} needs no such number, and
 * no fitted encoder: it weighs short and long windows by itself, and redraws its tuples as the stream changes.
 */
package org.wisard4j.stream;
