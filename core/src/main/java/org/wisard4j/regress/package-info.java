/**
 * The regressors that learn in one pass. Each cell holds a count and a sum of targets, and a
 * {@link org.wisard4j.regress.Mean} of the addressed cells is the prediction.
 * {@link org.wisard4j.regress.RegressionWisard} has one discriminator, and
 * {@link org.wisard4j.regress.ClusRegressionWisard} a pool, of which the most similar predicts.
 */
package org.wisard4j.regress;
