/**
 * Models for data that drifts. A {@link org.wisard4j.stream.Window} keeps its latest rows and untrains the oldest as
 * each new one arrives.
 */
package org.wisard4j.stream;
