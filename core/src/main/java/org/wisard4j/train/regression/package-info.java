/**
 * The family of one-pass regressors. By default it takes its chains and weights from {@code train.chain}. With one of
 * the classic means, it picks only a wiring and a tuple size.
 */
package org.wisard4j.train.regression;
