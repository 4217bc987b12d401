/**
 * WiSARD weightless neural networks. A WiSARD cuts a row of bits into <em>tuples</em>. Each tuple spells an
 * <em>address</em> in a table of its own, a <em>RAM</em>. Learning adds to the addressed <em>cells</em>, and answering
 * reads them.
 *
 * <p>Start with {@code train.Trainer}, which goes from a table of raw values to a {@code pipeline.Pipeline}, or with
 * {@code classify.Wisard} if your rows are bits already. Bad data and bad model files raise
 * {@link org.wisard4j.WisardException}; a bad setting raises {@link java.lang.IllegalArgumentException}.
 */
package org.wisard4j;
