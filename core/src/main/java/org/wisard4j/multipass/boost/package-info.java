/**
 * Gradient boosting with a RAM in place of each tree. {@code SplitFinder} picks a tuple bit by bit, {@code Booster}
 * fits its cells to the gradients that a {@code Loss} reports, and {@code BitSampler} draws the bits to try.
 */
package org.wisard4j.multipass.boost;
