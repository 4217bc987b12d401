/**
 * What all model families share. {@link org.wisard4j.train.search.Families} lists them, and picks the one that suits
 * the rows and options. A family returns a {@link org.wisard4j.train.search.Choice}; fitting that gives {@link
 * org.wisard4j.train.search.HeldOut} answers, from which {@link org.wisard4j.train.search.Estimates} makes the estimate
 * and the calibration.
 *
 * <p>{@link org.wisard4j.train.search.Search} looks for the best model. It trains the one-pass model first, and then
 * lets multi-pass families try to beat it on the same folds, within a budget.
 */
package org.wisard4j.train.search;
