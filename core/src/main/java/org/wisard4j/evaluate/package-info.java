/**
 * How well a model does. {@link org.wisard4j.evaluate.Evaluation#of} tests a trained pipeline on labelled rows, and
 * gives the metrics of its task. A {@link org.wisard4j.evaluate.Validation} tests a way of training, on folds or as a
 * stream; its {@link org.wisard4j.evaluate.Learner} sees only the rows that it may learn from.
 */
package org.wisard4j.evaluate;
