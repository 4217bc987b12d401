/**
 * The default for tables, and for regression on anything: a counting model whose RAMs come in chains.
 *
 * <p>A <em>chain</em> is one tuple and a few of its beginnings, so each of its RAMs splits the cells of the one before.
 * A fine cell with few rows backs off to the coarser one. {@link org.wisard4j.train.chain.ChainSearch} picks the chains,
 * one at a time as boosting picks trees, and fits a weight for each RAM by leave-one-out. Only tuples and weights go into
 * the recipe. The cells stay plain counts and sums, so the model still updates, untrains and merges exactly.
 */
package org.wisard4j.train.chain;
