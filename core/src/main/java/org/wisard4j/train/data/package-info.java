/**
 * The rows that a search sees. {@link org.wisard4j.train.data.TrainingRows} reads a source once, to tell the task and
 * draw a bounded sample from all of it. That sample, with its repeats thinned and its runs marked, is the {@link
 * org.wisard4j.train.data.Examples} on which settings are chosen.
 */
package org.wisard4j.train.data;
