/**
 * The machinery of the models that follow a stream.
 *
 * <p>A {@code Chain} is one {@code Tuple} of tests on raw values, with a RAM for each of a few prefixes of it, and counts
 * only the rows of its own window. The {@code Ensemble} holds chains with short and long windows. For each row, a {@code
 * Reading} adds up what the RAMs say, and {@code Weights} moves towards those that were right. Now and then the least
 * useful chain is replaced by one from the {@code TupleSampler}, and filled from the {@code RecentRows}.
 *
 * <p>Cells are exact counts and whole-number sums of held rows. So a model file has no cells: reading it counts again.
 */
package org.wisard4j.stream.adaptive;
